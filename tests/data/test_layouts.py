"""Finding the table: separators, titles, names and footers."""

import io

import numpy as np
import pandas as pd
import pytest

import gdviz
from gdviz import limits
from gdviz.data.columns import TEXT, is_numeric
from tests.data.files import columns, read
from tests.reference import AWKWARD_NAMES

X, Y = [1.5, 2.5, 7], [4, 6, 9]
ROWS = "1.5,4\n2.5,6\n7,9\n"


@pytest.mark.parametrize(
    "content",
    [
        "x;y\n1,5;4\n2,5;6\n7;9",
        "x\ty\r\n1.5\t4\r\n2.5\t6\r\n7\t9\r\n",
        "x,y\r1.5,4\r2.5,6\r7,9\r",
        "  x   y\n 1.5  4\n 2.5\t6\n 7    9 \n",
        "x y\n1,5 4\n2,5 6\n7,0 9\n",
        "# x y\n1.5 4\n2.5 6\n7 9\n",
        "Trial run\n\nSlope 0.83\n\nData:  x  y\n     1.5  4\n     2.5  6\n       7  9\n",
        "x\t\ty\n1.5\t4\n2.5\t\t6\n7\t9\n",
        "My own measurements\nx y\n1.5 4\n2.5 6\n7 9\nTaken on day 3 of 2026\n",
        "| x | y |\n|---|---|\n| 1.5 | 4 |\n| 2.5 | 6 |\n| 7 | 9 |\n",
        "sep=;\nx;y\n1.5;4\n2.5;6\n7;9\n",
        ' x , y ,\n "1.5" , 4 ,\n2.5,6,\n,,\n7,9\n,,\n',
        "x,y\n1.5,4,\n2.5,6,\n7,9,\n",
        "Survey\n\nx,y\n\n" + ROWS,
        "Survey, spring\nx,y\n" + ROWS,
        "Source,Lab\nRows,3\n\nx,y\n" + ROWS,
        "2026\nx,y\n" + ROWS,
        "x,y\nkg,cm\n" + ROWS,
        "x y\n1.5 4\n2.5 6\n7 9\nSource: lab",
        "x,y\n(furlongs),(stones)\n" + ROWS,
        "Sizes,\nx,y\n,$\n" + ROWS,
        "x,y\n" + ROWS + "\nSource: our lab\n",
    ],
)
def test_layouts_of_one_table(content):
    assert columns(content) == {"x": X, "y": Y}


def test_sentences_with_numbers_above_a_spaced_table_are_skipped():
    above = "Lab report\nA 1 2 3\nB 4 5 6\nSee the pages 3 to 9\n"
    above += "First fit 0.5 0.1\nNext fit 0.7 0.2\nLast fit 0.9 0.3\n\nx y\n"
    assert columns(above + 2 * "1.5 4\n2.5 6\n7 9\n") == {"x": 2 * X, "y": 2 * Y}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert columns(f"größe,€\n{ROWS}".encode(encoding)) == {"größe": X, "€": Y}


@pytest.mark.parametrize(
    "content", [ROWS, "1,5;4\n2,5;6\n7;9", "1.5 4\n2.5 6\n7 9", "Our survey\n" + ROWS, "# a note\n\n" + ROWS]
)
def test_without_names_the_first_row_is_data(content):
    assert columns(content) == {"column 1": X, "column 2": Y}


@pytest.mark.parametrize(
    "content",
    [
        "a,1,2.5\nb,2,3.5\nc,4,1.5",
        "1,2\n2,4\n3,6",
        "2001,5\n2002,7\n2003,4",
        "NA,3\n1,4\n2,9",
        "a,NA,NA\nb,2,5\nc,4,1",
    ],
)
def test_ordinary_first_rows_raise_no_question(content):
    assert len(read(content)) == 3


@pytest.mark.parametrize("first", ["country,1987,2020", "country,0,1", "Peru,about 3,4.5"])
def test_a_first_row_that_could_be_either_is_asked_about(first):
    content = f"{first}\nChad,1.5,4\nMali,2.5,6\nOman,7.5,9\n"
    with pytest.raises(gdviz.InputError, match=r"names or data.*header=True or header=False"):
        read(content)
    assert list(read(content, header=True).iloc[:, 2]) == Y


@pytest.mark.parametrize("above", ["", ",,Sales,Sales\n", "Source,Our lab\n\n"])
def test_successive_years_beside_a_name_are_names(above):
    found = columns(above + "Place,Code,2001,2002\nAa,A,1.5,4\nBb,B,2.5,6\nCc,C,7,9\n")
    assert (found["2001"], found["2002"], found["Code"]) == (X, Y, ["A", "B", "C"])


@pytest.mark.parametrize("line", ["Note {}", "# fit {}, try 2", "Some words, and more", "line {} of it", ""])
def test_a_long_preamble(line):
    above = "".join(line.format(n) + "\n" for n in range(400))
    assert columns(above + "\nx,y\n" + ROWS) == {"x": X, "y": Y}


def test_a_preamble_past_the_search_needs_the_first_row():
    content = "words\n" * 2500 + "x;y\n1,5;4\n2,5;6\n7;9"
    with pytest.raises(gdviz.InputError, match="which row"):
        read(content)
    assert columns(content, first_row=2501) == {"x": X, "y": Y}


@pytest.mark.parametrize("cell", ["w" * 140_000, '"' + "a, b\n" * 30_000 + '"'], ids=["bare", "quoted"])
def test_a_huge_cell(cell):
    assert columns(f"x,note,y\n1.5,{cell},4\n2.5,b,6\n7,c,9\n")["y"] == Y


@pytest.mark.parametrize("line", ['{}  {}.\t"site number 1"', '{} 3\t{}\t"a b"', "{}\t{} 5"])
def test_tabs_among_spaces(line):
    found = columns("\n".join(line.format(x, y) for x, y in zip(X, Y, strict=True)))
    assert found["column 1"] == X and Y in found.values()


@pytest.mark.parametrize("comment", ["# mean level", "#mean level", "# one two three four", "# made in 2020"])
def test_a_comment_is_not_the_names(comment):
    found = columns(comment + "\n2001 1.5 4\n2002 2.5 6\n2003 7 9\n")
    assert found == {"column 1": [2001, 2002, 2003], "column 2": X, "column 3": Y}


@pytest.mark.parametrize("content", ["Rent\n1073,53\n919,5\n", "1073,53\n919,05\n", "1073,53\n919\n8,5\n"])
def test_one_column_with_decimal_commas_is_asked_about(content):
    with pytest.raises(gdviz.InputError, match="one number or two"):
        read(content)
    assert read(content, separator="\n").iloc[0].tolist() == [1073.53]


def test_sums_in_the_margin_do_not_hide_the_names():
    found = columns("x,y,,,,\n1,2,,a,7,8\n3,5,,b,9,1\n" + ROWS.replace("\n", ",,,,\n"))
    assert (found["x"], found["y"]) == ([1, 3, *X], [2, 5, *Y])


def test_numbered_columns_beside_an_index_are_asked_about():
    with pytest.raises(gdviz.InputError, match="names or data"):
        read(",0,1\n0,1.5,2.5\n1,3.5,1.5")


def test_the_first_row_can_be_declared_data():
    assert columns("2019,2020\n" + ROWS, header=False)["column 2"] == [2020, *Y]


def test_names_that_are_partly_numbers():
    assert list(read("x,y,2020\n1,2,3.5\n2,5,1\n")) == ["x", "y", "2020"]


def test_unknown_units_and_a_wordy_first_row_do_not_replace_the_names():
    content = "a,b,c\nrods,stones,ells\n1,2,4\n5,3,1\n"
    with pytest.raises(gdviz.InputError, match="first_row=1 or first_row=2"):
        read(content)
    assert columns(content, first_row=1) == {"a": [1, 5], "b": [2, 3], "c": [4, 1]}
    assert list(read(content, first_row=2)) == ["rods", "stones", "ells"]
    for first in ("unknown", "NA", ""):
        assert columns(f"town,y\nOslo,{first}\nBern,6\nRome,9\n", first_row=1)["town"] == [
            "Oslo",
            "Bern",
            "Rome",
        ]


@pytest.mark.parametrize("names", [["2019 sales", "2020 sales"], ["25%", "50%"]])
def test_names_that_begin_with_a_number(names):
    assert columns(",".join(names) + "\n" + ROWS) == dict(zip(names, [X, Y], strict=True))


def test_wide_gaps_keep_names_with_spaces_whole():
    found = columns("name     height cm\nAnn Lee  170\nBo       180\n")
    assert found == {"name": ["Ann Lee", "Bo"], "height cm": [170, 180]}


@pytest.mark.parametrize(
    "content", [",x,y\n0,1.5,4\n1,2.5,6\n2,7,9\n", '"x" "y"\n"1" 1.5 4\n"2" 2.5 6\n"3" 7 9\n']
)
def test_an_unnamed_index_does_not_shift_the_columns(content):
    found = columns(content)
    assert list(found) == ["(index)", "x", "y"] and found["x"] == X


def test_repeated_names_are_told_apart():
    assert list(read("x,x,x (2),\n1,2,4,5\n3,1,2,2\n")) == ["x", "x (3)", "x (2)", "column 4"]


def assert_reads_back(table):
    text = {name: TEXT for name, column in table.items() if not is_numeric(column)}
    pd.testing.assert_frame_equal(read(table.to_csv(index=False)), table.astype(text))


def test_awkward_names_and_cells_stay_as_they_are():
    table = pd.DataFrame(np.arange(27).reshape(3, 9) ** 2, columns=AWKWARD_NAMES).assign(
        text=AWKWARD_NAMES[:3]
    )
    assert_reads_back(table)


@pytest.mark.parametrize("name", ["iris", "diamonds", "penguins"])
def test_a_clean_file_reads_as_in_pandas(name):
    table = gdviz.load_dataset(name)
    assert_reads_back(table)


def test_what_was_skipped_is_noted():
    notes = " ".join(read(f"Survey\nx,y\nkg,cm\n{ROWS}\nTotal,19\nSource: lab\n").attrs["notes"])
    assert all(
        part in notes for part in ["row 1, “Survey”", "kg | cm", "1 empty row", "Total | 19", "Source"]
    )


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("", "empty"),
        ("a,b\n", "no data"),
        ("\n" * 100_000, "empty"),
        ('<svg width="1" height="2"><path d="M 1,2 3,4"/></svg>', "XML"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text"),
        ('[{"x": 1, "y": 2}]', "JSON"),
        ("x,y\n1,4\n1,234,6\n7,9\n", "more cells in row 3"),
        ("x,y\n" + ROWS * 200 + "1,234,6\n", "more cells in row 602"),
        ("x,y\n1,5,4\n2,5,6\n2,0,9\n", "more cells in row 2"),
        ("x y z\n1 2 3\n4 6\n7 8 1\n", "not row 3"),
        ('x,y\n1,4\n"2,6\n7,9\n', "row 3 is never closed"),
        (",".join(["1.5"] * 1100), "1,000 columns"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_refusals_name_the_cause(content, says):
    with pytest.raises(gdviz.InputError, match=says):
        read(content)


def test_limits_on_size():
    with pytest.raises(gdviz.InputError, match="100 MB"):
        read(bytes(limits.MAX_FILE_BYTES + 1))
    with pytest.raises(gdviz.InputError, match="2 million rows"):
        read("x,y\n" + "1,2\n" * 2_000_001)


def test_bad_arguments(tmp_path):
    for source, choices, says in [
        (tmp_path / "absent.csv", {}, "cannot be opened"),
        (io.StringIO(ROWS), {}, "binary mode"),
        (io.BytesIO(), {"header": 0}, "True or False"),
        (io.BytesIO(b"x,y\n1,2\n"), {"as_numbers": ["z"]}, "no column “z”"),
    ]:
        with pytest.raises(gdviz.InputError, match=says):
            gdviz.read_table(source, **choices)


def test_names_that_come_from_a_comment_are_pointed_out():
    notes = read("# mean sea level\n2001 1 5.5\n2002 2 6.1\n2003 3 6.4\n").attrs["notes"]
    assert "may be a mere comment" in " ".join(notes)
