import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import gdviz


def test_categories_and_missing_cells_give_the_coefficients_of_r(penguins):
    run = gdviz.descend(penguins, "body_mass_g", ["flipper_length_mm", "species"])
    found = run.coefficients()["ols"]
    assert run.rows_used == 342  # rows that lack only `sex` stay
    assert list(found.index) == ["intercept", "flipper_length_mm", "species[Chinstrap]", "species[Gentoo]"]
    assert_allclose(found, [-4031.47689069366, 40.70540077728, -206.51012033972, 266.80960317922], rtol=1e-9)


def test_levels_sort_as_in_r_unless_pandas_has_an_order_for_them():
    table = pd.DataFrame({"group": ["b", "C", "a"] * 2, "y": [1, 2, 3, 4, 5, 7]})
    assert gdviz.descend(table, "y", ["group"]).terms[1:] == ["group[b]", "group[C]"]
    table["group"] = pd.Categorical(table["group"], ["C", "unused", "b", "a"])
    assert gdviz.descend(table, "y", ["group"]).terms[1:] == ["group[b]", "group[a]"]


def test_infinite_and_nullable_cells_are_left_out():
    table = pd.DataFrame({"x": [1, 2, np.inf, 4, 5], "y": pd.array([3, 5, 0, None, 11], dtype="Int64")})
    run = gdviz.descend(table, "y", ["x"])
    assert run.rows_used == 3
    assert_allclose(run.coefficients()["ols"], [1, 2])


def test_degree_takes_raw_powers():
    x = np.arange(8.0)
    found = gdviz.descend(pd.DataFrame({0: x, 1: 1 + 2 * x - 3 * x**2}), 1, [0], degree=2).coefficients()
    assert found["ols"].to_dict() == pytest.approx({"intercept": 1, "0": 2, "0^2": -3})


def test_a_column_of_ones_can_stand_in_for_the_intercept():
    table = pd.DataFrame({"one": 1.0, "x": [1, 2, 4], "y": [5, 7, 11]})
    assert_allclose(gdviz.descend(table, "y", ["one", "x"], intercept=False).coefficients()["ols"], [3, 2])


def test_editing_the_table_afterwards_leaves_the_run_alone():
    table = pd.DataFrame({"x": [1.0, 2, 4], "y": [5.0, 7, 11]})
    run = gdviz.descend(table, "y", ["x"])
    table.loc[0, "x"] = 99
    assert run._descent.design.columns[0][0] == 1


@pytest.mark.parametrize(
    ("columns", "says"),
    [
        ({"a": [0.1] * 3}, "“a” is constant"),
        ({"a": ["u"] * 3}, "“a” is constant"),
        ({"a": [1, 2, 3], "y": [4, 4, 4]}, "another target"),
        ({"a": [np.nan] * 3}, "“a” is missing in 3 rows"),
        ({"a": [1e200, 1, 2]}, "too large"),
        ({"a": [1e-200, 0, 2e-200]}, "too little"),
        ({"a": pd.to_timedelta([1, 2, 4], "D")}, "lengths of time"),
        ({"a": [f"id{n}" for n in range(300)], "y": range(300)}, "“a” has 300 categories"),
    ],
)
def test_unusable_columns_are_named(columns, says):
    table = pd.DataFrame({"y": [1, 2, 5], **columns})
    with pytest.raises(gdviz.InputError, match=says):
        gdviz.descend(table, "y", table.columns.drop("y"))


@pytest.mark.parametrize(
    ("rows", "features", "says"), [(2_000_001, 1, "2 million"), (10**6, 51, "50 million"), (9, 201, "is 200")]
)
def test_sizes_past_a_limit_are_refused(rows, features, says):
    table = pd.DataFrame(np.zeros((rows, features + 1), np.int8))
    with pytest.raises(gdviz.InputError, match=says):
        gdviz.descend(table, 0, range(1, features + 1))


DAYS = pd.Series(pd.to_datetime(["2020-01-01 00:00", "2020-07-02 00:00", None, "2024-01-01 00:00"]))


@pytest.mark.parametrize(
    "days",
    [
        DAYS,
        DAYS.dt.tz_localize("UTC"),
        DAYS.dt.date,
        DAYS.dt.to_period("D"),
        DAYS.dt.strftime("%Y-%m-%d"),
        DAYS.astype("date32[pyarrow]"),
    ],
    ids=lambda days: str(days.dtype),
)
def test_dates_are_a_feature_in_years(days):
    run = gdviz.descend(pd.DataFrame({"day": days, "y": [1, 2, 3, 9]}), "y", ["day"])
    assert run.coefficients()["ols"]["day"] == pytest.approx(2)
    assert run.data_csv().splitlines()[1:] == [b"2020,1", b"2020.5,2", b"2024,9"]


def test_accented_letters_sort_beside_their_plain_ones():
    levels = ["Ängelholm", "apple", "Apple", "eclair", "éclair", "Edam", "Øre", "Oslo", "Zug"]
    table = pd.DataFrame({"town": levels[::-1] * 2, "y": range(18)})
    assert gdviz.descend(table, "y", ["town"]).terms[1:] == [f"town[{level}]" for level in levels[1:]]
