"""Telling from its heading whether a column holds entrants' names."""

import re
from collections.abc import Sequence

from kiltis_infra.files.sheets import fold

NAME_HEADINGS = {
    "name": [
        *("names", "full name", "display name", "player name", "entrant name", "participant name"),
        *("nimi", "nimet", "koko nimi", "pelaajan nimi", "osallistujan nimi", "namn"),
    ],
    "first name": ["given name", "forename", "first", "etunimi", "etunimet", "kutsumanimi", "förnamn"],
    "last name": ["surname", "family name", "last", "sukunimi", "efternamn"],
}
"""Headings that leave no doubt."""

_PEOPLE = re.compile(
    r"(?:player|entrant|participant|attendee|pelaaja|osallistuja|ilmoittautuja|kilpailija)[st]?"
    r"|ilmoittautuneet|deltagare|spelare"
)
_NAME = re.compile(
    r"\b(?:(?:nick|full)?names?|namn"
    r"|(?:koko|lempi|peli|pelaaja|teekkari)?(?:nimi|nimet|nime(?:si|nne|lla))|nimimerkki(?:si)?)\b"
)
_FIRST = re.compile(
    r"\b(?:(?:first|given)\b.*names?|(?:first|fore)name|etu|etunim\w+|kutsumanim\w+|fornamn)\b"
)
_LAST = re.compile(r"\b(?:(?:last|family) ?name|surname|sukunim\w+|efternamn)\b")
_NOT_THEIR_OWN = re.compile(
    r"\b(?:team|club|guild|group|school|company|event|tournament|friend|partner|contact|user|file|e ?mail"
    r"|joukkue|kilta|killa|kerho|ryhm|seura|koulu|tapahtum|turnau|kaveri|avec|yhteys|kayttaj|sahkopost"
    r"|telegram|discord)"
)


def name_columns(headings: Sequence[str]) -> dict[str, str] | None:
    """The headings to read names from, by their key in NAME_HEADINGS. None unless exactly one choice fits."""
    found: dict[str, list[str]] = {}
    for heading in headings:
        if part := _part_asked_for(heading):
            found.setdefault(part, []).append(heading)
    if not found or any(len(rivals) > 1 for rivals in found.values()):
        return None
    if ("name" in found and len(found) > 1) or set(found) == {"last name"}:
        return None
    return {part: heading for part, (heading,) in found.items()}


def _part_asked_for(heading: str) -> str | None:
    """Which part of a name a heading or a form's question asks for."""
    # What follows the question explains it, and may speak of other things: "Your name (not the team's)".
    question = re.split(r"[(?\n]|\. ", heading.lstrip("0123456789.( "))[0]
    words = " ".join(filter(str.isalnum, map(fold, re.split(r"[\W_]+", question))))
    if _NOT_THEIR_OWN.search(words):
        return None
    first, last = _FIRST.search(words), _LAST.search(words)
    if bool(first) != bool(last):
        return "first name" if first else "last name"
    return "name" if first or _NAME.search(words) or _PEOPLE.fullmatch(words) else None
