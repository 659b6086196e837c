"""A fault or a warning about a file: a code with parameters for any language, and a sentence in English."""

from collections.abc import Sequence
from enum import Enum

from msgspec import Struct
from msgspec.structs import replace

Param = str | int | tuple[str | int, ...]


class Phrase(Struct, frozen=True):
    """A parameter that the English sentence words in a way of its own, with quotes for instance."""

    value: Param
    english: str


class Place(Struct, frozen=True):
    """Where in a file something is. `english` is how a sentence points at it."""

    english: str
    row: int | None = None
    path: str | None = None
    entry: str | None = None

    @classmethod
    def of_row(cls, row: int) -> "Place":
        return cls(f"row {row}", row=row)

    @classmethod
    def of_path(cls, path: str) -> "Place":
        return cls(path, path=path)

    def naming(self, entry: str) -> "Place":
        return replace(self, english=f"{self.english}, {entry}", entry=entry)


class FileRemark(Struct, frozen=True, omit_defaults=True):
    """A fault or a warning about an uploaded file.

    `code` and the names in `params` are stable, and more codes may come. `text` says it all in English.
    `row` is the row of a table that it concerns, `path` the place in JSON, and `entry` the card's id.
    """

    code: str
    params: dict[str, Param]
    text: str
    row: int | None = None
    path: str | None = None
    entry: str | None = None

    def __str__(self) -> str:
        return self.text

    def at(self, place: Place) -> "FileRemark":
        text = f"{place.english}: {self.text}"
        return replace(self, text=text, row=place.row, path=place.path, entry=place.entry)

    def in_row(self, row: int | None) -> "FileRemark":
        return self if row is None else self.at(Place.of_row(row))


class RemarkCode(Enum):
    """Each reader lists its codes in a subclass, with their English. Clients see the name in lower case."""

    def __init__(self, english: str) -> None:
        self._english = english

    def __call__(self, **params: Param | Phrase) -> FileRemark:
        phrases = {name: each if isinstance(each, Phrase) else _plain(each) for name, each in params.items()}
        return FileRemark(
            self.name.lower(),
            {name: phrase.value for name, phrase in phrases.items()},
            self._english.format_map({name: phrase.english for name, phrase in phrases.items()}),
        )


def texts_of(remarks: Sequence[FileRemark]) -> tuple[str, ...]:
    return tuple(remark.text for remark in remarks)


def _plain(value: Param) -> Phrase:
    return Phrase(value, ", ".join(map(str, value)) if isinstance(value, tuple) else str(value))
