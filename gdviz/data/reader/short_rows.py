"""Rows of text with fewer cells than the rest. If the gap is not at the end, later cells have moved left."""

import re
from statistics import mode

import numpy as np
import pandas as pd

from gdviz.core.arrays import Flags, Floats, Ints
from gdviz.data.reader.choices import Ambiguity
from gdviz.data.reader.grid import Grid, Log, Text, describe_rows
from gdviz.data.spelling import look_like_numbers
from gdviz.data.strays import may_hold_numbers


def rows_to_skip(
    grid: Grid, cells: pd.DataFrame, last_place: int, numbers: dict[str, Floats], choice: str | None, log: Log
) -> Flags:
    """`last_place` is that of the table's last column in the grid."""
    is_short = cells.iloc[:, -1].isna().to_numpy(bool, copy=True)
    if grid.text is None or choice == "pad" or not is_short.any():
        return np.zeros(len(cells), bool)
    usual = mode([width for row, width in grid.widths.items() if row >= cells.index[0]] or [0])
    is_short[is_short] = _count_cells(grid.text, cells.index[is_short]) < max(usual, last_place + 1)
    if is_short.any():
        is_short[is_short] = _may_have_moved(cells[is_short], cells)
    if choice == "skip" or not is_short.any():
        return is_short

    log.ask(
        Ambiguity(
            f"There are too few cells in {describe_rows(cells[is_short], 3)}. If the gap is not at the "
            "end, the later cells are in the wrong columns. Leave such rows out?",
            "short_rows",
        )
    )
    # With nobody to ask, a row is left out if a word among its numbers shows that it has moved.
    has_stray = [cells[name].notna() & np.isnan(column) for name, column in numbers.items()]
    return np.asarray(is_short & np.any(has_stray, axis=0))


def _count_cells(text: Text, rows: pd.Index) -> Ints:
    """pandas pads a short row, so count the separators in its lines, less those inside its cells."""
    separator, (height, width) = text.separator.encode(), text.cells.shape
    has_quotes = b'"' in text.data or b"'" in text.data
    if not has_quotes and text.data.count(separator) == height * (width - 1):  # the quick and usual case
        return np.full(len(rows), width)
    lines = text.data.splitlines()
    heights = np.ones(height, int)
    if len(lines) > height:
        heights += _occurrences(r"\r\n|\r|\n", text.cells)
    ends, places = np.cumsum(heights), text.cells.index.get_indexer(rows)
    spans = zip(ends[places] - heights[places], ends[places], strict=True)
    in_lines = np.array([b"".join(lines[start:end]).count(separator) for start, end in spans])
    in_cells = _occurrences(re.escape(text.separator), text.cells.iloc[places]) if has_quotes else 0
    return np.asarray(1 + in_lines - in_cells)


def _occurrences(pattern: str, rows: pd.DataFrame) -> Ints:
    return np.asarray(np.sum([column.str.count(pattern) for _, column in rows.items()], axis=0), int)


def _may_have_moved(short: pd.DataFrame, cells: pd.DataFrame) -> Flags:
    """Not a lone cell, which no fit can use, nor a row that ends at the last column of numbers, with one."""
    filled = [name for name in cells if cells[name].count()]
    numeric = [name for name in filled if may_hold_numbers(cells[name].dropna())]
    is_in_place = short[filled[-1]].notna().to_numpy(bool)
    if numeric:
        ends_there = short.loc[:, numeric[-1] :].count(axis=1).to_numpy() == 1
        is_in_place = is_in_place | (look_like_numbers(short[numeric[-1]]) & ends_there)
    return np.asarray((short.count(axis=1) > 1) & ~is_in_place)
