"""A file's cells as text, before anything is known about what they mean."""

from dataclasses import dataclass, field

import pandas as pd

from gdviz.text import quoted

TOP_ROWS = 300  # the rows that are searched for the start of the table
MISSING = [
    *["", "?", "NA", "na", "N/A", "n/a", "N.A.", "n.a.", "NaN", "nan", "NAN", "<NA>", "NULL", "null", "\\N"],
    *["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"],
]


@dataclass(frozen=True)
class Grid:
    cells: pd.DataFrame  # indexed by the row numbers that a spreadsheet would show
    separator: str | None = None  # None for a workbook
    widths: dict[int, int] = field(default_factory=dict)  # how many fields each top row of a text file has
    typed: pd.DataFrame | None = None  # where a workbook holds a true number, and not text
    sheets: tuple[str, ...] = ()
    sheet: str | None = None


def numbered(cells: pd.DataFrame) -> pd.DataFrame:
    return cells.set_axis(pd.RangeIndex(1, len(cells) + 1, name="row"))


def describe_row(row: pd.Series) -> str:
    return f"row {row.name}, {quoted(' | '.join(filter(None, row.dropna().str.strip())))}"
