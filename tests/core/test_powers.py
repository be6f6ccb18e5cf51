"""Powers of a feature far from zero, which are collinear to within round-off."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import gdviz
from gdviz.figures.player import to_json
from gdviz.scenes.overview import View, overview
from tests.reference import SCALINGS, literal_loop, scale


@st.composite
def far_from_zero(draw):
    rng = np.random.default_rng(draw(st.integers(0, 1000)))
    offset, span = draw(st.sampled_from([(0, 1), (3, 5), (170, 60), (1990, 35), (1e5, 10), (-4e4, 9e3)]))
    along = rng.uniform(size=draw(st.sampled_from([8, 35, 200])))
    y = draw(st.sampled_from([0, 1013])) + np.sin(draw(st.sampled_from([1, 9])) * along)
    return pd.DataFrame({"x": offset + span * along, "y": y + rng.normal(0, 0.1, len(y))})


def powers(table, degree, scaling):
    columns = table["x"].to_numpy()[:, None] ** np.arange(1, degree + 1)
    return np.column_stack([np.ones(len(table)), scale(columns, scaling)])


@settings(max_examples=100)
@given(far_from_zero(), st.sampled_from(SCALINGS))
def test_ols_is_never_worse_than_a_smaller_model(table, scaling):
    y, best = table["y"].to_numpy(), np.inf
    for degree in range(1, 11):
        run = gdviz.descend(table, "y", ["x"], degree=degree, scaling=scaling)
        errors = powers(table, degree, scaling) @ run.coefficients(units="scaled")["ols"].to_numpy() - y
        assert errors @ errors <= best + 0.002 * len(y) * y.var()
        best = min(best, errors @ errors)


@settings(max_examples=200)
@given(far_from_zero(), st.sampled_from(SCALINGS), st.integers(1, 10), st.sampled_from([0.3, 0.99, 1.01]))
def test_path_loss_and_limit_agree_with_a_literal_loop(table, scaling, degree, share):
    X, y = powers(table, degree, scaling), table["y"].to_numpy()
    limit = len(y) / np.linalg.norm(X, 2) ** 2
    model = {"degree": degree, "scaling": scaling, "learning_rate": share * limit, "steps": 300}
    run = gdviz.descend(table, "y", ["x"], **model)
    expected = literal_loop(X, y, share * limit, 300)
    assert run.diagnosis.max_learning_rate == pytest.approx(limit, rel=1e-7)
    reach = 300 * limit * np.linalg.norm(X, axis=0) * np.linalg.norm(y) / len(y)
    assert (abs(run.coefficients(units="scaled")["gd"] - expected) <= 1e-7 * reach).all()
    assert run.loss() == pytest.approx(np.mean((X @ expected - y) ** 2), rel=1e-6)
    assert json.loads(to_json(overview(run._descent, View())))["values"]
    assert degree < 10 or run.figure().frames  # Plotly's own checks are slow


@pytest.mark.parametrize("start", [1e12, 1e60])
def test_a_far_start_arrives_as_a_loop_does(start):
    run = gdviz.example("iris").vary(start=[start, -start], steps=10_000)
    assert run.diagnosis.verdict == "converged"
    assert_allclose(run.coefficients()["gd"], run.coefficients()["ols"], rtol=1e-12)


def test_cubes_of_timestamps_can_be_drawn():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"ms": 1.7e12 + 1000 * np.arange(60), "y": rng.normal(size=60)})
    for stretch in (1, 3600, 86_400):
        spread_out = table.assign(ms=1.7e12 + stretch * (table["ms"] - 1.7e12))
        assert gdviz.descend(spread_out, "y", ["ms"], degree=3, scaling="none").figure().frames


def test_fewer_rows_than_terms_descends_to_the_solution_nearest_the_start():
    rng = np.random.default_rng(0)
    X, y, start = rng.normal(size=(4, 9)), rng.normal(size=4), rng.normal(size=10)
    table = pd.DataFrame(X).assign(y=y)
    run = gdviz.descend(table, "y", range(9), scaling="none", start=start, steps=5000)
    X = np.column_stack([np.ones(4), X])
    nearest = start + np.linalg.pinv(X) @ (y - X @ start)
    assert_allclose(run.coefficients()[["ols", "gd"]].T, [nearest, nearest], atol=1e-9)
    assert run.diagnosis.verdict == "converged" and "fewer rows than terms" in run.diagnosis.message
