"""Column names that come again among the data, as when tables were pasted one below another."""

from dataclasses import replace

import numpy as np
import pandas as pd

from gdviz.core.arrays import Flags
from gdviz.data.reader.grid import Grid, Log, describe_rows
from gdviz.data.reader.header import Start
from gdviz.data.spelling import look_like_numbers
from gdviz.errors import InputError

SAMPLE_ROWS = 20  # that show whether the table has numbers


def without_repeated_names(grid: Grid, start: Start, log: Log) -> Grid:
    """Each repeat goes with the titles above it, and with the units below it."""
    if start.header is None:
        return grid
    heading, body = grid.cells.loc[start.header : start.data - 1], grid.cells.loc[start.data :]
    is_names = _repeats(body, heading.iloc[0].str.strip())
    if not is_names.any():
        return grid

    is_heading = is_names.copy()
    for distance in range(1, len(heading)):
        below = np.flatnonzero(is_names[:-distance]) + distance
        is_heading[below[(body.iloc[below] == heading.iloc[distance]).all(axis=1)]] = True
    is_filled = body.ne("").to_numpy(bool)
    may_be_title = is_filled.sum(axis=1) <= 1
    if (has_number := _has_number(body))[:SAMPLE_ROWS].any():
        may_be_title |= ~has_number
    for row in np.flatnonzero(is_names):
        while (row := row - 1) >= 0 and may_be_title[row] and not is_heading[row]:
            is_heading[row] = True

    log.skip("as repeated headings", body[is_heading & is_filled.any(axis=1)])
    return replace(grid, cells=grid.cells.drop(index=body.index[is_heading]))


def _repeats(body: pd.DataFrame, names: pd.Series) -> Flags:
    """Names that are all numbers could equal a row of data."""
    words = names[(names != "") & ~look_like_numbers(names)]
    if words.empty:
        return np.zeros(len(body), bool)
    found = body[words.index[0]].str.strip().isin(words).to_numpy(bool, copy=True)
    if not found.any():
        return np.zeros(len(body), bool)
    rows = body[found].apply(lambda column: column.str.strip())
    is_same = (rows == names).all(axis=1).to_numpy(bool)
    if not is_same.all() and not _has_number(body.iloc[:SAMPLE_ROWS]).any():
        return np.zeros(len(body), bool)  # in a table of words, the names are then values like any other
    is_reordered = rows.isin(list(names)).all(axis=1) & (rows.ne("").sum(axis=1) == names.ne("").sum())
    if len(reordered := rows[is_reordered & ~is_same]):
        raise InputError(
            f"The column names come again in another order in {describe_rows(reordered, 1)}. "
            "Put the columns of all parts in one order."
        )
    found[found] = is_same
    return np.asarray(found)


def _has_number(rows: pd.DataFrame) -> Flags:
    return np.asarray(np.any([look_like_numbers(column.str.strip()) for _, column in rows.items()], axis=0))
