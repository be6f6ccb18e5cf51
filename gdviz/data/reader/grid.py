"""A file's cells as text, before anything is known about what they mean."""

from dataclasses import dataclass, field

import pandas as pd

from gdviz.data.reader.choices import Ambiguity
from gdviz.text import listed, quoted

MISSING = [
    *["", "?", "NA", "na", "N/A", "n/a", "N.A.", "n.a.", "NaN", "nan", "NAN", "<NA>", "NULL", "null", "\\N"],
    *["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"],
]


@dataclass(frozen=True)
class Text:
    """Lines with punctuation between their cells, and all the rows that were made of them."""

    data: bytes
    separator: str
    cells: pd.DataFrame


@dataclass(frozen=True)
class Grid:
    cells: pd.DataFrame  # indexed by the row numbers that a spreadsheet would show
    separator: str | None = None  # None for a workbook
    widths: dict[int, int] = field(default_factory=dict)  # how many fields each top row of a text file has
    typed: pd.DataFrame | None = None  # where a workbook holds a true number, and not text
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    text: Text | None = None
    names_row: int | None = None  # in a format that declares its columns
    categories: tuple[int, ...] = ()  # the places of the columns that it declares to be categories


@dataclass(frozen=True)
class Log:
    """What the reader skipped or converted."""

    notes: list[str] = field(default_factory=list)
    skipped: dict[str, pd.DataFrame] = field(default_factory=dict)  # rows of cells, by the reason
    can_ask: bool = True  # nobody is there to answer for the file of a course
    unasked: list[str] = field(default_factory=list)

    def ask(self, question: Ambiguity) -> None:
        """For a question after which the reader can go on, if it must, with the likelier answer."""
        if self.can_ask:
            raise question
        self.unasked.append(str(question))

    def skip(self, reason: str, rows: pd.DataFrame) -> None:
        if len(rows):
            self.skipped[reason] = rows.copy()  # a view would keep the whole file's text
            self.notes.append(f"Skipped {reason}: {describe_rows(rows)}.")


def numbered(cells: pd.DataFrame, first: int = 1) -> pd.DataFrame:
    return cells.set_axis(pd.RangeIndex(first, first + len(cells), name="row"))


def row_text(row: pd.Series) -> str:
    return " | ".join(filter(None, (cell.strip() for cell in row.dropna())))


def describe_rows(rows: pd.DataFrame, most: int = 4) -> str:
    described = [f"row {number}, {quoted(row_text(row))}" for number, row in rows.iloc[:most].iterrows()]
    more = [f"{len(rows) - most:,} more"] if len(rows) > most else []
    return listed(described + more, most + 1)
