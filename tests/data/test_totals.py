import pytest

import gdviz
from tests.data.files import read

SHOPS = "shop,x,y\na,1.5,40\nb,2.5,61\nc,7,93\nd,3,12\ne,4,30\n"
BARE = "x,y\n1.5,40\n2.5,61\n7,93\n3,12\n4,30\n"


@pytest.mark.parametrize(
    "content",
    [
        SHOPS + "Total,18,236",
        SHOPS + "\nGRAND TOTAL:,,236\nSource: us",
        SHOPS + "Summe,18,236\nMittelwert,3.6,47.2",
        SHOPS + "Average,3.6,47.2",
        BARE + "Total,236",
        "shop,x,y\nTotal,18,236\n" + SHOPS.partition("\n")[2],
        SHOPS.replace("c,", "Subtotal,4,101\nc,") + "Subtotal,14,135\nTotal,18,236",
    ],
)
def test_totals_are_left_out(content):
    table = read(content)
    assert list(table["y"]) == [40, 61, 93, 12, 30] and table["x"].dtype == float
    assert any("as totals" in note for note in table.attrs["notes"])


@pytest.mark.parametrize(
    "content",
    [
        "x,y\n1,2\n2,4\n3,6",
        "x,y\n1.5,4\n2.5,6\n4,9",
        "x,y\n0,0\n1,0\n0,1\n0,0\n0,0\n1,1",
        "x,y\n1,-1\n-1,1\n1,1\n-1,-1\n1,1\n1,1",
        SHOPS + "Max,5,20",
        SHOPS + "Total Wine,5,20",
        SHOPS.replace("b,", "Total,"),
        SHOPS.replace("b,", "Total,") + "Total,5,20",
    ],
)
def test_data_that_resembles_totals_is_kept(content):
    assert len(read(content)) == content.strip().count("\n")


@pytest.mark.parametrize(
    ("data", "rest"),
    [
        (SHOPS, "Total,5,20"),
        (SHOPS, ",18,236"),
        (SHOPS, ",,236"),
        (SHOPS, "World,18,236"),
        (SHOPS, "Total,18,236\nMean,3.6,47.2\nStandard deviation,2.104,31.06"),
        (SHOPS, "Anzahl,5,5\nSumme,18,236\nDurchschnitt,3.6,47.2\nStreuung,2.1,31.1"),
        (SHOPS, "Standard deviation,2.104,31.06"),
        (SHOPS, "Median,3,40"),
        (SHOPS, "Min,1.5,12\nMax,7,93"),
        (SHOPS, "Yhteensä,18,236\nKeskiarvo,3.6,47.2\nHajonta,2.1,31.06"),
        (SHOPS, "Total,18,236\nTarget,20,250"),
        (SHOPS, "Mean,3.6,47.2\nSkewness,0.9,0.5"),
        (BARE, "18,236"),
        (BARE, "3.6,236"),
        (BARE, "Total,999"),
        (BARE.replace("1.5", "1.51"), "18.02,236"),
        ("x,y\n1,2\n2,4\n3,6\n4,8\n", "10,20"),
    ],
)
def test_rows_that_could_be_either_are_asked_about(data, rest):
    with pytest.raises(gdviz.InputError, match="totals=True or totals=False"):
        read(data + rest)
    assert len(read(data + rest, totals=True)) == data.count("\n") - 1
    assert len(read(data + rest, totals=False)) == (data + rest).count("\n")
