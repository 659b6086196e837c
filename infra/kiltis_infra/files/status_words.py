"""How ticket shops, forms, tournament programs and people say whether somebody takes part.

The patterns are in English, Finnish and Swedish, and match text as `folded_words` gives it.
"""

import re
from typing import Literal

Status = Literal["queued", "cancelled", "unconfirmed", "unknown"]

# These mean the same wherever they stand.
_PLAIN: dict[Status, str] = {
    "queued": r"wait(?:ing)? ?list(?:ed)?|queued|in (?:the )?queue|reserve list"
    r"|jono(?:ssa|on|sija\w*|paik\w+|lista\w*)|jonot(?:taa|taja\w*|us\w*)|vara(?:sij|paik|pelaaj)\w+|varalla"
    r"|odotuslist\w+|vantelista\w*|i ko|koplats|reserv(?:plats|lista)\w*",
    "cancelled": r"cancell?ed|cancellations|refunded|voided|withdrawn|withdrew|declined|dropped out|no ?show"
    r"|not (?:attending|coming|going)"
    r"|peru(?:ttu|tut|nut|neet|i|utettu|utetut|uttanut|uttaneet|utti|utus|utukset)"
    r"|hyvitetty|mitatoity|estynyt|ei (?:osallistu|tule|paase)"
    r"|av(?:bokad|anmald|bestalld)[ae]?|aterbud|aterbetald|makulerad|annullerad"
    r"|kommer (?:inte|ej)|deltar (?:inte|ej)",
    "unconfirmed": r"unconfirmed|not confirmed|(?:pending|awaiting) (?:approval|confirmation|payment)"
    r"|vahvistama(?:tta|ton|ttomat)|ei vahvistettu|odottaa (?:vahvistusta|hyvaksyntaa|maksua)"
    r"|obekraftade?|(?:ej|inte) bekraftad",
}
# These could be a name or an answer to another question, and count only where a status is expected.
_LOOSE: dict[Status, str] = {
    "queued": r"queue|waiting(?! for)|reserves?|standby|alternates?|jono|vara|ko|koar|reserv(?:er)?",
    "cancelled": r"cancel|void|deleted|removed|rejected|denied|expired|abandoned|transferred|dropped|inactive"
    r"|disqualified|absent|failed|reacted ?no|poistettu|hylatty|palautettu|vanhentunut|eraantynyt|siirretty"
    r"|luopunut|kieltaytynyt|poissa|en (?:osallistu|tule|paase)"
    r"|avbruten|avbojd|nekad|struken|borttagen|raderad|utgangen",
    "unconfirmed": r"pending|awaiting|waiting for|unpaid|unverified|incomplete|invited|tentative|maybe|unsure"
    r"|on hold|in progress|reserved|interested|not ?reacted|no (?:answer|response|reply)"
    r"|odottaa|kesken\w*|maksama(?:tta|ton)|kutsuttu|ehka|epavarma|alustava|varattu"
    r"|ei (?:vastannut|reagoinut)"
    r"|vantar|vantande|inbjuden|kanske|preliminar|obetald|(?:inte|ej) svarat",
}
# As headings. "Invited" or "Reserved" over a column of dates is true of those who come, too.
_FLAGS: dict[Status, str] = {
    "queued": r"queue|reserve|jono|reserv|konummer",
    "cancelled": r"cancellation|refund|void|deleted|drop(?:ped)?|wd|rejected|poistettu|hylatty"
    r"|peruutu(?:s(?:aika|paiva|pvm|syy)|ksen)|struken",
    "unconfirmed": r"pending",
}
_COMING = (
    r"attend(?:ing)?|coming|going|participat(?:e|ing)|play(?:ing)?|active"
    r"|osallistu[nu]|tul(?:en|ee|ossa)|mukana|pelaa|aktiivinen|kommer|deltar|aktiv"
)
_CONFIRMED = (
    r"confirmed|approved|accepted|verified|vahvistet(?:tu|ut)|hyvaksyt(?:ty|yt)|bekraftade?|godkand|antagen"
)
_SIGNED_UP = r"paid|registered|enrolled|completed?|maksettu|maksanut|ilmoittautunut|betald|betalt|anmalda?"
_YES = r"yes|y|true|x|ok|kylla|k|joo|tosi|ja|j|sant"
_NO = r"no|not|non|n|false|can ?t|cannot|won ?t|ei|en|e|epatosi|nej|inte|ej|falskt"
# Whether somebody has come through the door says nothing of their place.
_AT_THE_DOOR = (
    r"(?:not )?(?:checked in|scanned|used)|(?:ei )?(?:saapunut|kaytetty)|kayttamaton|(?:ej )?incheckad"
)
_FINE = (
    rf"{_COMING}|{_CONFIRMED}|{_SIGNED_UP}|{_YES}|{_AT_THE_DOOR}|valid|free|booked|present|attended|participant|show"
    r"|expected|reacted ?yes|partially (?:refunded|transferred)|in (?:open )?quota|in open"
    r"|(?:avoimessa )?kiintiossa"
    r"|voimassa|valmis|paikalla|osallistuja|osallistui|osittain hyvitetty|giltig|bokad|klar|narvarande"
)
_FILLER = (
    r"is|has|on|in|at|the|date|time|position|number|status|ticket|order|registration|invitation|rsvp"
    r"|of|by|reason|amount|round|syy|will|can|are|do|you|to|be|tournament|event"
    r"|onko|ilmoittautuminen|tilaus|lippu|pvm|aika|turnaukse\w+|tapahtuma\w+|paikalle|mukaan"
    r"|pa|ar|du|datum|anmalan|turneringen"
)


def _anywhere(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


def _alone(pattern: str) -> re.Pattern[str]:
    """With nothing beside it but figures and such words as "on the" or "date"."""
    filler = rf"(?:{_FILLER}|\d+)"
    return re.compile(rf"(?:{filler} )*(?:{pattern})(?: {filler})*")


PLAIN_ANYWHERE = _anywhere("|".join(_PLAIN.values()))
PLAIN_ALONE = {status: _alone(words) for status, words in _PLAIN.items()}
ANY_ALONE = {status: _alone(f"{words}|{_LOOSE[status]}") for status, words in _PLAIN.items()}
FLAG_HEADING = {status: _alone(f"{words}|{_FLAGS[status]}") for status, words in _PLAIN.items()}
ANY_ANYWHERE = {status: _anywhere(f"{words}|{_LOOSE[status]}") for status, words in _PLAIN.items()}
FINE = _alone(rf"(?:{_FINE})(?: (?:{_FINE})){{0,3}}")
YES = re.compile(rf"(?:{_YES})\b")
NO = _anywhere(_NO)
COMING = _alone(rf"{_COMING}|come|osallistutko|tuletko|pelaatko|paasetko|osallistuminen")
CONFIRMED = _alone(rf"{_CONFIRMED}|approval|confirmation(?! number)|vahvistus|bekraftelse")
SIGNED_UP = _alone(_SIGNED_UP)
MAY_BE_REQUIRED = _alone(
    rf"{_SIGNED_UP}|valid|attendance|(?:e ?mail|sahkoposti) (?:{_CONFIRMED})|(?:{_CONFIRMED}) e ?mail"
)
TAKING_PART = _alone(f"{_COMING}|{_CONFIRMED}|{_SIGNED_UP}")
QUEUE = re.compile(r"queue|waiting|reserves?|standby|alternates|jono|reserver")
ASKS_IF_COMING = _anywhere(
    r"attend(?:ing)?|participat(?:e|ing)|osallistutko|osallistun|tuletko|deltar|kommer du"
)
STATUS_HEADING = re.compile(
    r"\w*status\b|\b(?:maksu|tilaus|\w+mis)?(?:tila|tilanne)\b|\brsvp\b|\btillstand\b"
)
AFTER_SIGNING_UP = re.compile(
    r"\b(?:check(?:ed)? ?in|scan|deliver|shipping|toimitu|saapumi|incheck|leverans)"
)
MAY_HOLD_STATUS = _alone(r"state|response|payment|quota|vastaus|ilmoittautuminen|maksu|kiintio|svar|kvot")
ABOUT_THE_PERSON = re.compile(r"\b(?:member|student|marital|employ|jasen|opiskel|medlem)")
OTHER_MATTER = re.compile(
    r"\b(?:newsletter|marketing|e ?mail|dinner|lunch|after ?party|sauna"
    r"|uutiskirj|sahkopost|sits|jatko|ruokail|middag|bastu)"
)
