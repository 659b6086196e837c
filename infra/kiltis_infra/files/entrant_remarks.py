"""What can be said of a list of entrants, beyond what can be said of any table."""

from kiltis_domain.remark import RemarkCode

_ADDRESSES = "the names would be e-mail addresses, and names are public"
_BY_MARK = 'by "{mark}", and is {outcome}'


class EntrantRemark(RemarkCode):
    # The whole file
    MULTIPART_FORM = "this is a multipart form; send the file itself as the request's body"
    NO_ENTRANTS = "the file has a header but no entrants"
    NAMES_ABOVE_HEADER = "this reads as a header, but names come before it; move it up or remove it"
    NAME_COLUMN_EMPTY = "the column of names is empty; the columns are {headings}"
    NAME_COLUMN_OF_ADDRESSES = f"{_ADDRESSES}; the columns are {{headings}}"
    LIST_OF_ADDRESSES = f"{_ADDRESSES}; give a list of names"
    LIST_OF_OTHER_THINGS = 'the only column is headed "{heading}", which is no heading for names'
    NO_SUCH_ROW = "there is no name in row {rows} to take or drop"

    # A row
    NAME_NOT_ONE_LINE = "the name must be one line, with no tabs or control characters"
    NAME_IS_ERROR = "the name is the spreadsheet's error {error}; mend its formula or remove the row"
    NAME_TOO_LONG = "the name has {length} characters, and the most is {most}"
    ADDRESS_REFUSED = "the name holds an e-mail address; names are public, so remove it"

    # A row that is left out, unless the host takes it
    MARKED_QUEUED = f'"{{name}}" is marked as queued {_BY_MARK}'
    MARKED_CANCELLED = f'"{{name}}" is marked as cancelled {_BY_MARK}'
    MARKED_UNCONFIRMED = f'"{{name}}" is marked as unconfirmed {_BY_MARK}'
    NAME_STRUCK_OUT = '"{name}" is struck out, and is {outcome}'
    NAME_FROM_OTHER_COLUMN = 'the column of names is empty; "{name}" is from {headings}, and is {outcome}'

    # Warnings
    NAME_MISSING = "there is no name, so the row is skipped"
    SECTION_HEADING = '"{heading}" was read as a heading for the rows below it'
    STATUS_UNKNOWN = 'it is unclear from "{mark}" whether "{name}" takes part; the row is {outcome}'
    NAME_COLUMN_CHOSEN = "the names were read from {headings}, not from {others}"
    NAME_COLUMN_GUESSED = "the names were read from {headings}"
    ONLY_LAST_NAMES = "only last names were found"
    ADDRESS_IN_NAME = "the name holds an e-mail address, and names are public"
    NAME_LIKE_TOTAL = '"{name}" reads like a total, not a person'
    NAME_ENTERED = '"{name}" is already entered'
    NAME_ENTERED_AS = '"{name}" is already entered as "{entered}"'
    NAME_ENTERED_REORDERED = '"{name}" may be "{entered}", who is already entered'
    NAME_REPEATED = '"{name}" is a duplicate of row {row}'

    # The end of a list that was cut short
    MORE_REMARKS = "and {count} more"
