"""Numbers as people write them, and the cells that are not numbers."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import gdviz
from tests.data.files import columns, read


def beside_a_count(*cells):
    return "x\tn\n" + "".join(f"{cell}\t{n % 2}\n" for n, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "12", "1,000"], [1234.5, 12, 1000]),
        (["1.234,5", "12", "1.000"], [1234.5, 12, 1000]),
        (["1.234.567", "-1.500"], [1234567, -1500]),
        (["1\u00a0234,5", "2 000"], [1234.5, 2000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["0,123", "1,234"], [0.123, 1.234]),
        (["$1,200", "-$5", "$-6", "($7)", "8"], [1200, -5, -6, -7, 8]),
        (["1,5 €", "−2 €", "3- €"], [1.5, -2, -3]),
        (["12%", "7.5 %", "0"], [12, 7.5, 0]),
        (["70 kg", "81.5kg", "64"], [70, 81.5, 64]),
        (["1 year", "2 years", "30 years"], [1, 2, 30]),
        (["$50K", "$7.5K"], [50, 7.5]),
        (["12 m2", "15 m2"], [12, 15]),
        (["1,5E+03", "2e-1", ",5"], [1500, 0.2, 0.5]),
        (["１２．５", "－３", "4"], [12.5, -3, 4]),
        (["1", ":", "***", "..", ":", "2"], [1, None, None, None, None, 2]),
        (["1", "NA", "?", "", "#DIV/0!", "inf"], [1, None, None, None, None, np.inf]),
    ],
)
def test_spellings(cells, numbers):
    assert columns(beside_a_count(*cells))["x"] == numbers


@pytest.mark.parametrize(
    "cells",
    [
        ["Q1", "Q2"],
        ["1st", "3rd", "3rd"],
        ["10-19", "20-29"],
        ["01/02/2024", "03/02/2024"],
        ["None", "-"],
        ["3G", "4G", "5G"],
        ["1Bed", "1Bed", "2Bed", "Loft"],
        ["*", "***"],
        ["4K", "8K"],
    ],
)
def test_text_stays_text(cells):
    assert columns(beside_a_count(*cells))["x"] == cells


def test_the_user_has_the_last_word_on_a_column():
    content = "net,region,day,y\n3G,NA,2024-01-31,1\n4G,EU,soon,2\n5G,,2024-03-01,4\n"
    assert columns(content)["region"] == [None, "EU", None]
    found = columns(content, as_numbers="net", as_dates="day", keep_na=True)
    assert (found["net"], found["region"]) == ([3, 4, 5], ["NA", "EU", None])
    assert found["day"] == [pd.Timestamp("2024-01-31"), None, pd.Timestamp("2024-03-01")]
    with pytest.raises(gdviz.InputError, match="no dates"):
        read(content, as_dates="region")


@pytest.mark.parametrize("spelling", ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y"])
def test_dates_that_read_one_way(spelling):
    days = pd.to_datetime(["2024-02-01", "2024-01-31"])
    assert columns(beside_a_count(*days.strftime(spelling)))["x"] == list(days)


def test_flags_dates_and_accents():
    table = read("on,day,town,y\nTRUE,2024-01-31,Köln,1\nfalse,2024-02-01,Ko\u0308ln,2\n,,KÖLN,4\n")
    assert [table[name].dtype.kind for name in ("on", "day")] == ["b", "M"]
    assert table["town"].nunique() == 2 and "“Köln” and “KÖLN”" in table.attrs["notes"][-1]


@pytest.mark.parametrize(
    ("content", "point", "comma"),
    [
        ("x;y\n1.234;4\n2.500;6\n", 1.234, 1234),
        ("x\ty\n1,234\t4\n950\t6\n", 1234, 1.234),
        ('x,y\n"1,234",4\n"2,500",6\n', 1234, 1.234),
        ('x,y\n1.234,"4,5"\n2.500,6\n', 1.234, 1234),
    ],
)
def test_a_mark_that_reads_both_ways_is_asked_about(content, point, comma):
    with pytest.raises(gdviz.InputError, match=r"“x”.*“1.234”.*decimal='\.' or decimal=','"):
        read(content)
    assert [read(content, decimal=mark)["x"][0] for mark in ".,"] == [point, comma]


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("x,y\n1.234,4\n2.500,6\n", 1.234),
        ("x y\n1.234 4\n2.500 6\n", 1.234),
        ("x;y\n1.234;4,5\n2.500;6\n", 1234),
        ("x;y\n1,234;4,5\n2,500;6\n", 1.234),
        ('x,y\n"1,234",4.5\n"2,500",6\n', 1234),
        ("x;y\n" + "1,234;4\n" * 5000 + "2,5;6\n", 1.234),
    ],
    ids=range(6),
)
def test_evidence_elsewhere_settles_the_mark(content, first):
    assert read(content)["x"][0] == first


@pytest.mark.parametrize(
    ("cells", "stray"),
    [
        (["1", "2", "about 3", "4"], "about 3"),
        (["1 kg", "2 kg", "300 g", "4 kg"], "300 g"),
        (["100", "200", "3k", "400"], "3k"),
        (["10%", "20%", "0.3", "40%"], "0.3"),
        (["$1", "$2", "€3", "$4"], "€3"),
        (["1,5", "2,5", "3.5", "4"], "3.5"),
        (["1", "2", "-", "4"], "-"),
    ],
)
def test_a_stray_cell_is_named_when_its_column_is_chosen(cells, stray):
    content = beside_a_count(*cells)
    for target, feature in ["xn", "nx"]:
        with pytest.raises(gdviz.InputError, match="as_numbers") as refusal:
            gdviz.descend(read(content), target, [feature])
        assert f"“{stray}” (index 2)" in str(refusal.value)
    assert gdviz.descend(read(content, as_numbers=["x"]), "n", ["x"]).rows_used == 3


def test_strays_are_found_in_any_dataframe_but_not_in_declared_categories():
    table = pd.DataFrame({"rooms": [1, 2, "4+", 2, 1], "y": [1, 2, 5, 3, 2]})
    with pytest.raises(gdviz.InputError, match="“4\\+”"):
        gdviz.descend(table, "y", ["rooms"])
    for declared in (table.astype({"rooms": "category"}), read(table.to_csv(), as_categories=["rooms"])):
        assert gdviz.descend(declared, "y", ["rooms"]).terms[1:] == ["rooms[2]", "rooms[4+]"]


def test_many_copies_of_one_word_do_not_make_numbers_into_categories():
    with pytest.raises(gdviz.InputError, match=r"9 cells.*4 more"):
        gdviz.descend(read(beside_a_count(1.5, 2.5, 3, 8, *["below limit"] * 9)), "n", ["x"])


@given(
    seed=st.integers(0, 10**6),
    separator=st.sampled_from(",;\t|"),
    marks=st.sampled_from([",.", ".,", " ,", "'."]),
    frame=st.sampled_from(["{}", "${}", "{} €", "{}%", "{} kg", " {} "]),
    extras=st.sets(st.sampled_from(["title", "units", "totals", "sums", "gap", "trailing", "index"])),
    encoding=st.sampled_from(["utf-8", "utf-16", "cp1252"]),
)
def test_any_mix_of_habits_gives_the_same_numbers(seed, separator, marks, frame, extras, encoding):
    rng = np.random.default_rng(seed)
    numbers = (rng.normal(1, 0.6, (rng.integers(6, 30), 3)) * [1, 900, 1e6]).round(2)

    def spelled(row):
        return [frame.format(f"{value:,.2f}".translate(str.maketrans(",.", marks))) for value in row]

    rows = [["größe", "b", "c"], *[["(m)", "(kg)", "(s)"]] * ("units" in extras), *map(spelled, numbers)]
    if "index" in extras:
        rows = [[n or "", *row] for n, row in enumerate(rows, -("units" in extras))]
        rows[0][0] = ""
    if extras & {"totals", "sums"}:
        label = ["Total" * ("totals" in extras)] * ("index" in extras)
        rows.append([*label, *spelled(numbers.sum(axis=0))])
    rows[4:4] = [[]] * ("gap" in extras)
    rows[:0] = [["Survey of 2026"], []] * ("title" in extras)
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(row + [""] * ("trailing" in extras) for row in rows)
    is_bare = bool(extras & {"totals", "sums"}) and not extras >= {"totals", "index"}
    table = read(file.getvalue().encode(encoding), totals=is_bare or None)
    assert_allclose(table[["größe", "b", "c"]], numbers)
