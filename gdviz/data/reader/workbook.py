"""Excel workbooks: .xlsx, .xlsm and .xls."""

import io
import re
import zipfile
import zlib
from typing import IO

import pandas as pd

from gdviz.data.reader.bounds import check_bytes, check_shape
from gdviz.data.reader.choices import Ambiguity
from gdviz.data.reader.grid import TOP_ROWS, Grid, numbered
from gdviz.data.spelling import NUMBER
from gdviz.errors import InputError
from gdviz.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES
from gdviz.text import count, listed, quoted

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# The address of a cell that has content. A cell that is only formatted closes its own tag.
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Za-z]+)(\d+)["'][^>]*(?<!/)>""")
CHUNK_BYTES = 4 * 1024**2


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def read_workbook(data: bytes, sheet: str | int | None, notes: list[str]) -> Grid:
    from python_calamine import CalamineError

    try:
        if data.startswith(ZIP):
            _check_archive(data)
        with pd.ExcelFile(io.BytesIO(data), engine="calamine") as book:
            sheets = tuple(map(str, book.sheet_names))
            name = _choose_sheet(book, sheets, sheet)
            values = _values(book, name)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OverflowError) as error:
        raise InputError(
            "The workbook is damaged or has a password. Save it again without one, or as CSV."
        ) from error
    notes.append(f"Read the sheet {quoted(name)}.")
    cells = values.astype("str").fillna("")
    typed = values.ne(cells.astype(object)) & cells.apply(lambda column: column.str.fullmatch(r"[-+.e\d]+"))
    return Grid(cells, typed=typed, sheets=sheets, sheet=name)


def _values(book: pd.ExcelFile, name: str, rows: int | None = None) -> pd.DataFrame:
    return numbered(pd.read_excel(book, name, header=None, dtype=object, na_filter=False, nrows=rows))


def _choose_sheet(book: pd.ExcelFile, sheets: tuple[str, ...], wanted: str | int | None) -> str:
    if not sheets:
        raise InputError("The workbook has no sheet of cells.")
    if isinstance(wanted, int) and 0 <= wanted < len(sheets):
        return sheets[wanted]
    if wanted in sheets:
        return str(wanted)
    if wanted is not None:
        raise Ambiguity(f"The workbook has no sheet {quoted(wanted)}. Which one is meant?", "sheet", sheets)
    tables = [name for name in sheets if len(sheets) == 1 or _holds_table(_values(book, name, TOP_ROWS))]
    if len(tables) > 1:
        names = listed(list(map(quoted, tables)))
        raise Ambiguity(f"The sheets {names} each hold a table. Which one is meant?", "sheet", sheets)
    return (tables or sheets)[0]


def _holds_table(values: pd.DataFrame) -> bool:
    if values.empty:
        return False
    cells = values.astype("str")
    has_number = cells.apply(lambda column: column.str.fullmatch(NUMBER)).any(axis=1)
    return bool((has_number & (cells.ne("").sum(axis=1) > 1)).sum() > 1)


def _check_archive(data: bytes) -> None:
    """A small file can unpack to gigabytes, and one far cell makes a sheet of billions of empty ones."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError(
                "This is a zip archive, but not an .xlsx workbook. Save the table as .xlsx or CSV."
            )
        parts = archive.infolist()
        check_bytes("The unpacked workbook", sum(part.file_size for part in parts), MAX_UNPACKED_BYTES)
        for part in parts:
            if "calcChain" not in part.filename:  # a list of formulas, which is never read
                with archive.open(part) as file:
                    _check_extent(file)


def _check_extent(file: IO[bytes]) -> None:
    rows, columns, overlap = 0, 0, b""
    while chunk := file.read(CHUNK_BYTES):
        if found := FILLED_CELL.findall(overlap + chunk):
            letters, numbers = map(set, zip(*found, strict=True))
            columns = max(columns, *map(_column_number, letters))
            rows = max(rows, *(int(number[:12]) for number in numbers))
        overlap = chunk[-1000:]
        check_shape(0, columns)
        if rows * columns > MAX_SHEET_CELLS:
            raise InputError(
                f"A sheet reaches row {rows:,} and column {columns:,}, past the limit of "
                f"{count(MAX_SHEET_CELLS)} cells. Delete the far cells, or save the table as CSV."
            )


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters.upper()[:5][::-1]))
