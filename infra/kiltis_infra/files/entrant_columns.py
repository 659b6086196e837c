"""Telling which of a table's columns hold the entrants' names."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from kiltis_infra.files.sheets import Row, Table, ambiguous, fold, folded_words

NAME_HEADINGS = {
    "name": [
        *("names", "full name", "display name", "player name", "entrant name", "participant name"),
        *("nimi", "nimet", "koko nimi", "pelaajan nimi", "osallistujan nimi", "namn"),
    ],
    "first name": ["given name", "forename", "first", "etunimi", "etunimet", "kutsumanimi", "förnamn"],
    "last name": ["surname", "family name", "last", "sukunimi", "efternamn"],
}
"""Headings that leave no doubt."""

EMAIL = re.compile(r"[^\s@]@[\w-]+\.\w")

_PLAIN = {fold(heading): part for part, others in NAME_HEADINGS.items() for heading in (part, *others)}

_PLAYER = (
    r"(?:player|entrant|participant|attendee|competitor|ticket ?holder)s?"
    r"|(?:pelaaja|osallistuja|kilpailija|lipun ?haltija)[nt]?|(?:deltagar|spelar)(?:e|ens)"
)
_BUYER = (
    r"(?:buyer|purchaser|customer|booker|payer|cardholder)s?|ordered by"
    r"|(?:tilaaja|ostaja|maksaja|varaaja|ilmoittaja)n?|asiak(?:as|kaan)"
    r"|(?:kopar|bestallar|betalar|bokar)(?:e|ens)|kund(?:ens)?"
)
_PLAYERS = re.compile(rf"\b(?:{_PLAYER}|ticket (?=first|last|full)|name on (?:the )?ticket)\b")
_BUYERS = re.compile(rf"\b(?:{_BUYER}|billing|invoice|order|laskutus\w*)\b")
_PERSON = re.compile(rf"{_PLAYER}|{_BUYER}|ilmoittautuj\w+|ilmoittautuneet")
_NICK = re.compile(
    r"\b(?:nick ?names?|(?<!short )gamer ?tag|smeknamn"
    r"|(?:lempi|peli|pelaaja|teekkari)nim\w+|nimimerkki(?:si)?)\b"
)
_NAME = re.compile(
    r"\b(?:(?:full)?names?|(?:deltagar|spelar)?namn|(?:koko)?(?:nimi|nimet|nime(?:si|nne|lla)))\b"
)
_FIRST = re.compile(
    r"\b(?:(?:first|given)\b.*names?|(?:first|fore)name|etu|etunim\w+|kutsumanim\w+|fornamn|for(?= och ))\b"
)
_LAST = re.compile(r"\b(?:(?:last|family) ?name|surname|sukunim\w+|efternamn)\b")
_NOT_THEIR_OWN = re.compile(
    r"\b(?:team|club|guild|group|school|company|event|tournament|friend|partner|contact|user|file|e ?mail"
    r"|joukkue|kilta|killa|kerho|ryhm|seura|koulu|tapahtum|turnau|kaveri|avec|yhteys|kayttaj|sahkopost"
    r"|telegram|discord|product|item\b|seat|venue|ticket (?:type|name)|middle|title|salutation|prefix|suffix"
    r"|guardian|parent|tuot[et]|lipun nimi|lipputyyp|kiintio|huoltaj|lag(?:ets)?\b|klubb|forening|evenemang)"
)
_OTHER_THINGS = re.compile(
    r"(?:(?:team|club|guild|group|school|company|class|quota)s?|(?:joukkue|kerho|ryhma|seura|koulu)(?:e?t|e?n)?"
    r"|kilta|killa[tn]|ainejarjesto|vuosikurssi|kiintio|lag|klubb|forening|gille)(?: (?:names?|nimi|nimet))?"
    r"|e ?mail(?: address)?|sahkoposti\w*|e ?post|phone(?: number)?|puhelin\w*|telefon\w*"
    r"|status|tila|timestamp|aikaleima|diet|(?:erityis)?ruokavalio"
)
_ID = re.compile(r"(?=.*[\d_])[\w-]+")
_NO_NAME = re.compile(r"[\W\d]*|yes|no|true|false|kyllä|ei|ja|nej|x|anonymous", re.IGNORECASE)
# Microsoft Forms has this column, and fills its own Name with that of the account which answered.
_FORMS_HEADINGS = {"completiontime", "valmistumisaika", "slutforandetid"}


class _Whose(IntEnum):
    BUYER = 0
    UNSAID = 1
    PLAYER = 2


@dataclass(frozen=True)
class _Column:
    at: int
    part: str
    whose: _Whose
    plain: bool
    nickname: bool


@dataclass(frozen=True)
class NameColumns:
    """Positions by their key in NAME_HEADINGS. A part has several where no row fills them differently."""

    parts: Mapping[str, Sequence[int]]

    @classmethod
    def of(cls, table: Table) -> "NameColumns":
        """Those by which the table's header was found."""
        return cls({part: [at] for part, at in table.columns.items()})

    @property
    def positions(self) -> list[int]:
        return sorted(at for positions in self.parts.values() for at in positions)

    def only_last_names(self, rows: Iterable[Row]) -> bool:
        others = [at for at in self.positions if at not in self.parts.get("last name", ())]
        return not any(row.cells[at] for row in rows for at in others)

    def name_in(self, row: Row) -> str:
        whole, first, last = (
            next(filter(None, (row.cells[at] for at in self.parts.get(part, ()))), "")
            for part in NAME_HEADINGS
        )
        # Beside a Surname column, Name is a first name, unless it holds the surname already.
        if whole and (first or not last or set(map(fold, last.split())) <= set(map(fold, whole.split()))):
            return whole
        return f"{whole or first} {last}".strip()


@dataclass(frozen=True)
class NameChoice:
    """`passed_over` are the other columns that ask for a name, and `spare` the best of those."""

    columns: NameColumns
    guessed: bool = False
    passed_over: tuple[int, ...] = ()
    spare: NameColumns | None = None


def asks_for_name(heading: str) -> bool:
    return _column(0, heading) is not None


def heads_other_things(heading: str) -> bool:
    """Whether this is a usual heading in a sign-up sheet, but for guilds, addresses or the like."""
    return bool(_OTHER_THINGS.fullmatch(folded_words(heading)))


def choose_names(table: Table) -> NameChoice:
    """The player's own name wins, and the buyer's comes last. Raises `SheetError` at a tie."""
    asking = [column for at, heading in enumerate(table.headings) if (column := _column(at, heading))]
    usable = [each for each in asking if _holds_names(each, table)]
    if not usable:
        return NameChoice(
            NameColumns.of(table), guessed=bool(asking) and not any(each.plain for each in asking)
        )
    best = _best(_without_account(usable, table.headings))
    columns = _by_part(best)
    for part, positions in columns.parts.items():
        if any(len({row.cells[at] for at in positions} - {""}) > 1 for row in table.rows):
            raise ambiguous(part, positions, table.headings, table.header_row)
    rivals = [each for each in usable if each not in best]
    return NameChoice(
        columns,
        guessed=not all(each.plain for each in best),
        passed_over=tuple(each.at for each in asking if each not in best and (each in usable or each.plain)),
        spare=_by_part(_best(rivals)) if rivals else None,
    )


def _column(at: int, heading: str) -> _Column | None:
    """What a heading or a form's question asks for, if it is a name."""
    # What follows the question explains it, and may speak of other things: "Your name (not the team's)".
    question, *rest = re.split(r"[(?\n]|\. ", heading[:500].lstrip("0123456789.( "))
    words = re.sub(r"(?<=name|nimi|namn)\d\b", "", folded_words(question))  # A form's second Name is Name2.
    translations = {_PLAIN.get(fold(each)) for each in re.split(r"[/|\n]", heading)}  # Nimi / Name
    plain = _PLAIN.get(fold(heading)) or (translations.pop() if len(translations) == 1 else None)
    if not (part := plain or _part_asked_for(words)):
        return None
    aside = folded_words(rest[0]) if rest else ""
    owner = aside if _PERSON.fullmatch(aside) else words  # Name (buyer)
    whose = (
        _Whose.PLAYER if _PLAYERS.search(owner) else _Whose.BUYER if _BUYERS.search(owner) else _Whose.UNSAID
    )
    nickname = bool(_NICK.search(words))
    return _Column(at, part, min(whose, _Whose.UNSAID) if nickname else whose, bool(plain), nickname)


def _part_asked_for(words: str) -> str | None:
    if _NOT_THEIR_OWN.search(words):
        return None
    first, last = _FIRST.search(words), _LAST.search(words)
    if bool(first) != bool(last):
        return "first name" if first else "last name"
    return "name" if first or _NAME.search(words) or _NICK.search(words) or _PERSON.fullmatch(words) else None


def _holds_names(column: _Column, table: Table) -> bool:
    """Under "Attendees" there may be a count, and under "May we publish your name?" a yes."""
    cells = [cell for row in table.rows if (cell := row.cells[column.at])]
    if column.plain:
        return bool(cells)
    names = [cell for cell in cells if not (_NO_NAME.fullmatch(cell) or EMAIL.search(cell))]
    if _PERSON.fullmatch(folded_words(table.headings[column.at])) and column.whose != _Whose.BUYER:
        # Nor are they ids, or "Member" over and over.
        return 2 * len({name for name in names if not _ID.fullmatch(name)}) > len(cells)
    return 2 * len(names) > len(cells)


def _without_account(columns: Sequence[_Column], headings: Sequence[str]) -> Sequence[_Column]:
    """Whoever fills in a form may do so for a friend, so the form's own question beats the account's name."""
    account, *asked = columns
    from_forms = not _FORMS_HEADINGS.isdisjoint(map(fold, headings[: account.at]))
    is_account = from_forms and fold(headings[account.at - 1]).startswith(("email", "sahkoposti", "epost"))
    answered = any(each.whose >= account.whose and not each.nickname for each in asked)
    return asked if is_account and account.plain and account.part == "name" and answered else columns


def _best(columns: Sequence[_Column]) -> list[_Column]:
    whose = max(each.whose for each in columns)
    theirs = [each for each in columns if each.whose == whose]
    plain = {each.part for each in theirs if each.plain}
    asked = {each.part for each in theirs}
    # A question is heard only for what the plain headings lack.
    lacking = set() if "name" in plain else asked - plain
    if "first name" in plain or {"first name", "last name"} <= asked:
        lacking -= {"name"}
    return [each for each in theirs if each.plain or each.part in lacking]


def _by_part(columns: Iterable[_Column]) -> NameColumns:
    parts: dict[str, list[int]] = {}
    for each in columns:
        parts.setdefault(each.part, []).append(each.at)
    return NameColumns(parts)
