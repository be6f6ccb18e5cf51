"""Workbooks: .xlsx, .xlsm, .xls and .ods."""

import io
import re
import zipfile
import zlib
from typing import IO, Any
from xml.etree import ElementTree
from xml.parsers.expat import ExpatError

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from gdviz.data.columns import TEXT
from gdviz.data.reader.bounds import check_bytes, check_extent
from gdviz.data.reader.choices import Ambiguity, Choices
from gdviz.data.reader.grid import Grid, Log, numbered
from gdviz.data.reader.open_document import Area, merged_areas
from gdviz.data.reader.separator import is_number
from gdviz.errors import InputError
from gdviz.limits import MAX_UNPACKED_BYTES, TOP_ROWS
from gdviz.text import listed, quoted

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# The address of a cell that has content. A cell that is only formatted closes its own tag.
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
# A formula that a program wrote and no spreadsheet has worked out.
BARE_FORMULA = re.compile(
    rb'<c r="([A-Z]+)(\d{1,7})"(?![^<>]*t="str")[^<>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)
CHUNK_BYTES = 4 * 1024**2
DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    ElementTree.ParseError,
    ExpatError,
    EOFError,
    RuntimeError,
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def read_workbook(data: bytes, choices: Choices, log: Log) -> Grid:
    try:
        ods_areas = _check_archive(data) if data.startswith(ZIP) else None
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            sheets = tuple(each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet)
            name = _choose_sheet(book, sheets, choices.sheet)
            values = _values(book, name, ods_areas)
        typed = pd.DataFrame(values).map(lambda value: type(value) in (int, float)).astype(bool)
        if data.startswith(ZIP) and ods_areas is None:
            _check_formulas(data, name, typed, log)
    except InputError:
        raise
    except (*DAMAGE, OverflowError, LookupError, ValueError) as error:
        raise InputError(
            "The workbook is damaged or has a password. Save it again without one, or as CSV."
        ) from error
    log.notes.append(f"Read the sheet {quoted(name)}.")
    cells = numbered(pd.DataFrame(values).map(_as_text).astype(TEXT)).loc[choices.first_row or 1 :]
    return Grid(cells, typed=numbered(typed), sheets=sheets, sheet=name)


def _as_text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _values(book: CalamineWorkbook, name: str, ods_areas: dict[str, list[Area]] | None) -> Any:
    """A merged cell's value holds in each of its rows. A number holds in each column too, unlike a title."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=ods_areas is None)
    values = np.array(sheet.to_python(skip_empty_area=False) or [[""]], dtype=object)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges if ods_areas is None else ods_areas[name]:
        if top < len(values) and left < values.shape[1]:
            last = right if isinstance(values[top, left], float) else left
            values[top : bottom + 1, left : last + 1] = values[top, left]
    return values


def _choose_sheet(book: CalamineWorkbook, sheets: tuple[str, ...], wanted: str | int | None) -> str:
    if not sheets:
        raise InputError("The workbook has no sheet of cells.")
    if isinstance(wanted, int) and 0 <= wanted < len(sheets):
        return sheets[wanted]
    if wanted in sheets:
        return str(wanted)
    answers = {name: name for name in sheets}
    if wanted is not None:
        raise Ambiguity(f"The workbook has no sheet {quoted(wanted)}. Which one is meant?", "sheet", answers)
    hidden = {each.name for each in book.sheets_metadata if each.visible != SheetVisibleEnum.Visible}
    visible = [name for name in sheets if name not in hidden] or list(sheets)
    tables = [name for name in visible if len(visible) == 1 or _holds_table(book, name)]
    if len(tables) > 1:
        names = listed(list(map(quoted, tables)))
        raise Ambiguity(f"The sheets {names} each hold a table. Which one is meant?", "sheet", answers)
    return (tables or visible)[0]


def _holds_table(book: CalamineWorkbook, name: str) -> bool:
    """Two rows that have a number and one more cell."""
    rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=TOP_ROWS)
    return sum(len(row) - row.count("") > 1 and any(is_number(str(cell)) for cell in row) for row in rows) > 1


def _check_formulas(data: bytes, name: str, typed: pd.DataFrame, log: Log) -> None:
    """Among the data, formulas with no value would pass for missing cells."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sheet = [each for each in _elements(archive, "xl/workbook.xml") if each.get("name") == name]
        [link] = [value for each in sheet for key, value in each.items() if key.endswith("}id")]
        parts = {
            each.get("Id"): each.get("Target") for each in _elements(archive, "xl/_rels/workbook.xml.rels")
        }
        formulas = BARE_FORMULA.findall(archive.read("xl/" + str(parts[link]).removeprefix("/xl/")))
    if formulas:
        finding = f"Cell {b''.join(formulas[0]).decode()} holds a formula with no stored value."
        rows_with_numbers = set(typed.index[typed.any(axis=1)] + 1)
        if not rows_with_numbers or any(int(row) in rows_with_numbers for _, row in formulas):
            raise InputError(f"{finding} Open the workbook in Excel or LibreOffice, and save it again.")
        log.notes.append(f"{finding} Such cells count as empty.")


def _elements(archive: zipfile.ZipFile, part: str) -> list[ElementTree.Element]:
    return list(ElementTree.fromstring(archive.read(part)).iter())


def _check_archive(data: bytes) -> dict[str, list[Area]] | None:
    """A small file can unpack to gigabytes, and one far cell makes a sheet of billions of empty ones.

    For an .ods file, the same pass finds the merged cells.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts, names = archive.infolist(), archive.namelist()
        check_bytes("The unpacked workbook", sum(part.file_size for part in parts), MAX_UNPACKED_BYTES)
        is_excel = "xl/workbook.xml" in names
        if is_excel == ("content.xml" in names):
            raise InputError(
                "This is a zip archive, but not an .xlsx or .ods workbook. Save the table as .xlsx or CSV."
            )
        if not is_excel:
            with archive.open("content.xml") as file:
                return merged_areas(file)
        for part in parts:
            if "calcChain" not in part.filename:  # a list of formulas, which is never read
                with archive.open(part) as file:
                    _check_extent(file)
    return None


def _check_extent(file: IO[bytes]) -> None:
    rows, columns, overlap = 0, 0, b""
    while chunk := file.read(CHUNK_BYTES):
        if found := FILLED_CELL.findall(overlap + chunk):
            letters, numbers = map(set, zip(*found, strict=True))
            columns = max(columns, *map(_column_number, letters))
            rows = max(rows, *(int(number[:12]) for number in numbers))
        overlap = chunk[-1000:]
        check_extent(rows, columns)


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters.upper()[:5][::-1]))
