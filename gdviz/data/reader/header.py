"""Where the table starts: past titles, column names and units, to the first row of data.

The names are the row above the numbers that names the most columns. If two could be, the reader asks.
"""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from gdviz import limits
from gdviz.core.arrays import Flags
from gdviz.data.columns import fully_match
from gdviz.data.reader.choices import Ambiguity, Choices
from gdviz.data.reader.grid import MISSING, Grid, Log, describe_rows
from gdviz.data.spelling import NO_NUMBER, SYMBOL, look_like_numbers
from gdviz.errors import InputError

UNITS = re.compile(rf"[(\[].*[)\]]|in .+|1000.*|\W+|{SYMBOL}|[^\s/]+/\S+|(?i:years|days)")
YEAR = re.compile(r"(?:1[89]|20)\d\d")
BEFORE_NAMES = ("#", "Data:")  # what NumPy and NIST put in front of space-separated column names
COMMENT_MARK = re.compile(r"[#%!*]|//")
MOST_OFFERED = 3  # comments, as rows of names
TOP_CELLS = 300_000


@dataclass(frozen=True)
class Start:
    """Row numbers in the file."""

    header: int | None
    data: int


class TopRows:
    """The first rows that are not empty, and which of their cells are numbers. Rows count from 0 here."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.is_spaced = grid, grid.separator == " "
        top = grid.cells.iloc[: min(limits.TOP_ROWS, TOP_CELLS // max(grid.cells.shape[1], 1))]
        flat = pd.concat([column for _, column in top.items()]).str.strip()
        has_content = (flat != "").to_numpy().reshape(top.shape, order="F").any(axis=1)
        if not has_content.any():
            raise InputError("There is no table: the file is empty, or its first rows are.")
        self.rows = top.index[has_content].tolist()

        def as_rows(values: ArrayLike) -> NDArray[Any]:
            return np.reshape(np.asarray(values), top.shape, order="F").compress(has_content, axis=0)

        self.cells, self.filled = as_rows(flat), as_rows(flat != "")
        is_number, has_unit = (
            as_rows(look_like_numbers(flat)),
            as_rows(flat.str.contains("[A-Za-z%]$", na=False)),
        )
        is_missing = as_rows(flat.isin(MISSING) | fully_match(flat, NO_NUMBER))

        typical = _typical_row(is_number, self.is_spaced)
        first_alike = (is_number == is_number[typical]).all(axis=1).argmax()
        body = is_number.any(axis=1) & (np.arange(len(self.rows)) >= first_alike)
        # The table's columns are those that most of its rows fill, unlike remarks in the margin.
        self.in_table = 2 * self.filled[body].sum(axis=0) >= body.sum()
        if self.is_spaced or not (self.in_table & is_number[typical]).any():
            self.in_table = self.filled[typical]
        self.numeric = is_number[typical] & self.in_table
        is_number = is_number & ~(has_unit & ~has_unit[typical])  # above bare numbers, "2019 sales" is a name
        self.numbers = is_number[:, self.numeric].sum(axis=1)
        self.words = (~is_number & ~is_missing)[:, self.numeric].sum(axis=1)
        self.is_wide = self.filled[:, self.in_table].sum(axis=1) > self.in_table.sum() / 2
        is_plain = self.is_wide & (self.words == 0) & (self.numbers > self.numeric.sum() / 2)
        self.first_plain = int(is_plain.argmax())

    def names_in(self, row: int) -> int:
        if self.is_spaced:
            return int(self.filled[row].sum()) - (self.cells[row, 0] in BEFORE_NAMES)
        return len(set(self.cells[row, self.in_table]) - {""})

    def touches_next(self, row: int) -> bool:
        return bool(self.rows[row] + 1 == self.rows[row + 1])

    def is_units(self, row: int) -> bool:
        cells = [cell for cell in self.cells[row] if cell not in MISSING]
        return sum(bool(UNITS.fullmatch(cell[:100])) for cell in cells) > len(cells) / 2

    def is_remark(self, row: int) -> bool:
        """A comment, or a sentence that fell apart at its commas."""
        written = self.grid.cells.loc[self.rows[row]].tolist()
        is_sentence = self.grid.separator == "," and all(cell.startswith(" ") for cell in written[1:] if cell)
        return is_sentence or self.cells[row, 0].startswith("#" if self.is_spaced else "# ")

    def is_comment(self, row: int) -> bool:
        """Between punctuation, a mark with no words after it is a name: # often heads a count."""
        first = self.cells[row, 0]
        return bool(COMMENT_MARK.match(first) and (self.is_spaced or not COMMENT_MARK.fullmatch(first)))


def find_start(grid: Grid, choices: Choices, log: Log) -> Start:
    if grid.names_row is not None:
        return Start(grid.names_row, grid.names_row + 1)
    top = TopRows(grid)
    if not top.numeric.any():
        return _without_numbers(top, choices.header)

    names = _row_of_names(top, choices.first_row)
    if names is not None and top.is_comment(names) and choices.header is False:
        names = None
    labels = _number_labels(top, top.first_plain)
    if names is not None and not (labels and top.names_in(names) < top.in_table.sum()):
        if choices.header is False:
            return Start(None, top.rows[names])
        if choices.header is None and not choices.first_row:
            _ask_about_comments(top, names, log)
        data = next(row for row in range(names + 1, top.first_plain + 1) if not _explains_names(top, row))
        return Start(top.rows[names], top.rows[data])

    first = top.first_plain if labels else 0 if choices.first_row else _first_row_with_numbers(top)
    header = choices.header
    if header is None and labels == "years":
        header = True
    if header is None and (labels or top.words[first]):
        row = describe_rows(grid.cells.loc[[top.rows[first]]])
        raise Ambiguity(f"The table starts with {row}. Is that column names or data?", "header")
    return Start(top.rows[first], top.rows[first] + 1) if header else Start(None, top.rows[first])


def _typical_row(is_number: Flags, is_spaced: bool) -> int:
    """Of the rows that are like the one above, the lowest with the most numbers."""
    numbers = is_number.sum(axis=1)
    repeats = np.append(False, (is_number[1:] == is_number[:-1]).all(axis=1)) & (numbers > 0)
    if is_spaced and repeats.any():  # between spaces, a report above the table has numbers too
        return int(np.flatnonzero(repeats)[-1])
    return int(np.lexsort([numbers, repeats])[-1])


def _without_numbers(top: TopRows, header: bool | None) -> Start:
    if len(top.rows) == 1:
        raise InputError("The file has one row and no data under it. A fit needs rows of numbers.")
    if len(top.grid.cells) > limits.TOP_ROWS:
        raise InputError(
            f"The first {limits.TOP_ROWS:,} rows hold no number. Say in which row the table starts."
        )
    widest = top.rows[int(top.filled.sum(axis=1).argmax())]
    return Start(None, widest) if header is False else Start(widest, widest + 1)


def _may_be_names(top: TopRows, row: int) -> bool:
    if top.words[row] <= top.numbers[row]:
        return False
    unnamed = top.in_table.sum() - top.names_in(row)
    if top.is_spaced:  # a title falls apart into words too. R leaves its row names unnamed.
        if top.is_remark(row):
            return bool(unnamed == 0 and not any(map(str.isdigit, top.cells[row])))
        return unnamed in (0, 1)
    return bool(top.is_wide[row] or (unnamed == 1 and not top.filled[row, 0]))


def _ask_about_comments(top: TopRows, names: int, log: Log) -> None:
    """Among several comments, one may have as many words as there are columns by chance."""
    comments = [row for row in range(top.first_plain) if top.is_comment(row)]
    if names not in comments or len(comments) == 1:
        return
    others = [row for row in comments if row != names and _may_be_names(top, row)]
    offered = [top.rows[row] for row in sorted([*others, names][-MOST_OFFERED:])]
    answers = {row: f"Row {row}" for row in offered} | {top.rows[comments[-1]] + 1: "There are no names"}
    rows = describe_rows(top.grid.cells.loc[offered])
    question = (
        f"Of the comments above the data, {rows}, could name the columns. Which row has the names, if any?"
    )
    log.ask(Ambiguity(question, "first_row", answers))


def _row_of_names(top: TopRows, first_row: int | None) -> int | None:
    def merit(row: int) -> tuple[int, ...]:
        labels = top.filled[row] & ~top.numeric
        is_data = (top.cells[top.first_plain :, labels] == top.cells[row, labels]).any()
        is_units = row != rows[0] and top.is_units(row) and top.names_in(row) <= top.names_in(rows[0]) + 1
        return not is_units, top.names_in(row), -top.numbers[row], not is_data, not top.is_remark(row)

    rows = [row for row in range(top.first_plain) if _may_be_names(top, row)]
    if first_row or not rows:
        return 0 if 0 in rows else None
    merits = {row: merit(row) for row in rows}
    best = max(reversed(rows), key=merits.__getitem__)
    if merits.get(best - 1) == merits[best] and top.touches_next(best - 1) and not top.is_remark(best):
        rivals = top.rows[best - 1 : best + 1]
        raise Ambiguity(
            f"The column names may be in {describe_rows(top.grid.cells.loc[rivals])}. Which row has them?",
            "first_row",
            {row: f"Row {row}" for row in rivals},
        )
    return best


def _explains_names(top: TopRows, row: int) -> bool:
    """A row of units or descriptions, as opposed to data whose numbers are missing or mistyped."""
    has_labels = top.filled[row, top.in_table & ~top.numeric].any()
    return not top.numbers[row] and (top.is_units(row) or top.words[row] > int(has_labels))


def _first_row_with_numbers(top: TopRows) -> int:
    """Without names, the data include the rows with gaps or stray words above the first plain row."""
    first = int(((top.numbers > 0) & (top.words == 0)).argmax())
    while first and top.touches_next(first - 1) and not top.cells[first - 1, 0].startswith("#"):
        has_only_gaps = top.is_wide[first - 1] and not top.words[first - 1]
        if not (top.numbers[first - 1] or has_only_gaps):
            break
        first -= 1
    return first


def _number_labels(top: TopRows, row: int) -> str | None:
    """Successive years beside a name are "years". Other numbers that could label columns are "doubtful"."""
    columns = top.numeric & top.filled[row]
    cells, below = top.cells[row, columns], top.cells[row + 1 :, columns]
    if not below.size or not all(re.fullmatch("[0-9]{1,4}", cell) for cell in cells):
        return None
    steps = set(np.diff(cells.astype(int)).tolist())
    if all(map(YEAR.fullmatch, cells)):
        if np.mean([bool(YEAR.fullmatch(cell)) for cell in below.ravel()]) > 0.5:
            return None
        return (
            "years" if steps in ({1}, {-1}, {5}, {10}) and (top.in_table & ~top.numeric).any() else "doubtful"
        )
    if len(cells) == 2:  # as pandas names the columns of an array
        return "doubtful" if list(cells) == ["0", "1"] and not any(map(str.isdigit, below[:, 0])) else None
    return "doubtful" if len(steps) == 1 and steps.pop() > 0 else None
