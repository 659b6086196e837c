"""A deck as one table, a row for each card, as a guild would keep it in a spreadsheet."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import combinations, count
from math import inf
from typing import Any, Literal

from kiltis_domain.games.fuksimatrikkeli.checking import (
    SECTIONS,
    SIZES,
    Draft,
    Section,
    checked_deck,
    too_many,
)
from kiltis_domain.games.fuksimatrikkeli.codes import DeckCode
from kiltis_domain.games.fuksimatrikkeli.deck import ATTRIBUTES, FUKSI_POINTS, CardEffect, Deck
from kiltis_domain.games.fuksimatrikkeli.faults import Faults, Fields, quoted
from kiltis_domain.games.fuksimatrikkeli.remarks import DeckRemark
from kiltis_domain.match.voice import Language
from kiltis_domain.refusal import Refusal
from kiltis_domain.remark import FileRemark, Phrase, Place
from kiltis_infra.files.sheets import Row, SheetError, Table, fold, read_table, whole_number, write_csv
from kiltis_service.decks.sheet_columns import misspelt_columns, unread_columns
from kiltis_service.decks.sheet_words import (
    ATTRIBUTE_WORDS,
    COLUMNS,
    EFFECT_WORDS,
    ROW_TYPES,
    TIMING_WORDS,
    in_language,
)

_MOST_ROWS = 2 * sum(allowed[-1] for allowed in SIZES.values())


def deck_as_csv(deck: Deck, separator: Literal[",", ";"] = ",", language: Language = "en") -> bytes:
    """`language` is that of the headings and the fixed words."""

    def word(english: str | None) -> str | None:
        return english and in_language(english, language)

    def row(row_type: str, entry: Any, **cells: Any) -> dict[str, Any]:
        return {"type": word(row_type), "id": entry.id, "name": entry.name, **cells}

    def effect_cells(effect: CardEffect | None) -> dict[str, Any]:
        if effect is None:
            return {}
        words = {"effect": effect.kind, "attribute": effect.attribute, "when": effect.when}
        return {"amount": effect.amount} | {column: word(each) for column, each in words.items()}

    rows: list[dict[str, Any]] = [{"type": word("deck"), "name": deck.name}] if deck.name else []
    for restaurant in deck.restaurants:
        emphasis = " + ".join(in_language(each, language) for each in restaurant.emphasis)
        rows.append(row("restaurant", restaurant, emphasis=emphasis))
    rows += [row("group", group, **effect_cells(group.effect)) for group in deck.groups]
    for fuksi in deck.fuksis:
        rows.append(
            row("fuksi", fuksi, group=fuksi.group, **{each: fuksi.points(each) for each in ATTRIBUTES})
        )
    rows += [row("effect", card, **effect_cells(card.effect)) for card in deck.effects]
    header = [word(column) for column in COLUMNS]
    return write_csv(
        [header, *([each.get(column) for column in COLUMNS] for each in rows)], separator=separator
    )


def unreadable(error: SheetError) -> Refusal:
    return Refusal(DeckCode.INVALID_DECK, f"The deck cannot be read: {error}.", faults=(error.fault,))


def deck_from_sheet(data: bytes) -> tuple[Deck, Table, tuple[FileRemark, ...]]:
    """The deck, its table, and what was guessed or left out. Raises a Refusal that lists every fault."""
    try:
        table = read_table(data, COLUMNS, required=("group", *ATTRIBUTES))
        if not (rows := [row for row in table.rows if any(row.values.values())]):
            raise SheetError(DeckRemark.NO_CARDS(), table.header_row)
    except SheetError as error:
        raise unreadable(error) from None
    if len(rows) > _MOST_ROWS:
        raise too_many("fuksis")
    faults, warnings = Faults(), [*table.notes, *unread_columns(table)]
    name, drafts = _drafts(rows, faults)
    drafts += _implied(drafts, warnings)
    given_ids = {group.fields.get("id") for group in _of("groups", drafts)}
    _number(drafts)
    _resolve_groups(drafts, given_ids, faults)
    deck = checked_deck(name, drafts, faults)
    if faults.found:
        # A table has no field types to get wrong, and its faults are easiest to mend from the top down.
        # Those of the whole deck come last, since a misread row is often their cause.
        faults.malformed = False
        # One misspelt heading can be the cause of a fault in every row.
        faults.found += [each.in_row(table.header_row) for each in misspelt_columns(table)]
        faults.found.sort(key=lambda fault: fault.row or inf)
        raise faults.refusal()
    return deck, table, tuple(warnings)


def _drafts(rows: Sequence[Row], faults: Faults) -> tuple[str, list[Draft]]:
    """The deck's name, and a draft of every other row."""
    name, drafts = None, []
    for row in rows:
        place, fields = Place.of_row(row.number), _fields(row)
        row_type = ROW_TYPES.meaning(row["type"]) or _evident_type(fields)
        if row_type == "deck":
            if name is not None:
                faults.add(DeckRemark.DECK_NAMED_TWICE().at(place))
            name = Fields(fields, place, faults).name()
        elif section := next((each for each in SECTIONS if each == row_type), None):
            drafts.append(Draft(section, place, fields))
        elif row_type:
            faults.add(DeckRemark.UNKNOWN_ROW_TYPE(value=quoted(row_type)).at(place))
        else:
            faults.add(DeckRemark.NO_ROW_TYPE().at(place))
    return name or "", drafts


def _fields(row: Row) -> dict[str, Any]:
    """The row's filled cells, shaped as JSON would have them."""
    effect = {
        "kind": EFFECT_WORDS.meaning(row["effect"]),
        "amount": _number_in(row["amount"]),
        "attribute": ATTRIBUTE_WORDS.meaning(row["attribute"]),
        "when": TIMING_WORDS.meaning(row["when"]),
    }
    emphasis = [
        word for word in re.split(r"[\s+,;/&|]+", row["emphasis"]) if fold(word) not in ("", "and", "ja")
    ]
    return _filled(
        {column: row[column] for column in ("id", "name", "group")}
        | _points(row)
        | {"emphasis": [ATTRIBUTE_WORDS.meaning(word) for word in emphasis], "effect": _filled(effect)}
    )


def _points(row: Row) -> dict[str, int | str]:
    """An empty cell is 0 where the others leave no doubt, by adding up to all of a fuksi's points."""
    cells: dict[str, int | str] = {attribute: _number_in(row[attribute]) for attribute in ATTRIBUTES}
    if sum(cell for cell in cells.values() if isinstance(cell, int)) == FUKSI_POINTS:
        return {attribute: cell or 0 for attribute, cell in cells.items()}
    return cells


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {field: value for field, value in fields.items() if value or value == 0}


def _number_in(cell: str) -> int | str:
    number = whole_number(cell)
    return cell if number is None else number


def _evident_type(fields: dict[str, Any]) -> str:
    if fields.keys() & {"group", *ATTRIBUTES}:
        return "fuksis"
    return "restaurants" if "emphasis" in fields else "effects" if "effect" in fields else ""


def _implied(drafts: Sequence[Draft], warnings: list[FileRemark]) -> list[Draft]:
    """A plain list of fuksis is a deck too: it gets the groups that it names and the six restaurants."""
    implied = []
    if not _of("restaurants", drafts):
        warnings.append(DeckRemark.RESTAURANTS_IMPLIED())
        for pair in combinations(ATTRIBUTES, 2):
            name = " + ".join(pair)
            implied.append(Draft("restaurants", Place(name), {"name": name, "emphasis": list(pair)}))
    if not _of("groups", drafts):
        members: dict[str, list[Draft]] = {}
        for fuksi in _of("fuksis", drafts):
            if group := fuksi.fields.get("group"):
                members.setdefault(_label(group), []).append(fuksi)
        names, sizes = [], []
        for first, *others in members.values():
            place = Place(f"{first.place.english}'s group", row=first.place.row)
            implied.append(Draft("groups", place, {"name": first.fields["group"]}))
            names.append(first.fields["group"])
            sizes.append(f"{quoted(names[-1]).english} ({1 + len(others)})")
        # A misspelt group is a new one, which changes the scores, so show what was found.
        warnings.append(DeckRemark.GROUPS_IMPLIED(groups=Phrase(tuple(names), ", ".join(sizes))))
    return implied


def _number(drafts: Sequence[Draft]) -> None:
    """Give r1, g1, f1, e1 and so on to rows with no id, passing over the ids that are taken."""
    taken = {draft.fields.get("id") for draft in drafts}
    for section in SECTIONS:
        free = (key for key in _ids_for(section) if key not in taken)
        for draft in _of(section, drafts):
            if "id" not in draft.fields:
                draft.fields["id"] = next(free)


def _ids_for(section: Section) -> Iterator[str]:
    return (f"{section[0]}{number}" for number in count(1))


def _resolve_groups(drafts: Sequence[Draft], given_ids: set[str | None], faults: Faults) -> None:
    """A fuksi's group cell holds an id that the file gave a group, or else a group's name."""
    groups = [draft.fields for draft in _of("groups", drafts)]
    by_label: dict[str, list[str]] = {}
    by_id: dict[str, list[str]] = {}
    for group in groups:
        if group["id"] in given_ids:
            by_id.setdefault(_label(group["id"]), []).append(group["id"])
        by_label.setdefault(_label(group.get("name", group["id"])), []).append(group["id"])
    for fuksi in _of("fuksis", drafts):
        cell = fuksi.fields.get("group", "")
        if cell not in given_ids and (named := by_label.get(_label(cell)) or by_id.get(_label(cell))):
            if len(named) > 1:
                faults.add(DeckRemark.GROUP_AMBIGUOUS(count=len(named), group=quoted(cell)).at(fuksi.place))
            fuksi.fields["group"] = named[0]


def _of(section: Section, drafts: Sequence[Draft]) -> list[Draft]:
    return [draft for draft in drafts if draft.section == section]


def _label(name: str) -> str:
    # Not `fold`: Sade and Säde are different words, and so may be different groups.
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(" .,;:") or name
