"""What can be said of a deck's file."""

from kiltis_domain.remark import RemarkCode


class DeckRemark(RemarkCode):
    # The whole file
    NO_JSON = "the file is empty"
    MORE_JSON = "more JSON follows the deck, on line {line}"
    NOT_A_DECK = "A deck in JSON is an object with {sections}."
    NO_CARDS = "there are no cards under the header"
    FAR_TOO_MANY = "{section}: a deck has {most} at most, and this has far more"
    WRONG_COUNT = "{section}: a deck has {least} to {most}, not {count}"

    # A field
    FIELD_MISSING = "{field} is missing"
    NOT_TEXT = "{field} must be text, not {value}"
    NOT_WHOLE_NUMBER = "{field} must be a whole number, not {value}"
    NOT_LIST = "{field} must be a list, not {value}"
    NOT_OBJECT = "{field} must be an object, not {value}"
    OUT_OF_RANGE = "{field} must be from {least} to {most}, not {value}"
    NOT_ONE_OF = "{field} must be one of {allowed}, not {value}"
    UNKNOWN_FIELD = "{owner} has no field {field}"
    UNKNOWN_EFFECT_FIELD = "the effect {owner} has no field {field}"

    # An entry
    ENTRY_NOT_OBJECT = "must be an object, not {value}"
    UNKNOWN_ROW_TYPE = "type must be deck, restaurant, group, fuksi or effect, not {value}"
    NO_ROW_TYPE = (
        "type must be deck, restaurant, group, fuksi or effect, and the row's other cells do not tell which"
    )
    DECK_NAMED_TWICE = "the deck is named already; keep one row of type deck"
    BAD_ID = "the id {id} must be 1 to {most} letters a-z, digits, - or _, starting with a letter or a digit"
    ID_USED_IN_ROW = "the id is used already, in row {row}"
    ID_USED_AT_PATH = "the id is used already, in {path}"
    CARD_NAME_TOO_LONG = "the name has {length} characters, and the most is {most}"
    CARD_NAME_UNPRINTABLE = "the name holds a control character or half a surrogate pair"
    BAD_EMPHASIS = "emphasis must be two different ones of {allowed}, not {given}"
    NO_SUCH_GROUP = "the deck has no group {group}"
    GROUP_AMBIGUOUS = "{count} groups are named {group}; give the group's id"
    WRONG_POINTS = "attributes add up to {total}, not {points}"
    ACTION_CANNOT_WAIT = "{kind} is an action, so it cannot wait for the next round"

    # Warnings
    COLUMNS_LEFT_OUT = "left out, as no deck has such a column: {headings}"
    RESTAURANTS_IMPLIED = "there are no restaurant rows, so the deck has one for each pair of attributes"
    GROUPS_IMPLIED = (
        "there are no group rows, so the groups come from the group column and have no effects: {groups}"
    )
    NAMES_ERASED = "this deck's names have been erased, and stay so; a deck with any change is a new one"
    TOO_SMALL_TO_PLAY = (
        "no match can use this deck: the smallest table needs {restaurants} restaurants and {fuksis} fuksis"
    )

    # Doubts: likely slips in a deck that is sound
    COLUMN_MISSPELT = "the column {heading} is not read; is it meant to be {column}?"
    COLUMN_UNHEADED = "column {letter} has no heading, so it is not read"
    CARDS_UNNAMED = "cards with no name go by their ids: {ids} ({count} in all)"
    GROUP_MISSPELT = "is the group {group} ({size}) meant to be {other} ({other_size})? They score apart"
    GROUP_OF_ONE = "the group {group} has only one fuksi, {fuksi}"
    GROUP_EMPTY = "the group {group} has no fuksis"
