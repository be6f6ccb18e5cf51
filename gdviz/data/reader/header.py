"""Where the table starts: past titles, column names and units, to the first row of data."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gdviz.data.reader.choices import Ambiguity
from gdviz.data.reader.grid import MISSING, TOP_ROWS, Grid, describe_row
from gdviz.data.spelling import CURRENCY, NUMBER
from gdviz.errors import InputError

UNITS = re.compile(
    rf"[(\[].*[)\]]|in .+|1000.*|\W+|°.|{CURRENCY}|\S+/\S+"
    r"|[kcmµ]?m[²³23]?|[kmµ]?g|m?[sLl]|(?i:lbs?|min|years|days)"
)
BEFORE_NAMES = ("#", "Data:")  # what NumPy and NIST put in front of space-separated column names


@dataclass(frozen=True)
class Start:
    """Row numbers in the file."""

    header: int | None
    data: int


class Top:
    """The first rows that are not empty, and which of their cells are numbers. Rows count from 0 here."""

    def __init__(self, grid: Grid) -> None:
        shape = grid.cells.iloc[:TOP_ROWS].shape
        flat = pd.Series(grid.cells.iloc[:TOP_ROWS].to_numpy().ravel(), dtype="str").str.strip()
        keep = np.flatnonzero((flat != "").to_numpy().reshape(shape).any(axis=1))
        if not len(keep):
            raise InputError(f"There is no table: the file is empty, or its first {TOP_ROWS} rows are.")
        self.rows = [int(row) for row in grid.cells.index[:TOP_ROWS][keep]]
        self.cells, self.filled, self.is_number, is_missing = (
            each.to_numpy().reshape(shape)[keep]
            for each in (flat, flat != "", flat.str.fullmatch(NUMBER), flat.isin(MISSING))
        )

        # The lower rows that hold a number show what the table's columns are like.
        with_numbers = np.flatnonzero(self.is_number.any(axis=1))
        body = with_numbers[len(with_numbers) // 3 :]
        # Above bare numbers, "2019 sales" and "25%" are words.
        has_unit = flat.str.contains("[A-Za-z%]$").to_numpy().reshape(shape)[keep]
        self.is_number = self.is_number & ~(has_unit & ~has_unit[body].any(axis=0))
        is_word = ~self.is_number & ~is_missing
        self.numeric = self.is_number[body].sum(axis=0) >= np.maximum(is_word[body].sum(axis=0), 1)
        self.in_table = self.filled[body].sum(axis=0) > len(body) / 3
        if grid.separator == " ":  # no cell can be blank, so a sparse column is the tail of some sentences
            self.numeric &= self.in_table
        self.numbers = self.is_number[:, self.numeric].sum(axis=1)
        self.words = is_word[:, self.numeric].sum(axis=1)
        self.is_wide = self.filled[:, self.in_table].sum(axis=1) > self.in_table.sum() / 2

    def names_in(self, row: int) -> int:
        return len(set(self.cells[row, self.in_table]) - {""})

    def reads_as_units(self, row: int) -> bool:
        cells = [cell for cell in self.cells[row] if cell and cell not in MISSING]
        return sum(bool(UNITS.fullmatch(cell)) for cell in cells) > len(cells) / 2

    def explains_names(self, row: int) -> bool:
        """A row of units or descriptions, as opposed to data whose numbers are missing or mistyped."""
        text_columns = self.in_table & ~self.numeric
        leaves_text_blank = not self.filled[row, text_columns].any()
        return self.reads_as_units(row) or self.words[row] > (0 if leaves_text_blank else 1)


def find_start(grid: Grid, header: bool | None) -> Start:
    top = Top(grid)
    if not top.numeric.any():
        if len(top.rows) == 1:
            raise InputError("The file has one row and no data under it. A fit needs rows of numbers.")
        return _without_numbers(top, header)

    first = _first_row_with_numbers(top)
    names = _row_of_names(top, first, grid)
    if names is not None and header is False:
        return Start(None, top.rows[names])
    if names is not None:
        only_groups = top.names_in(names) < top.numeric.sum()
        if not (only_groups and _may_be_names(top, first)):
            data = next((row for row in range(names + 1, first) if not top.explains_names(row)), first)
            return Start(top.rows[names], top.rows[data])

    if header is None:
        header = bool(top.words[first] > top.numbers[first])
        if not header and (top.words[first] or _may_be_names(top, first)):
            row = describe_row(grid.cells.loc[top.rows[first]])  # type: ignore[arg-type]
            raise Ambiguity(f"The table starts with {row}. Is that column names or data?", "header")
    return Start(top.rows[first], top.rows[first] + 1) if header else Start(None, top.rows[first])


def _without_numbers(top: Top, header: bool | None) -> Start:
    widest = top.rows[int(top.filled.sum(axis=1).argmax())]
    return Start(None, widest) if header is False else Start(widest, widest + 1)


def _first_row_with_numbers(top: Top) -> int:
    """From the first row that is plainly data, go up past rows with gaps or stray words."""
    is_plain = top.is_wide & (top.words == 0) & (top.numbers > top.numeric.sum() / 2)
    first = int((is_plain if is_plain.any() else top.numbers > 0).argmax())
    for row in range(first - 1, -1, -1):
        is_title = top.words[row] and not top.is_wide[row]
        is_wordy = top.is_wide[row] and top.words[row] > top.numbers[row]
        if is_wordy and (top.words[row] == top.numeric.sum() > 1 or not _has_names_above(top, row)):
            break
        if top.numbers[row] and (not is_title or _has_names_above(top, row)):
            first = row
    return first


def _has_names_above(top: Top, row: int) -> bool:
    is_names = (top.words[:row] >= top.numeric.sum() - 1) & (top.numbers[:row] == 0) & (top.words[:row] > 0)
    return any(
        top.names_in(int(above)) >= max(top.in_table.sum() - 1, 2) for above in np.flatnonzero(is_names)
    )


def _row_of_names(top: Top, first: int, grid: Grid) -> int | None:
    """Of the rows above the data, the one with the most different names."""

    def may_name_columns(row: int) -> bool:
        if grid.separator == " ":  # a title falls apart into words too, but seldom into as many
            width = grid.widths.get(top.rows[row], 0) - (top.cells[row, 0] in BEFORE_NAMES)
            return bool(top.words[row]) and 0 <= top.in_table.sum() - width <= 1
        has_blank_corner = top.names_in(row) == top.in_table.sum() - 1 and not top.filled[row, 0]
        return bool(top.words[row] and (top.is_wide[row] or has_blank_corner))

    def merit(row: int) -> tuple[bool, int, bool]:
        is_units = top.reads_as_units(row) and top.names_in(row) <= most
        is_data = (top.cells[first:] == top.cells[row])[:, top.filled[row] & ~top.numeric].any()
        is_comment = top.cells[row, 0].startswith("# ") and grid.separator != " "
        return not is_units, top.names_in(row), not (is_data or is_comment)

    rows = list(filter(may_name_columns, range(first)))
    if not rows:
        return None
    most = max(map(top.names_in, rows[:-1]), default=0)
    best = max(reversed(rows), key=merit)
    # Of two equal rows that touch, the first has the names. But over two columns of numbers it is a title.
    while best - 1 in rows and merit(best - 1) == merit(best) and top.rows[best - 1] == top.rows[best] - 1:
        if top.names_in(best) == 2 == top.numeric.sum():
            break
        best -= 1
    return best


def _may_be_names(top: Top, row: int) -> bool:
    """Numbers that could label columns: years above other values, or a count such as 0, 1, 2."""
    cells = top.cells[row, top.numeric & top.is_number[row]]
    if not len(cells) or not all(re.fullmatch("[0-9]{1,4}", cell) for cell in cells):
        return False
    labels = cells.astype(int)
    below = top.cells[row + 1 :, top.numeric & top.is_number[row]]
    if ((labels >= 1800) & (labels <= 2100)).all():
        others = pd.Series(below.ravel(), dtype="str")
        return bool(others[~others.isin(MISSING)].str.fullmatch(r"(?:1[89]|20)\d\d").mean() < 0.9)
    steps = set(np.diff(labels).tolist())
    if len(labels) == 2:
        return labels.tolist() == [0, 1] and not any(cell.isdigit() for cell in below[:, 0])
    return len(steps) == 1 and steps.pop() > 0
