"""A column of numbers with a few words in it. It must not pass for categories, nor lose rows unseen."""

from typing import Any

import numpy as np
import pandas as pd

from gdviz.core.arrays import Flags
from gdviz.data.columns import TEXT
from gdviz.data.spelling import Spelling, look_like_numbers
from gdviz.errors import InputError
from gdviz.text import counted, listed, quoted


class StrayCells(InputError):
    """`finding` names the cells, and the message adds what to do about them in Python."""

    def __init__(self, name: str, strays: pd.Series) -> None:
        self.name, self.strays = name, strays
        where = strays.index.name or "index"
        cells = [f"{quoted(cell)} ({where} {label})" for label, cell in strays.iloc[:5].items()]
        more = [f"{len(strays) - 5:,} more"] if len(strays) > 5 else []
        self.finding = (
            f"{quoted(name)} holds numbers, but {counted(len(strays), 'cell')} cannot be read like the rest: "
            f"{listed(cells + more, 6)}."
        )
        super().__init__(
            f"{self.finding} Correct them, or count them as missing with read_table(..., "
            f"as_numbers=[{name!r}]) or pandas.to_numeric(..., errors='coerce'). "
            "If the column is meant as categories, use as_categories or .astype('category')."
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return StrayCells, (self.name, self.strays)


def may_hold_numbers(cells: pd.Series) -> bool:
    """A quick look at a sample, which rules out ordinary text."""
    starts = range(0, len(cells), max(len(cells) // 8, 60))
    sample = pd.Series([cell for start in starts for cell in cells.iloc[start : start + 60].dropna()])
    return bool(sample.empty or look_like_numbers(sample).any())


def is_mostly_numbers(cells: pd.Series, is_number: Flags) -> bool:
    """Half of the cells are numbers, or else most of the different values are."""
    if is_number.sum() >= cells.count() / 2:
        return bool(is_number.any())
    return cells[is_number].nunique() > 2 * cells[~is_number].nunique()


def refuse_strays(name: str, column: pd.Series) -> None:
    if column.dtype != object and not isinstance(column.dtype, pd.StringDtype | pd.ArrowDtype):
        return
    if column.dtype.kind not in "OU":
        return
    cells = column.astype(TEXT).str.strip()
    if not may_hold_numbers(cells):
        return
    spelling = Spelling(cells)
    is_number = ~np.isnan(spelling.numbers(spelling.mark or "."))
    strays = cells[~is_number].dropna()
    if len(strays) and is_mostly_numbers(cells, is_number):
        raise StrayCells(name, strays)
