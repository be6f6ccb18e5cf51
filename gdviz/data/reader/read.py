"""The steps from bytes to a table."""

import os
from collections.abc import Collection
from dataclasses import dataclass, replace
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
from gdviz.data.reader.formats import read_grid
from gdviz.data.reader.grid import Grid, Log
from gdviz.data.reader.header import find_start
from gdviz.data.reader.kinds import typed_table
from gdviz.data.reader.numbers import numeric_columns
from gdviz.data.reader.repeats import without_repeated_names
from gdviz.data.reader.short_rows import rows_to_skip
from gdviz.data.reader.totals import find_totals
from gdviz.errors import InputError
from gdviz.text import quoted


@dataclass(frozen=True)
class ParsedFile:
    table: pd.DataFrame  # indexed by the file's row numbers
    log: Log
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
    as_dates: Collection[str] = (),
    keep_na: bool = False,
    first_row: int | None = None,
    day_first: bool | None = None,
    short_rows: str | None = None,
) -> pd.DataFrame:
    r"""Read a table from delimited text, a workbook, ARFF or Stata, as people really save them.

    The keywords are needed only where a file is ambiguous. `table.attrs["notes"]` lists what was
    skipped or converted.

    Args:
        source: A path, or a file opened in binary mode.
        sheet: The name of a sheet, or its position from 0.
        separator: ",", ";", "\t", "|", " " for any run of spaces and tabs, or "\n" for one column.
        header: Whether the table's first row holds the column names.
        decimal: "." or ",", for columns in which every number reads both ways, as 1,234 does.
        totals: Whether the last rows sum up the others. With False, no row is left out as a total.
        as_numbers: Columns in which a cell that is not a number counts as missing.
        as_categories: Columns that are categories, however they look.
        as_dates: Columns in which a cell that is not a date counts as missing.
        keep_na: Whether "NA" and its like are categories in a column of text, and not missing.
        first_row: The row of the file, from 1, at which the table starts.
        day_first: Whether 01/02/2020 is in February. Without it, a column in which every date reads both
            ways stays text, and a model that uses it is refused.
        short_rows: For rows with too few cells: "skip" leaves them out, and "pad" says that it is their
            last cells that are missing.

    Raises:
        InputError: The file is ambiguous, too large or not a table; the message says what to do.
    """
    choices = Choices(
        sheet=sheet,
        separator=separator,
        header=header,
        decimal=decimal,
        totals=totals,
        as_numbers=as_numbers,
        as_categories=as_categories,
        as_dates=as_dates,
        keep_na=keep_na,
        first_row=first_row,
        day_first=day_first,
        short_rows=short_rows,
    )
    parsed = parse_file(bytes_of(source), choices)
    check_typed_columns(parsed.table, choices)
    table = parsed.table.reset_index(drop=True)
    table.attrs["notes"] = [*parsed.log.notes, *parsed.strays.values()]
    return table


def parse_file(data: bytes, choices: Choices, can_ask: bool = True) -> ParsedFile:
    """Without `can_ask`, dates in doubt are categories, and the log lists the questions not asked."""
    check_bytes("The file", len(data), limits.MAX_FILE_BYTES)
    log = Log(can_ask=can_ask)
    grid = read_grid(data, choices, log)
    start = find_start(grid, choices, log)
    grid = without_repeated_names(grid, start, log)
    body = cut_body(grid, start, log)
    cells = body.cells
    choices = _with_declared_categories(choices, grid, body)

    numbers = numeric_columns(grid, body, choices, log.notes)
    if grid.names_row is None and (end := _start_of_footnotes(cells, numbers)) < len(cells):
        log.skip("below the data", cells.iloc[end:])
        cells, numbers = cells.iloc[:end], {name: column[:end] for name, column in numbers.items()}
    if (totals := find_totals(cells, body.values, numbers, choices.totals)).any():
        log.skip("as totals", cells[totals])
        cells, numbers = cells[~totals], {name: column[~totals] for name, column in numbers.items()}
    if cells.empty:
        raise InputError("The file has totals and no data. A fit needs rows of numbers.")
    if (
        short := rows_to_skip(grid, cells, max(body.places.values()), numbers, choices.short_rows, log)
    ).any():
        log.skip("as too short", cells[short])
        cells, numbers = cells[~short], {name: column[~short] for name, column in numbers.items()}
    if cells.empty:
        raise InputError("Every row has too few cells. Give each row a cell for each column.")
    check_shape(*cells.shape)

    table, strays = typed_table(body, cells, numbers, choices, log)
    return ParsedFile(table, log, strays, grid.sheets, grid.sheet)


def check_typed_columns(table: pd.DataFrame, choices: Choices) -> None:
    """`parse_file` passes over a type for a column that is not there. In a program, that is a mistake."""
    for name in [*choices.as_numbers, *choices.as_categories, *choices.as_dates]:
        select_column(table, name)


def bytes_of(source: str | os.PathLike[str] | IO[bytes]) -> bytes:
    """One byte past the limit is enough to refuse a file."""
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).expanduser().open("rb") as file:
                return bytes_of(file)
        except OSError as error:
            raise InputError(f"The file {quoted(source)} cannot be opened: {error.strerror}.") from error
    data = source.read(limits.MAX_FILE_BYTES + 1) if hasattr(source, "read") else None
    if not isinstance(data, bytes):
        raise InputError("Give a path, or a file opened in binary mode, such as io.BytesIO(text.encode()).")
    return data


def _with_declared_categories(choices: Choices, grid: Grid, body: Body) -> Choices:
    declared = {name for name, place in body.places.items() if place in grid.categories}
    return replace(
        choices, as_categories={*choices.as_categories, *declared - {*choices.as_numbers, *choices.as_dates}}
    )


def _start_of_footnotes(cells: pd.DataFrame, numbers: dict[str, Floats]) -> int:
    """Footnotes are the rows at the bottom with no number. Beside labels, a full row is data with gaps."""
    if not numbers or any(not np.isnan(column[-1]) for column in numbers.values()):
        return len(cells)
    is_data = ~np.all([np.isnan(column) for column in numbers.values()], axis=0)
    if cells.shape[1] > len(numbers):
        is_data |= cells.notna().all(axis=1).to_numpy()
    return len(cells) - int(is_data[::-1].argmax())
