"""The steps from bytes to a table."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd

from gdviz import limits
from gdviz.core.arrays import Floats
from gdviz.data.columns import select_column
from gdviz.data.reader.body import Body, cut_body
from gdviz.data.reader.bounds import check_bytes, check_shape
from gdviz.data.reader.choices import Choices
from gdviz.data.reader.decimals import read_numbers
from gdviz.data.reader.delimited import read_delimited
from gdviz.data.reader.grid import Grid, describe_row
from gdviz.data.reader.header import find_start
from gdviz.data.reader.kinds import number_column, word_column
from gdviz.data.reader.totals import find_totals
from gdviz.data.reader.workbook import is_workbook, read_workbook
from gdviz.data.spelling import Spelling, to_floats
from gdviz.data.strays import StrayCells, is_mostly_numbers, may_hold_numbers
from gdviz.errors import InputError
from gdviz.text import counted, listed, quoted

FOOTNOTE_ROWS = 30


@dataclass(frozen=True)
class Reading:
    """What was understood of a file."""

    table: pd.DataFrame  # indexed by the file's row numbers
    notes: list[str]  # what was skipped or converted, in sentences
    strays: dict[str, str]  # for each column of numbers that has stray cells, a sentence naming them
    sheets: tuple[str, ...]
    sheet: str | None


def read_table(
    source: str | os.PathLike[str] | IO[bytes],
    *,
    sheet: str | int | None = None,
    separator: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    totals: bool | None = None,
    as_numbers: Collection[str] = (),
    as_categories: Collection[str] = (),
) -> pd.DataFrame:
    r"""Read a table from delimited text or an Excel workbook, as people really save them.

    The keywords are needed only where a file is ambiguous. `table.attrs["notes"]` lists what was
    skipped or converted.

    Args:
        source: A path, or a file opened in binary mode.
        sheet: The name of a sheet, or its position from 0.
        separator: ",", ";", "\t", "|", or " " for any run of spaces and tabs.
        header: Whether the table's first row holds the column names.
        decimal: "." or ",", for columns in which every number reads both ways, as 1,234 does.
        totals: Whether the last row holds totals. With False, no row is left out as a total.
        as_numbers: Columns in which a cell that is not a number counts as missing.
        as_categories: Columns that are categories, however they look.

    Raises:
        InputError: The file is ambiguous, too large or not a table; the message says what to do.
    """
    choices = Choices(sheet, separator, header, decimal, totals, as_numbers, as_categories)
    reading = read(_bytes_of(source), choices)
    table = reading.table.reset_index(drop=True)
    table.attrs["notes"] = [*reading.notes, *reading.strays.values()]
    return table


def read(data: bytes, choices: Choices) -> Reading:
    check_bytes("The file", len(data), limits.MAX_FILE_BYTES)
    notes: list[str] = []
    if is_workbook(data):
        grid = read_workbook(data, choices.sheet, notes)
    else:
        grid = read_delimited(data, choices.separator, notes)
    body = cut_body(grid, find_start(grid, choices.header), notes)
    cells = body.cells
    for name in [*choices.as_numbers, *choices.as_categories]:
        select_column(cells, name)

    numbers = _numeric_columns(grid, body, choices, notes)
    if (end := _end_of_numbers(cells, numbers, notes)) < len(cells):
        cells, numbers = cells.iloc[:end], {name: column[:end] for name, column in numbers.items()}
    if (totals := find_totals(cells, body.values, numbers, choices.totals)).any():
        _note_skipped("as totals", cells[totals], notes)
        cells, numbers = cells[~totals], {name: column[~totals] for name, column in numbers.items()}
    if cells.empty:
        raise InputError("The file has totals and no data. A fit needs rows of numbers.")
    check_shape(*cells.shape)

    table, strays = _typed_table(cells, body.values, numbers, choices, notes)
    return Reading(table, notes, strays, grid.sheets, grid.sheet)


def _bytes_of(source: str | os.PathLike[str] | IO[bytes]) -> bytes:
    """One byte past the limit is enough to refuse a file."""
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).expanduser().open("rb") as file:
                return _bytes_of(file)
        except OSError as error:
            raise InputError(f"The file {quoted(source)} cannot be opened: {error.strerror}.") from error
    data = source.read(limits.MAX_FILE_BYTES + 1) if hasattr(source, "read") else None
    if not isinstance(data, bytes):
        raise InputError("Give a path, or a file opened in binary mode, such as io.BytesIO(text.encode()).")
    return data


def _numeric_columns(grid: Grid, body: Body, choices: Choices, notes: list[str]) -> dict[str, Floats]:
    """The columns that are mostly numbers, with NaN in any other cell."""
    spellings, typed = {}, {}
    for name, place in body.places.items():
        if name in choices.as_categories:
            continue
        column = body.cells[name]
        if grid.typed is None:
            spelling = Spelling(column, body.plain.get(place))
        else:  # a workbook's true numbers say nothing of how its text is spelled
            is_typed = grid.typed[place].loc[column.index]
            typed[name], spelling = to_floats(column.where(is_typed)), Spelling(column.mask(is_typed))
        if name in choices.as_numbers or spelling.plain is not None:
            spellings[name] = spelling
        elif may_hold_numbers(column):
            is_number = spelling.is_number | ~np.isnan(typed.get(name, np.nan))
            if is_mostly_numbers(column, is_number):
                spellings[name] = spelling

    numbers = read_numbers(spellings, grid.separator, choices.decimal, notes)
    for name, spelling in spellings.items():
        if spelling.unit:
            notes.append(f"{quoted(name)} is in {quoted(spelling.unit)}; its numbers are used as written.")
        if name in typed:
            numbers[name] = np.where(np.isnan(typed[name]), numbers[name], typed[name])
    return numbers


def _end_of_numbers(cells: pd.DataFrame, numbers: dict[str, Floats], notes: list[str]) -> int:
    """Where the footnotes begin: rows at the bottom that hold no number and fill few cells."""
    end = len(cells)
    while numbers and end > max(len(cells) - FOOTNOTE_ROWS, 1):
        has_number = any(not np.isnan(column[end - 1]) for column in numbers.values())
        if has_number or cells.iloc[end - 1].count() == cells.shape[1] > 1:
            break
        end -= 1
    _note_skipped("below the data", cells.iloc[end:], notes)
    return end


def _note_skipped(why: str, rows: pd.DataFrame, notes: list[str]) -> None:
    if len(rows):
        described = [describe_row(row) for _, row in rows.iloc[:3].iterrows()]
        more = [f"{len(rows) - 3:,} more"] if len(rows) > 3 else []
        notes.append(f"Skipped {why}: {listed(described + more)}.")


def _typed_table(
    cells: pd.DataFrame,
    values: dict[str, pd.Series],
    numbers: dict[str, Floats],
    choices: Choices,
    notes: list[str],
) -> tuple[pd.DataFrame, dict[str, str]]:
    columns, strays = {}, {}
    for name in map(str, cells):
        column = cells[name]
        if name in choices.as_categories:
            levels = sorted(column.dropna().unique(), key=lambda level: (level.casefold(), level.swapcase()))
            columns[name] = column.astype(pd.CategoricalDtype(levels))
        elif name not in numbers:
            columns[name] = word_column(name, column, values[name], notes)
        else:
            columns[name] = number_column(numbers[name], cells.index)
            unread = np.isnan(numbers[name])
            words = column[unread].dropna() if unread.any() else column[:0]
            if len(words) and name in choices.as_numbers:
                notes.append(f"In {quoted(name)}, {counted(len(words), 'stray cell')} counted as missing.")
            elif len(words):
                columns[name], strays[name] = column, StrayCells(name, words).finding
    return pd.DataFrame(columns, copy=False), strays
