import numpy as np
import pandas as pd
import pytest

from gdviz.data.suggestion import suggest_columns

rng = np.random.default_rng(0)
X = np.sort(rng.normal(size=40))
Y = 2 * X + rng.normal(size=40) / 10


@pytest.mark.parametrize(
    "useless",
    [
        {"(index)": range(40)},
        {"ticket": range(501, 541)},
        {"CustomerID": (Y * 1000).round()},
        {"store_id": (Y * 1000).round()},
        {"constant": 1},
        {"sparse": np.where(X > 0.8, Y, np.nan)},
        {"name": [f"n{n}x" for n in range(40)]},
    ],
    ids=lambda useless: next(iter(useless)),
)
def test_useless_columns_are_passed_over(useless):
    assert suggest_columns(pd.DataFrame({"a": X, "b": Y, **useless})) == ("b", ("a",))


def test_known_tables(diamonds, penguins):
    assert suggest_columns(diamonds) == ("price", ("carat",))
    assert suggest_columns(penguins)[0] == "body_mass_g"


def test_last_resorts():
    assert suggest_columns(pd.DataFrame({"b": Y, "day": range(40)})) == ("b", ("day",))
    assert suggest_columns(pd.DataFrame({"b": Y, "group": ["u", "v"] * 20})) == ("b", ("group",))
    assert suggest_columns(pd.DataFrame({"id": range(40), "b": Y})) == ("b", ("id",))
    assert suggest_columns(pd.DataFrame({"b": Y})) is None


@pytest.mark.parametrize("names", [("Year", "Price index"), ("Body mass index", "Blood pressure")])
def test_an_index_may_be_a_measure(names):
    table = pd.DataFrame({"(index)": range(40), names[0]: X, names[1]: Y})
    assert suggest_columns(table) == (names[1], names[:1])
