"""What the user may decide about a file, and the error that asks them to."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from gdviz.errors import InputError
from gdviz.text import quoted

# For each keyword, its values and what they mean.
OPTIONS: dict[str, dict[Any, str]] = {
    "separator": {"\t": "Tabs", ";": "Semicolons", "|": "Bars", ",": "Commas", " ": "Spaces"},
    "header": {True: "Column names", False: "Data"},
    "decimal": {".": "A point, as in 1,234.5", ",": "A comma, as in 1.234,5"},
    "totals": {True: "Totals: leave it out", False: "Data: keep it"},
}


@dataclass(frozen=True)
class Choices:
    """The keywords of `read_table`, which documents them. None leaves it to the reader."""

    sheet: str | int | None = None
    separator: str | None = None
    header: bool | None = None
    decimal: str | None = None
    totals: bool | None = None
    as_numbers: Collection[str] = ()
    as_categories: Collection[str] = ()

    def __post_init__(self) -> None:
        for keyword, options in OPTIONS.items():
            value = getattr(self, keyword)
            # The type matters: header=0 means True to pandas, and must not pass for False.
            if value is not None and (not isinstance(value, str | bool) or value not in options):
                raise InputError(f"{keyword} must be {' or '.join(map(repr, options))}, not {quoted(value)}.")
        for keyword in ("as_numbers", "as_categories"):
            names = getattr(self, keyword)
            vars(self)[keyword] = (names,) if isinstance(names, str) else tuple(map(str, names))


class Ambiguity(InputError):
    """The file can be read in two ways. The page asks `question`, and Python is told the keyword too."""

    def __init__(self, question: str, keyword: str, sheets: Collection[str] = ()) -> None:
        self.question, self.keyword, self.sheets = question, keyword, tuple(sheets)
        values = list(sheets or OPTIONS[keyword])[:8]
        super().__init__(f"{question} Pass {' or '.join(f'{keyword}={value!r}' for value in values)}.")
