from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from numpy.testing import assert_allclose

import gdviz
from tests.reference import matrices, models, tables


@given(tables(awkward=False), models)
def test_agrees_with_statsmodels_in_both_units(table, model):
    features = list(table.columns[:-1])
    run = gdviz.descend(table, "y", features, **model)
    for units, scaling in [("scaled", model["scaling"]), ("original", "none")]:
        X, y = matrices(table, "y", features, **{**model, "scaling": scaling})
        expected = sm.OLS(y, X).fit()
        assert_allclose(run.coefficients(units=units)["ols"], expected.params, rtol=1e-7, atol=1e-9)
        assert_allclose(run.coefficients(units=units)["std_error"], expected.bse, rtol=1e-7)
        descent = run._descent
        measures = descent.objective.measures(descent.path.exact, descent.objective.units_named(units))
        name = "R²" if model["intercept"] else "R² (uncentred)"
        assert measures == pytest.approx({"RMSE": np.sqrt(expected.ssr / len(y)), name: expected.rsquared})


def exact_least_squares(X, y):
    """The normal equations in rational arithmetic, which has no round-off."""
    X, y = (np.vectorize(Fraction, otypes=[object])(values) for values in (X, y))
    system = np.c_[X.T @ X, X.T @ y]
    for pivot in range(len(system)):
        system[pivot] /= system[pivot, pivot]
        for row in set(range(len(system))) - {pivot}:
            system[row] -= system[row, pivot] * system[pivot]
    return system[:, -1].astype(float)


def test_a_tenth_degree_polynomial_keeps_five_digits():
    x = np.linspace(-9, -3, 80)
    y = np.sin(x) + np.random.default_rng(0).normal(0, 0.003, 80)
    run = gdviz.descend(pd.DataFrame({"x": x, "y": y}), "y", ["x"], degree=10)
    powers = np.column_stack([x**power for power in range(11)])
    assert_allclose(run.coefficients()["ols"], exact_least_squares(powers, y), rtol=1e-5)


@pytest.mark.parametrize("difference", [1, 1e-4, 1e-7], ids=["plain", "correlated", "nearly collinear"])
@pytest.mark.parametrize("outlier", [0, 1e6])
def test_many_rows_lose_no_digits(difference, outlier):
    rng = np.random.default_rng(0)
    a, b, noise = rng.normal(size=(3, 17_000))
    b = a + difference * b
    b[1] += outlier  # in a row that a sample of every eighth one misses
    table = pd.DataFrame({"a": a + 50, "b": b, "y": a + 2 * b + noise})
    expected = exact_least_squares(*matrices(table, "y", ["a", "b"], "none"))
    found = gdviz.descend(table, "y", ["a", "b"]).coefficients()["ols"]
    assert_allclose(found, expected, rtol=1e-12 / difference * (1 + outlier / 1e4))


def test_duplicate_columns_share_the_slope_nearest_the_start(iris):
    table = iris.assign(copy=iris["Sepal.Length"])
    alone = gdviz.descend(table, "Petal.Length", ["Sepal.Length", "Sepal.Width"]).coefficients()
    features = ["Sepal.Length", "Sepal.Width", "copy"]
    both = gdviz.descend(table, "Petal.Length", features, scaling="none", start=[0, 1, 0, 0]).coefficients()
    assert both["ols"]["Sepal.Length"] + both["ols"]["copy"] == pytest.approx(alone["ols"]["Sepal.Length"])
    assert both["ols"]["Sepal.Length"] - both["ols"]["copy"] == pytest.approx(1)
    assert list(both.index[both["std_error"].isna()]) == ["Sepal.Length", "copy"]
    assert both["std_error"]["Sepal.Width"] == pytest.approx(alone["std_error"]["Sepal.Width"])


def test_a_difference_of_two_timestamps_is_collinear_with_them():
    rng = np.random.default_rng(0)
    began, lasted = rng.integers(1.7e9, 1.8e9, 50), rng.integers(1, 900, 50)
    table = pd.DataFrame(
        {"began": began, "ended": began + lasted, "lasted": lasted, "y": rng.normal(size=50)}
    )
    assert gdviz.descend(table, "y", ["began", "ended", "lasted"])._descent.objective.ols.rank == 3


def test_as_many_terms_as_rows_is_an_exact_fit_with_no_standard_errors():
    found = gdviz.descend(pd.DataFrame({"x": [1, 3], "y": [5, 9]}), "y", ["x"]).coefficients()
    assert_allclose(found["ols"], [3, 2])
    assert found["std_error"].isna().all()


def test_a_sample_that_is_not_typical_of_the_rows_costs_no_digits():
    """Every eighth row shows two unrelated columns. In the others they are huge, and all but equal."""
    rng = np.random.default_rng(0)
    a, b, noise = rng.normal(size=(3, 17_000))
    unseen = np.arange(17_000) % 8 > 0
    huge = 1e6 * rng.choice([-1, 1], 17_000) * unseen
    huge[unseen] -= huge[unseen].mean()
    table = pd.DataFrame({"a": a + huge, "b": b + huge, "y": a - b + noise})
    expected = exact_least_squares(*matrices(table, "y", ["a", "b"], "none"))
    assert_allclose(gdviz.descend(table, "y", ["a", "b"]).coefficients()["ols"], expected, rtol=1e-7)


def test_a_duplicate_column_among_many_rows_is_still_found():
    a, b, y = np.random.default_rng(0).normal(size=(3, 17_000))
    table = pd.DataFrame({"a": a, "b": b, "both": a + b, "y": y})
    run = gdviz.descend(table, "y", ["a", "b", "both"])
    assert run.coefficients()["std_error"].isna().tolist() == [False, True, True, True]
    assert run.diagnosis.condition_number < 4
