"""The choices made in reading a file, as the text that a link carries. It holds no cell of data."""

import hashlib
import re
from dataclasses import replace
from typing import Any

from gdviz.data.reader.choices import COLUMN_TYPES, OPTIONS, Choices

FINGERPRINT_DIGITS = 8  # two files share these once in four billion times


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:FINGERPRINT_DIGITS]


def to_text(choices: Choices) -> dict[str, str]:
    """Column names go one to a line: the reader allows no line break in a name."""
    return {
        keyword: "\n".join(value) if keyword in COLUMN_TYPES else _word(value)
        for keyword, value in vars(choices).items()
        if value not in (None, ())
    }


def from_text(reading: dict[str, str]) -> Choices:
    """Anyone can edit a link, so whatever is not a valid choice is left to the reader."""
    known = {
        keyword: value
        for keyword, options in OPTIONS.items()
        for value in options
        if reading.get(keyword) == _word(value)
    }
    lists = {keyword: reading.get(keyword, "").splitlines() for keyword in COLUMN_TYPES}
    first_row = int(row) if re.fullmatch("[1-9][0-9]{0,6}", row := reading.get("first_row", "")) else None
    return Choices(sheet=reading.get("sheet"), first_row=first_row, **known, **lists)  # type: ignore[arg-type]


def answers_in(reading: dict[str, str]) -> dict[str, str]:
    """The choices that are about one file, and not about its columns."""
    return {keyword: text for keyword, text in reading.items() if keyword not in COLUMN_TYPES}


def types_in(reading: dict[str, str]) -> dict[str, str]:
    """For each column that was given a type, its keyword."""
    return {name: keyword for keyword in COLUMN_TYPES for name in reading.get(keyword, "").splitlines()}


def with_types(choices: Choices, types: dict[str, str]) -> Choices:
    """These, in place of the types that it has."""
    names: dict[str, Any] = {kind: [name for name in types if types[name] == kind] for kind in COLUMN_TYPES}
    return replace(choices, **names)


def _word(value: object) -> str:
    return {"\t": "tab", " ": "space", "\n": "none"}.get(str(value), str(value))
