"""A release's wrong results that have since been put right. Its answers are compared with these mended."""

import re

from kiltis_domain.games.registry import GAMES

_FUKSI = GAMES["fuksimatrikkeli"]
_IN_FINNISH = {
    **{name: _FUKSI.card_names("fi")[card] for card, name in _FUKSI.card_names("en").items()},
    "Greedy bot ": "Ahne botti ",
    "Random bot ": "Arpova botti ",
    "Talon satunnainen botti": "Talon arpova botti",
}
_ENGLISH = re.compile("|".join(map(re.escape, sorted(_IN_FINNISH, key=len, reverse=True))))
_SPENT = {False: "The groups' effects are spent.", True: "Ryhmien efektit on käytetty."}


def corrected(question, answer):
    """A Finnish replay had English names of bots and built-in cards, and one type of event had no words."""
    if not re.search("/replay|/disputes", question["path"]):
        return answer
    finnish = "lang=fi" in question["path"]

    def mended(value, field=None):
        if isinstance(value, list):
            return [mended(each) for each in value]
        if isinstance(value, dict):
            if value.get("type") == "scoring_effects_spent" and value.get("text", "") is None:
                return value | {"text": _SPENT[finnish]}
            return {name: mended(each, name) for name, each in value.items()}
        if finnish and field in ("text", "name") and value:
            return _ENGLISH.sub(lambda found: _IN_FINNISH[found[0]], value)
        return value

    return mended(answer)
