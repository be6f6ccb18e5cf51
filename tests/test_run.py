import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import gdviz


def test_iris_example_matches_r():
    run = gdviz.example("iris")
    assert_allclose(
        run.coefficients(1, "scaled")["gd"], [0.32157161851879207, 0.051864500583491319], atol=1e-13
    )
    assert run.coefficients(units="scaled")["gd"].iloc[1] == pytest.approx(0.871753774273602, abs=1e-13)
    assert run.loss(100) == pytest.approx(0.25290102013081617, rel=1e-12)


def test_diamonds_example_matches_r():
    run = gdviz.example("diamonds")
    assert run.rows_used == 53_940
    assert_allclose(
        run.coefficients(units="scaled").loc["carat", ["gd", "ols"]], [1.192629032864, 2.778890991936]
    )
    assert_allclose(
        run.coefficients().loc["carat", ["ols", "std_error"]], [10686.30908063216, 63.200806957840]
    )


def test_the_default_rate_reaches_ols(iris):
    found = gdviz.descend(iris, "Petal.Length", ["Sepal.Length", "Sepal.Width"]).coefficients()
    assert_allclose(found["gd"], found["ols"], rtol=1e-9)


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"features": []}, "at least one feature"),
        ({"features": ["Petal.Length"]}, "is the target"),
        ({"features": ["Sepal.Width"] * 2}, "listed twice"),
        ({"features": ["Sepal.Lenght"]}, "Did you mean “Sepal.Length”"),
        ({"target": "Species"}, "not numeric"),
        ({"learning_rate": 0}, "above zero"),
        ({"learning_rate": float("nan")}, "above zero"),
        ({"learning_rate": "fast"}, "above zero"),
        ({"steps": -1}, "whole number"),
        ({"steps": 2.5}, "whole number"),
        ({"steps": 10**9 + 1}, "1,000,000,000"),
        ({"degree": 0}, "degree"),
        ({"loss": "l3"}, "half_mse"),
        ({"scaling": None}, "minmax"),
        ({"start": [1]}, "one for each of 2 terms"),
        ({"start": [1, float("inf")]}, "start"),
        ({"table": [[1, 2]]}, "DataFrame"),
        ({"features": None}, "Name the features"),
        ({"l2": -1}, "penalty l2"),
        ({"l1": "some"}, "penalty l1"),
        ({"holdout": 1}, "below 1"),
        ({"holdout": 0.001}, "At least one"),
        ({"holdout": 0.995}, "two left"),
        ({"positive": "setosa"}, "logistic"),
        ({"loss": "logistic"}, "two classes"),
        ({"loss": "logistic", "target": "Species", "positive": "rose"}, "“rose” is not in"),
        ({"loss": "logistic", "target": "Species", "positive": "setosa", "scale_target": True}, "0 or 1"),
        ({"l1": 1, "steps": 10**6}, "cannot jump"),
    ],
)
def test_bad_settings_say_what_to_change(iris, change, says):
    with pytest.raises(gdviz.InputError, match=says):
        gdviz.descend(**{"table": iris, "target": "Petal.Length", "features": ["Sepal.Length"], **change})


@pytest.mark.parametrize("arguments", [{"step": 1001}, {"step": -1}, {"step": 0.5}, {"units": "metric"}])
def test_bad_questions_are_refused(arguments):
    with pytest.raises(gdviz.InputError):
        gdviz.example("iris").coefficients(**arguments)


def test_a_notebook_does_not_import_streamlit_or_scipy():
    program = "import sys, gdviz; gdviz.example('iris').figure()"
    program += "; assert not {'streamlit', 'scipy'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("change", [{"target": "Petal.Width"}, {"features": ["Sepal.Width"]}])
def test_vary_refuses_other_columns(change):
    with pytest.raises(gdviz.InputError, match="call descend again"):
        gdviz.example("iris").vary(**change)


@pytest.mark.parametrize("kind", [lambda part: part, np.array, lambda part: part.to_numpy().tolist()])
def test_arrays_are_taken_too(iris, kind):
    features = ["Sepal.Length", "Sepal.Width"]
    run = gdviz.descend(kind(iris[features]), kind(iris["Petal.Length"]))
    assert_allclose(run.coefficients(), gdviz.descend(iris, "Petal.Length", features).coefficients())
    assert run.terms[1:] == (features if kind(iris) is iris else ["x1", "x2"])


@pytest.mark.parametrize(
    ("X", "y", "says"),
    [
        ([1, 2, 3], [1, 2], "3 rows and y has 2"),
        ([[1, 2], [3]], [1, 2], "equally long"),
        ([1, 2], [[1, 2], [3, 4]], "one column"),
        (pd.Series([1, 2, 4]), pd.Series([1, 2, 3], index=[2, 1, 0]), "different indexes"),
    ],
)
def test_arrays_that_do_not_fit_together(X, y, says):
    with pytest.raises(gdviz.InputError, match=says):
        gdviz.descend(X, y)
