"""From what a file says to a deck, or to a list of everything that is wrong with it."""

import re
from collections.abc import Collection, Sequence
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct

from kiltis_domain.games.fuksimatrikkeli.codes import DeckCode
from kiltis_domain.games.fuksimatrikkeli.deck import (
    ATTRIBUTES,
    EFFECT_KINDS,
    FUKSI_POINTS,
    SCORING_KINDS,
    CardEffect,
    Deck,
    EffectCard,
    Fuksi,
    FuksiGroup,
    Restaurant,
    Timing,
)
from kiltis_domain.games.fuksimatrikkeli.faults import Faults, Fields, all_quoted, quoted
from kiltis_domain.games.fuksimatrikkeli.remarks import DeckRemark
from kiltis_domain.refusal import Refusal
from kiltis_domain.remark import Phrase, Place

Section = Literal["restaurants", "groups", "fuksis", "effects"]
SECTIONS: tuple[Section, ...] = get_args(Section)

# Stored decks pass through these checks too, so a limit may be loosened but never tightened.
SIZES: dict[Section, range] = {
    "restaurants": range(1, 25),
    "groups": range(1, 101),
    "fuksis": range(1, 401),
    "effects": range(101),
}
AMOUNTS = {"bonus": range(-100, 101), "draw": range(1, 11), "discard": range(1, 11)}
LONGEST_ID = 32

_ID = re.compile(rf"[A-Za-z0-9][A-Za-z0-9_-]{{0,{LONGEST_ID - 1}}}")
_ONE_OF = {
    "restaurants": Phrase("restaurant", "a restaurant"),
    "groups": Phrase("group", "a group"),
    "fuksis": Phrase("fuksi", "a fuksi"),
    "effects": Phrase("effect", "an effect card"),
}


class Draft(Struct, frozen=True):
    """One entry as a file has it, with `fields` shaped as in JSON. `place` is how a fault points at it."""

    section: Section
    place: Place
    fields: dict[str, Any]


def deck_from_mechanics(mechanics: bytes) -> Deck:
    """Each entry is named by its id. Mechanics may come from anyone's record, so they are checked too."""
    try:
        document = msgspec.json.decode(mechanics)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(DeckCode.MALFORMED_DECK, f"The deck cannot be read: {error}.") from None
    return deck_from_document(document)


def deck_from_document(document: object, *, ignoring: Collection[str] = ()) -> Deck:
    """The deck in parsed JSON, less the top-level fields in `ignoring`, or a Refusal with every fault."""
    if not isinstance(document, dict):
        cause = DeckRemark.NOT_A_DECK(sections=SECTIONS)
        raise Refusal(DeckCode.MALFORMED_DECK, cause.text, cause=cause)
    faults = Faults()
    top = Fields(document | dict.fromkeys(ignoring), Place("the top level"), faults)
    name, drafts = top.name(), []
    for section in SECTIONS:
        for index, entry in enumerate(top.take(section, list, required=section != "effects") or ()):
            place = Place.of_path(f"{section}[{index}]")
            if isinstance(entry, dict):
                drafts.append(Draft(section, place, entry))
            else:
                faults.add(DeckRemark.ENTRY_NOT_OBJECT(value=quoted(entry)).at(place), malformed=True)
            if index > 2 * SIZES[section][-1]:
                raise too_many(section)
    top.finish(DeckRemark.UNKNOWN_FIELD, Phrase("deck", "a deck"), may_be_null=ignoring)
    deck = checked_deck(name, drafts, faults)
    if faults.found:
        raise faults.refusal()
    return deck


def too_many(section: Section) -> Refusal:
    """For a file so far past the limit that listing its faults would help nobody."""
    faults = Faults()
    faults.add(DeckRemark.FAR_TOO_MANY(section=section, most=SIZES[section][-1]))
    return faults.refusal()


def checked_deck(name: str, drafts: Sequence[Draft], faults: Faults) -> Deck:
    """The drafts as a deck, which is sound only if nothing was added to `faults`."""
    group_ids = [draft.fields.get("id") for draft in drafts if draft.section == "groups"]
    places: dict[str, Place] = {}
    restaurants, groups, fuksis, effects = [], [], [], []
    for draft in drafts:
        given = draft.fields.get("id")
        valid = isinstance(given, str) and _ID.fullmatch(given)
        fields = Fields(draft.fields, draft.place.naming(valid[0]) if valid else draft.place, faults)
        key = fields.take("id", str) or ""
        if isinstance(given, str) and not valid:
            fields.fault(DeckRemark.BAD_ID(id=quoted(key), most=LONGEST_ID))
        elif valid and (first := places.setdefault(key, draft.place)) != draft.place:
            fields.fault(
                DeckRemark.ID_USED_IN_ROW(row=first.row)
                if first.row
                else DeckRemark.ID_USED_AT_PATH(path=first.english)
            )
        label = fields.name() or key
        match draft.section:
            case "restaurants":
                restaurants.append(_restaurant(key, label, fields))
            case "groups":
                groups.append(FuksiGroup(id=key, name=label, effect=_effect(fields, on_card=False)))
            case "fuksis":
                fuksis.append(_fuksi(key, label, fields, group_ids))
            case "effects":
                if effect := _effect(fields, on_card=True):
                    effects.append(EffectCard(id=key, name=label, effect=effect))
        fields.finish(DeckRemark.UNKNOWN_FIELD, _ONE_OF[draft.section])
    for section, allowed in SIZES.items():
        if (count := sum(draft.section == section for draft in drafts)) not in allowed:
            faults.add(
                DeckRemark.WRONG_COUNT(section=section, least=allowed[0], most=allowed[-1], count=count)
            )
    return Deck(
        name=name,
        restaurants=tuple(restaurants),
        groups=tuple(groups),
        fuksis=tuple(fuksis),
        effects=tuple(effects),
    )


def _restaurant(key: str, name: str, fields: Fields) -> Restaurant:
    given = fields.take("emphasis", list)
    emphasis = tuple(attribute for attribute in ATTRIBUTES if attribute in (given or ()))
    if given is not None and not len(given) == len(emphasis) == 2:
        fields.fault(DeckRemark.BAD_EMPHASIS(allowed=ATTRIBUTES, given=all_quoted(given[:5])))
    return Restaurant(id=key, name=name, emphasis=emphasis)


def _fuksi(key: str, name: str, fields: Fields, group_ids: Sequence[object]) -> Fuksi:
    group = fields.take("group", str)
    if group is not None and group not in group_ids:
        fields.fault(DeckRemark.NO_SUCH_GROUP(group=quoted(group)))
    given = {attribute: fields.number(attribute, range(FUKSI_POINTS + 1)) for attribute in ATTRIBUTES}
    points = {attribute: value or 0 for attribute, value in given.items()}
    if None not in given.values() and (total := sum(points.values())) != FUKSI_POINTS:
        fields.fault(DeckRemark.WRONG_POINTS(total=quoted(total), points=FUKSI_POINTS))
    return Fuksi(id=key, name=name, group=group or "", **points)


def _effect(entry: Fields, *, on_card: bool) -> CardEffect | None:
    fields = entry.inner("effect", required=on_card)
    if fields is None or (kind := fields.one_of("kind", EFFECT_KINDS)) is None:
        return None
    timed = on_card and kind in SCORING_KINDS
    amount = fields.number("amount", AMOUNTS[kind]) if kind in AMOUNTS else None
    attribute = fields.one_of("attribute", ATTRIBUTES) if kind == "emphasise" else None
    when = fields.one_of("when", get_args(Timing), required=timed)
    if when == "next_round" and kind not in SCORING_KINDS:
        fields.fault(DeckRemark.ACTION_CANNOT_WAIT(kind=kind))
    fields.finish(DeckRemark.UNKNOWN_EFFECT_FIELD, kind, may_be_null=("amount", "attribute"))
    return CardEffect(kind, amount, attribute, when if timed else None)
