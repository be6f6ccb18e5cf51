"""What the user may decide about a file, and the error that asks them to."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from gdviz.errors import InputError
from gdviz.text import quoted

# For each keyword, its values and what they mean.
OPTIONS: dict[str, dict[Any, str]] = {
    "separator": {
        "\t": "Tabs",
        ";": "Semicolons",
        "|": "Bars",
        ",": "Commas",
        " ": "Spaces",
        "\n": "Line ends",
    },
    "header": {True: "Column names", False: "Data"},
    "decimal": {".": "A point, as in 1,234.5", ",": "A comma, as in 1.234,5"},
    "totals": {True: "Totals: leave out", False: "Data: keep"},
    "short_rows": {"skip": "Leave them out", "pad": "Their last cells are missing"},
    "day_first": {True: "Day first, as in 31/01", False: "Month first, as in 01/31"},
    "keep_na": {False: "Missing", True: "A category"},
}
COLUMN_TYPES = ("as_numbers", "as_categories", "as_dates")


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
    as_dates: Collection[str] = ()
    keep_na: bool | None = None
    first_row: int | None = None
    day_first: bool | None = None
    short_rows: str | None = None

    def __post_init__(self) -> None:
        for keyword, options in OPTIONS.items():
            value = getattr(self, keyword)
            # The type matters: header=0 means True to pandas, and must not pass for False.
            if value is not None and (not isinstance(value, str | bool) or value not in options):
                raise InputError(f"{keyword} must be {' or '.join(map(repr, options))}, not {quoted(value)}.")
        if self.first_row is not None and (type(self.first_row) is not int or not 0 < self.first_row < 10**7):
            raise InputError(f"first_row must be the number of a row, from 1, not {quoted(self.first_row)}.")
        for keyword in COLUMN_TYPES:
            names = getattr(self, keyword)
            vars(self)[keyword] = (names,) if isinstance(names, str) else tuple(map(str, names))


class Ambiguity(InputError):
    """The file can be read in two ways. The page asks `question`, and Python is told the keyword too."""

    def __init__(
        self, question: str, keyword: str, answers: dict[Any, str] | None = None, advice: str = ""
    ) -> None:
        self.question, self.keyword, self.answers = question, keyword, answers or OPTIONS[keyword]
        keywords = [f"{keyword}={value!r}" for value in self.answers]
        self.advice = advice or f"Pass {' or '.join(keywords[:8])}."
        super().__init__(f"{question} {self.advice}")

    def __reduce__(self) -> tuple[Any, ...]:
        return Ambiguity, (self.question, self.keyword, self.answers, self.advice)
