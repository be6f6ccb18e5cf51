import datetime
import io
import zipfile

import openpyxl
import pytest

import gdviz
from gdviz.data.reader import workbook as reader
from tests.data.files import columns, read, workbook

TABLE = [["x", "y"], [1.234, 4], [2.5, 6], [7, 9]]
FOUND = {"x": [1.234, 2.5, 7], "y": [4, 6, 9]}


def test_the_one_sheet_with_a_table_is_found():
    shifted = [["Survey"], [], *([None, *row] for row in [*TABLE, ["Total", 19]])]
    assert columns(workbook(Notes=[["Read me"], ["Version", 2]], Empty=[], Data=shifted)) == FOUND


def test_several_tables_need_a_choice():
    book = workbook(Old=[["a", "b"], [1, 2], [5, 3]], New=TABLE)
    for sheet in (None, "Newer", 2):
        with pytest.raises(gdviz.InputError, match="sheet='Old' or sheet='New'"):
            read(book, sheet=sheet)
    assert columns(book, sheet="New") == columns(book, sheet=1) == FOUND


def edited(content, edit):
    book, file = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    edit(book)
    book.save(file)
    return file.getvalue()


def test_a_hidden_sheet_needs_no_question():
    book = workbook(Lists=[["a", "b"], [1, 2], [5, 3]], Data=TABLE)
    book = edited(book, lambda book: setattr(book["Lists"], "sheet_state", "hidden"))
    assert columns(book) == FOUND and list(read(book, sheet="Lists")) == ["a", "b"]


def test_merged_cells_hold_in_each_of_their_rows():
    rows = [["Survey"], ["site", "dose", "y"], ["a", 1, 4], [None, None, 6], ["b", None, 9], ["Source: us"]]
    areas = ["A1:C1", "A3:A4", "B3:B5", "A6:C6"]
    book = edited(workbook(Data=rows), lambda book: [book["Data"].merge_cells(area) for area in areas])
    assert columns(book) == {"site": ["a", "a", "b"], "dose": [1, 1, 1], "y": [4, 6, 9]}


@pytest.mark.parametrize("cells", [[0.12, 0.15, "18%", 0.2], ["12%", "15%", 0.18, "20%"], [1, 2, "300 g", 4]])
def test_a_cell_on_another_scale_is_a_stray(cells):
    table = read(workbook(Data=[["x", "y"], *([cell, n * n] for n, cell in enumerate(cells))]))
    assert f"“{cells[2]}” (row 4)" in table.attrs["notes"][-1]


def test_formulas_with_no_stored_value_are_named():
    formulas = [["x", "y"], [1, "=A2*2"], [2, "=A3*2"]]
    with pytest.raises(gdviz.InputError, match="B2 holds a formula with no stored value"):
        read(workbook(Data=formulas))
    assert columns(workbook(Other=formulas, Data=[*TABLE, [None, "=SUM(B2:B4)"]]), sheet="Data") == FOUND


def test_true_numbers_are_never_respelled_and_prove_no_mark():
    book = workbook(Data=[["x", "y"], [1.234, "1.234"], ["2,5", "4,5"], [1 / 3, 1.125]])
    assert columns(book) == {"x": [1.234, 2.5, pytest.approx(1 / 3, 1e-15)], "y": [1234, 4.5, 1.125]}
    with pytest.raises(gdviz.InputError, match="decimal mark"):
        read(workbook(Data=[["x", "y"], [1.5, "1,234"], [2.5, "2,500"]]))


def test_dates_flags_errors_and_strays():
    day = datetime.date(2024, 1, 31)
    rows = [["day", "on", "x", "y"], [day, True, "#N/A", 1], [day, False, 2, "lost"], [day, True, 3, 4.5]]
    table = read(workbook(Data=rows))
    assert [dtype.kind for dtype in table.dtypes] == ["M", "b", "f", "O"]
    assert "“lost” (row 3)" in table.attrs["notes"][-1]


@pytest.mark.parametrize(
    ("cell", "says"), [("XFD1048576", "1,000 columns"), ("ZZ1048576", "10 million cells")]
)
def test_a_far_cell_is_refused_before_the_sheet_is_loaded(cell, says):
    with pytest.raises(gdviz.InputError, match=says):
        read(workbook(Data={"A1": 1, cell: 2}))


def test_the_unpacked_size_is_bounded(monkeypatch):
    monkeypatch.setattr(reader, "MAX_UNPACKED_BYTES", 1024**2)
    with pytest.raises(gdviz.InputError, match=r"unpacked workbook.*1 MB"):
        read(workbook(Data=[[f"{n}" + "x" * 30_000] for n in range(40)]))


def test_files_that_only_begin_like_a_workbook():
    other = io.BytesIO()
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("data.csv", "x,y")
    for content, says in [
        (other.getvalue(), "zip archive"),
        (workbook(Data=TABLE)[:900], "damaged"),
        (reader.OLD_EXCEL + bytes(600), "damaged"),
        (workbook(Data=[]), "empty"),
    ]:
        with pytest.raises(gdviz.InputError, match=says):
            read(content)
