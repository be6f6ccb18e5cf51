"""Repeated names, short rows, comments and the order of dates, in Python and in a course."""

import pickle
import random

import pandas as pd
import pytest

import gdviz
from gdviz.course.loader import load_course
from gdviz.course.reading_link import from_text, to_text
from gdviz.data.loading import table_of
from gdviz.data.reader.choices import Ambiguity, Choices
from gdviz.data.reader.read import parse_file
from tests.data.files import columns, read, workbook

BOTH_PARTS = {"x": [1.5, 2.5, 7, 8], "y": [4, 6, 9, 3]}


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize(
    ("above", "between"),
    [
        ("x,y", "x,y"),
        ("x,y", "\ufeffx,y"),
        ("x,y", " x, y"),
        ("North\nx,y", "\nSouth\nx,y"),
        ("x,y", "\n2021\n\nx,y"),
        ("x,y\nkg,cm", "Page two of two\nx,y\nkg,cm"),
    ],
)
def test_repeated_names_go_with_their_titles_and_units(above, between, separator):
    content = f"{above}\n1.5,4\n2.5,6\n{between}\n7,9\n8,3\n".replace(",", separator)
    assert columns(content) == BOTH_PARTS
    assert "as repeated headings" in " ".join(read(content).attrs["notes"])


def test_repeated_names_in_a_workbook():
    rows = [["x", "y"], [1.5, 4], [2.5, 6], [], ["South"], ["x", "y"], [7, 9], [8, 3]]
    assert columns(workbook(Data=rows)) == BOTH_PARTS


def test_repeated_names_in_a_table_of_words():
    assert columns("sky,play\nsun,yes\nrain,no\nWeek two\nsky,play\nsun,no\n")["sky"] == [
        "sun",
        "rain",
        "sun",
    ]


def test_words_are_not_shifted_either():
    with pytest.raises(gdviz.InputError, match="too few cells in row 3"):
        read("x,y,kind,note\n1,2,a,dry\n3,4,late\n5,6,b,wet\n")


def test_data_that_look_like_the_names_are_kept():
    assert len(read("yes,no\nno,yes\nyes,no\nno,no\n")) == 3
    assert len(read("0,1,2\n5,3,1\n0,1,2\n4,4,9\n", header=True)) == 3
    assert columns("kind,y\nkind,1\nmean,5\nkind,2\nrude,7\n")["y"] == [1, 5, 2, 7]


def test_names_in_another_order_are_refused():
    with pytest.raises(gdviz.InputError, match="another order in row 4"):
        read("x,y\n1,4\n2,6\ny,x\n9,7\n")


@pytest.mark.parametrize("seed", range(20))
def test_a_row_that_lost_any_cell_is_never_shifted(seed):
    rng = random.Random(seed)
    separator, end = rng.choice(",;\t|"), rng.choice(["\n", "\r\n", "\r"])
    words = ["calm", f'"a{separator} b"', '"two\nlines"']
    rows = [[rng.choice(words), *(str(rng.randint(10, 99)) for _ in range(3))] for _ in range(9)]
    rows[0][-1] = ""  # a gap that is written out is no reason to ask
    victim, trailing = rng.randint(2, 8), rng.choice(["", separator])
    del rows[victim][rng.randrange(4)]
    content = "".join(separator.join(row) + trailing + end for row in [["note", "x", "y", "z"], *rows])
    with pytest.raises(gdviz.InputError, match=rf"too few cells in row {victim + 2}, “[^”]*”\. .*short_rows"):
        read(content)
    kept = [int(row[1]) for place, row in enumerate(rows) if place != victim]
    assert columns(content, short_rows="skip")["x"] == kept
    assert len(read(content, short_rows="pad")) == 9


@pytest.mark.parametrize(
    "content",
    [
        "x,y,note\n1,4\n2,6,wet\n7,9\n",
        "x,y,z\n1,4\n2,6\n7,9\n",
        "x,y,z\n1,4,\n2,6,1\n7,9,2\nTotal,19\nSource, us\n",
    ],
)
def test_short_rows_that_cannot_have_moved_raise_no_question(content):
    assert columns(content)["y"] == [4, 6, 9]


@pytest.mark.parametrize(
    "content",
    ["# Tide gauge 12\n# sea level\n1.5 4\n2.5 6\n", "# Tide gauge 12\n# Hull, England\n1.5,4\n2.5,6\n"],
)
def test_one_of_several_comments_is_not_taken_for_names_unasked(content):
    with pytest.raises(gdviz.InputError, match=r"comments.*row 2.*first_row=2 or first_row=3"):
        read(content)
    unnamed = {"column 1": [1.5, 2.5], "column 2": [4, 6]}
    assert columns(content, first_row=3) == columns(content, header=False) == unnamed
    assert list(read(content, first_row=2)) == list(read(content, header=True)) != list(unnamed)


def test_each_comment_that_could_be_the_names_is_offered():
    content = "# x y\n# measured today\n1.5 4\n2.5 6\n"
    with pytest.raises(gdviz.InputError, match="first_row=1 or first_row=2 or first_row=3"):
        read(content)
    assert columns(content, first_row=1) == {"x": [1.5, 2.5], "y": [4, 6]}


def dated(*dates):
    return "when;x;y\n" + "".join(f"{date};{k * k};{k % 2 + k}\n" for k, date in enumerate(dates, 1))


@pytest.mark.parametrize("spelling", ["{}/{}/2020", "0{}/0{}/20", "0{}-0{}-2020"])
def test_the_order_of_dates_is_asked_only_when_they_are_used(spelling):
    content = dated(*(spelling.format(1, second) for second in (1, 2, 3, 4)))
    assert gdviz.descend(read(content), "y", ["x"]).rows_used == 4
    with pytest.raises(gdviz.InputError, match=f"“{spelling.format(1, 2)}”.*day_first=True"):
        gdviz.descend(read(content), "y", ["when"])
    with pytest.raises(gdviz.InputError, match="day_first=True"):
        read(content, as_dates="when")
    assert read(content, day_first=True)["when"][1] == pd.Timestamp("2020-02-01")
    assert read(content, day_first=False, as_dates="when")["when"][1] == pd.Timestamp("2020-01-02")
    assert len(gdviz.descend(read(content, as_categories="when"), "y", ["when"]).terms) == 4


@pytest.mark.parametrize("date", ["14.07.21", "14.7.21", "7/14/21", "14-07-2021"])
@pytest.mark.parametrize("day_first", [None, True, False])
def test_dates_that_read_one_way_need_no_answer(date, day_first):
    table = read(dated(date, date), day_first=day_first)
    assert table["when"][0] == pd.Timestamp("2021-07-14") and "14 July 2021" in table.attrs["notes"][-1]


def course_table(folder, content, feature, keys=""):
    (folder / "t.csv").write_text(content)
    dataset = f'[datasets.t]\nfile = "t.csv"\ntarget = "y"\nfeatures = ["{feature}"]\n{keys}'
    (folder / "c.toml").write_text(f'version = 1\n{dataset}\n[lessons.a]\ntitle = "A"\ndata = "t"')
    return table_of(load_course(folder / "c.toml").datasets["t"])


@pytest.mark.parametrize("spelling", ["01/0{}/2020", "01.0{}.20"])
def test_a_course_has_dates_in_doubt_as_categories_until_it_says_otherwise(tmp_path, spelling):
    content = dated(*map(spelling.format, [2, 3, 4, 2, 3]))
    assert len(gdviz.descend(course_table(tmp_path, content, "when"), "y", ["when"]).terms) == 3
    assert course_table(tmp_path, content, "when", "day_first = true")["when"].iloc[0].month == 2


def test_a_course_opens_without_answers_and_warns(tmp_path, caplog):
    content = "# Our lab\n# x y\n1 4\n2 6\n7 9\n"
    assert list(course_table(tmp_path, content, "x")) == ["x", "y"] and "first_row=2" in caplog.text
    content = "x,y,z,kind\n1,4,2,a\n2,6\n3,5,b\n7,9,1,a\n8,3,4,b\n"
    table = course_table(tmp_path, content, "x", 'as_numbers = ["z"]')
    assert list(table["x"]) == [1, 2, 7, 8] and "short_rows" in caplog.text


def test_the_answers_survive_a_link():
    choices = Choices(day_first=False, short_rows="skip")
    assert from_text(to_text(choices)) == choices


def test_results_and_errors_can_come_from_another_process():
    parsed = parse_file(b"Title\nx,y,k\n1,4,a\n2,lost,b\n7,9,a\n", Choices(as_categories=["k"]))
    copy = pickle.loads(pickle.dumps(parsed))
    pd.testing.assert_frame_equal(copy.table, parsed.table)
    assert (copy.log.notes, copy.strays) == (parsed.log.notes, parsed.strays)
    for fail in [
        lambda: read("x;y\n1.234;4\n2.500;6\n"),
        lambda: read(dated("01/02/2020"), as_dates="when"),
        lambda: gdviz.descend(parsed.table, "x", ["y"]),
    ]:
        with pytest.raises(gdviz.InputError) as caught:
            fail()
        error = pickle.loads(pickle.dumps(caught.value))
        assert (type(error), str(error)) == (caught.type, str(caught.value))
        assert not isinstance(error, Ambiguity) or vars(error) == vars(caught.value)
