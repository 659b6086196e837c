"""What can be said of any file that should hold a table."""

from collections.abc import Sequence

from kiltis_domain.remark import Phrase, RemarkCode

_SAVE = "save the table as CSV or xlsx"
_ONLY_THE_TABLE = "save the table alone as CSV"
_WITH_CURL = "with curl, send it as --data-binary @FILE"


class SheetRemark(RemarkCode):
    # Not a table
    FILE_EMPTY = "the file is empty"
    FILE_IS_PDF = f"the file is a PDF document; {_SAVE}"
    FILE_IS_PICTURE = f"the file is a picture; {_SAVE}"
    FILE_IS_COMPRESSED = f"the file is a compressed archive; {_SAVE}"
    FILE_IS_RICH_TEXT = f"the file is a rich text document; {_SAVE}"
    FILE_IS_BINARY = f"the file is binary, not a table; {_SAVE}"
    FILE_IS_MARKUP = f"the file is a web page or XML, not a table; {_SAVE}"
    FILE_IS_JSON = f"the file is JSON, not a table; {_SAVE}"
    FILE_IS_OPEN_DOCUMENT = f"the file is an OpenDocument file, but no spreadsheet; {_SAVE}"
    FILE_IS_ARCHIVE = f"the file is an archive or a document, not a workbook; {_SAVE}"
    FILE_IS_ITS_NAME = f"this is a file's name, not its content; {_WITH_CURL}"
    SINGLE_LINE = f"the file is a single line, and each row needs its own; {_WITH_CURL}"
    TEXT_DAMAGED = "the file is damaged or cut short, as it is not valid {encoding}"
    WORKBOOK_DAMAGED = f"the workbook is damaged or cut short; {_SAVE} again"
    WORKBOOK_LOCKED = "the workbook has a password; save it without one"
    NO_VISIBLE_SHEET = "the workbook has no visible sheet"

    # Limits
    FILE_TOO_LARGE = "the file is larger than {megabytes} MB"
    WORKBOOK_TOO_LARGE = "the workbook unpacks to over {megabytes} MB; save it as CSV"
    READING_TOO_SLOW = f"reading the file takes over {{seconds}} s; {_ONLY_THE_TABLE}"
    READING_TOO_LARGE = f"reading the file takes over {{megabytes}} MB of memory; {_ONLY_THE_TABLE}"
    TOO_MANY_SHEETS = "the workbook has more than {most} sheets; save the table's sheet alone"
    TOO_MANY_LINES = "the file has more than {most} lines"
    TOO_MANY_ROWS = "there are more than {most} rows"
    TOO_MANY_COLUMNS = "there are more than {most} columns"

    # Cells and columns
    CELL_TOO_LONG = "column {letter} is longer than {most} characters"
    CONTROL_CHARACTER = "column {letter} holds the control character {character}; remove it"
    PILE_OF_MARKS = "column {letter} has too many accents or symbols in a row"
    QUOTE_NOT_CLOSED = "column {letter} opens a quote that is not closed"
    HEADER_NEEDED = "there seem to be several columns here; give the file a header that names each"
    ROW_TOO_WIDE = (
        "there are {cells} cells, but the header has {width}; "
        "put double quotes around a cell that holds the separator, or give the last column a heading"
    )
    COLUMN_MISSING = 'there is no column "{column}", only {headings}'
    COLUMN_AMBIGUOUS = 'columns {rivals} could each be "{column}"'

    # Warnings
    ENCODING_GUESSED = "the text is not UTF-8 and was read as {encoding}; check its accents"
    ENCODINGS_MIXED = "the text is not UTF-8 and was read as UTF-8 mixed with Windows-1252; check its accents"
    ONE_SHEET_READ = 'only the sheet "{sheet}" was read, not {others}'
    NO_HEADER = "there is no header, so every row was read as a {column}"
    TITLE_SKIPPED = "skipped row {row}, above the header in row {header}"
    TITLES_SKIPPED = "skipped rows {first}–{last}, above the header in row {header}"
    HEADER_REPEATED = "skipped row {row}, which repeats the header"


def listed(texts: Sequence[str]) -> Phrase:
    shown, more = tuple(map(short, texts[:20])), ("…",) if len(texts) > 20 else ()
    return Phrase((*shown, *more), ", ".join([*(f'"{text}"' for text in shown), *more]))


def short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 60 else f"{text[:59]}…"
