"""ARFF, Stata and OpenDocument files, and the refusal of SPSS."""

import io
import random
import zipfile

import numpy as np
import pandas as pd
import pytest

import gdviz
from gdviz import limits
from tests.data.files import columns, read
from tests.data.test_fuzz import damaged

KILNS = """% Firings, 2021
@RELATION kilns

@attribute 'x' real
@attribute "glaze kind" {matt, 'grün, wet', 'it\\'s'}
  @ATTRIBUTE shelf {1,2,3}
@attribute note string
@attribute day date "yyyy-MM-dd"
@data
1.234,matt,1,fine,2021-01-31
% a comment, among the rows

2.5, 'grün, wet', 3, 'a b', 2021-02-01
?,'it\\'s',1,?,?
"""
PAIRS = "@relation r\n@attribute x numeric\n@attribute y numeric\n@attribute z numeric\n@data\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_arff(line_end):
    assert columns(KILNS.replace("\n", line_end)) == {
        "x": [1.234, 2.5, None],
        "glaze kind": ["matt", "grün, wet", "it's"],
        "shelf": ["1", "3", "1"],
        "note": ["fine", "a b", None],
        "day": [pd.Timestamp("2021-01-31"), pd.Timestamp("2021-02-01"), None],
    }


def test_declared_categories_can_be_overruled():
    assert columns(KILNS, as_numbers=["shelf"])["shelf"] == [1, 3, 1]


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (PAIRS + "1,2,3\n4,5,5,6\n", "more cells in row 7"),
        (PAIRS + "0,2,3,4\n1,5,5,6\n", "more cells in row 6"),
        (PAIRS + "1,2,3\n4,6\n7,8,2\n", "too few cells in row 7"),
        (PAIRS + "{0 1, 2 5}\n", "sparse"),
        (PAIRS, "no data"),
        (PAIRS.replace("@data", ""), "no line @data"),
        (PAIRS.replace("y numeric", "y") + "1,2,3\n", "@attribute lines"),
        ("@relation r\n" + "@attribute x real\n" * 1001 + "@data\n", "1,000 columns"),
    ],
    ids=lambda value: value[-15:],
)
def test_arff_refusals(content, says):
    with pytest.raises(gdviz.InputError, match=says):
        read(content)


def stata(table, **options):
    table.to_stata(file := io.BytesIO(), write_index=False, **options)
    return file.getvalue()


SURVEY = pd.DataFrame(
    {
        "x": np.array([0.1, 1.234, np.nan], "float32"),
        "y": [1 / 3, 1e-9, 2e22],
        "n": np.array([1, 2, 7], "int8"),
        "kind": pd.Categorical(["low", None, "high"]),
        "town": ["Köln", "", "Oslo"],
        "day": pd.to_datetime(["2020-01-31", None, "2021-06-01"]),
    }
)


@pytest.mark.parametrize("version", [114, 117, 118, 119])
def test_stata(version):
    assert columns(stata(SURVEY, version=version)) == {
        "x": [0.1, 1.234, None],
        "y": [1 / 3, 1e-9, 2e22],
        "n": [1, 2, 7],
        "kind": ["low", None, "high"],
        "town": ["Köln", None, "Oslo"],
        "day": [pd.Timestamp("2020-01-31"), None, pd.Timestamp("2021-06-01")],
    }


def test_a_labelled_code_among_stata_numbers_is_a_stray():
    ages = pd.DataFrame({"age": [31, 99, 45, 27], "y": [1, 2, 4, 3]})
    content = stata(ages, value_labels={"age": {99: "refused"}})
    assert "“refused” (row 2)" in read(content).attrs["notes"][-1]
    assert columns(content, as_numbers="age")["age"] == [31, None, 45, 27]


@pytest.mark.parametrize(
    ("limit", "value", "says"),
    [
        ("MAX_ROWS", 2, "2 rows"),
        ("MAX_COLUMNS", 5, "5 columns"),
        ("MAX_UNPACKED_BYTES", 9, "text in the file"),
    ],
)
def test_limits_on_stata(monkeypatch, limit, value, says):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(gdviz.InputError, match=says):
        read(stata(SURVEY))


def cell(value, more=""):
    if value is None:
        return f"<table:table-cell {more}/>"
    if isinstance(value, str):
        return (
            f'<table:table-cell office:value-type="string" {more}><text:p>{value}</text:p></table:table-cell>'
        )
    return f'<table:table-cell office:value-type="float" office:value="{value}" {more}/>'


def row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def ods(**sheets):
    tables = "".join(
        f'<table:table table:name="{name}">{rows}</table:table>' for name, rows in sheets.items()
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f"<office:document-content>{tables}</office:document-content>")
    return file.getvalue()


def across(times):
    return f'table:number-columns-repeated="{times}"'


SHEET = (
    row(cell("site"), cell("x"), cell("y"), cell(None, across(16_000)))
    + row(cell("a", 'table:number-rows-spanned="2"'), cell(1.234), cell(4))
    + row("<table:covered-table-cell/>", cell(6, across(2)))
    + row(cell("b"), cell(7), cell(9), times=2)
    + row(cell(None, across(16_000)), times=1_000_000)
)


def test_ods_with_merged_and_repeated_cells():
    assert columns(ods(Data=SHEET)) == {"site": list("aabb"), "x": [1.234, 6, 7, 7], "y": [4, 6, 9, 9]}
    with pytest.raises(gdviz.InputError, match="sheet='One' or sheet='Two'"):
        read(ods(One=SHEET, Two=SHEET))


@pytest.mark.parametrize(
    ("sheets", "says"),
    [
        ([row(cell(1, across(10**9)))], "1,000 columns"),
        ([row(cell(1, across(900)), times=10**6)], "10 million cells"),
        ([row(cell(None), times=10**9) + row(cell(1))], "10 million cells"),
        ([row(cell(1, across(6)), times=10**6)] * 2, "10 million cells"),
        ([row(cell("w" * 1000), times=10**6)], "400 MB"),
        ([row(cell('<text:s text:c="2000000000"/>'))], "400 MB"),
        (["<table:table-row"], "damaged"),
    ],
)
def test_a_small_ods_file_cannot_unfold_without_bound(sheets, says):
    with pytest.raises(gdviz.InputError, match=says):
        read(ods(**{f"s{place}": rows for place, rows in enumerate(sheets)}))


@pytest.mark.parametrize(
    "start",
    [b"$FL2@(#) IBM SPSS STATISTICS", b"$FL3@(#) SPSS DATA FILE", b"\xc1" * 40 + b"ASCII SPSS PORT FILE"],
)
def test_spss_is_named(start):
    with pytest.raises(gdviz.InputError, match=r"SPSS file.*CSV"):
        read(start + bytes(range(256)))


@pytest.mark.parametrize("kind", ["arff", "old stata", "stata", "ods"])
def test_a_damaged_file_gives_a_table_or_a_sentence(kind):
    rng = random.Random(0)
    whole = {"arff": KILNS.encode(), "old stata": stata(SURVEY), "stata": stata(SURVEY, version=118)}
    for _ in range(25):
        if kind == "ods":
            content = ods(Data=damaged(rng, SHEET.encode()).decode(errors="replace"))
        else:
            content = damaged(rng, whole[kind])
        try:
            assert read(content).size
        except gdviz.InputError as error:
            assert str(error).endswith((".", "?"))
