"""Stata's .dta files."""

import io
import re
import warnings

import pandas as pd

from gdviz import limits
from gdviz.data.columns import TEXT, is_numeric
from gdviz.data.reader.bounds import check_bytes, check_shape
from gdviz.data.reader.grid import Grid, Log, numbered
from gdviz.errors import InputError

# Up to Stata 12, a file began with its version, its order of bytes and the number 1.
SIGNATURE = re.compile(rb"<stata_dta>|[\x66-\x73][\x00-\x02]\x01\x00")


def is_stata(data: bytes) -> bool:
    return bool(SIGNATURE.match(data))


def read_stata(data: bytes, log: Log) -> Grid:
    """The names are row 0, so that the other rows have Stata's own numbers."""
    table = _load(data)
    # A long label is stored once, however many rows have it.
    size = sum(_characters(column) for _, column in table.items())
    check_bytes("The text in the file", size, limits.MAX_UNPACKED_BYTES)
    cells, typed = {}, {}
    for place, (name, column) in enumerate(table.items()):
        cells[place] = pd.concat([pd.Series([str(name)], dtype=TEXT), _as_text(column)])
        typed[place] = pd.concat([pd.Series([False]), column.notna() & is_numeric(column)])
    log.notes.append("Read as a Stata file.")
    return Grid(numbered(pd.DataFrame(cells), 0), typed=numbered(pd.DataFrame(typed), 0), names_row=0)


def _load(data: bytes) -> pd.DataFrame:
    try:
        with warnings.catch_warnings(action="ignore"), pd.read_stata(io.BytesIO(data), iterator=True) as file:
            columns = len(file.variable_labels())
            check_shape(0, columns)
            most_rows = min(limits.MAX_ROWS, limits.MAX_CELLS // columns)
            table: pd.DataFrame = file.read(most_rows + 1)  # type: ignore[attr-defined]
    except InputError:
        raise
    except Exception as error:  # pandas raises errors of many kinds
        raise InputError(
            "The Stata file is empty or damaged, or gives two values one label. Export it as CSV."
        ) from error
    check_shape(*table.shape)
    return table.set_axis(pd.RangeIndex(1, len(table) + 1))


def _characters(column: pd.Series) -> int:
    if column.dtype.kind != "O":
        return 0
    return sum(len(str(value)) * uses for value, uses in column.value_counts().items())


def _as_text(column: pd.Series) -> pd.Series:
    """Arrow writes a number with the fewest digits that give it back, so a 4-byte 0.1 stays 0.1."""
    if is_numeric(column):
        numbers = column.astype(pd.api.types.pandas_dtype(f"{column.dtype}[pyarrow]"))
        return numbers.astype(pd.api.types.pandas_dtype("large_string[pyarrow]")).astype(TEXT).fillna("")
    return column.astype(str).astype(TEXT).mask(column.isna(), "")
