"""Penalties and logistic regression, against their optimality conditions, literal loops and statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from scipy.special import expit

import gdviz
from gdviz.core.contours import loss_at
from gdviz.core.optimizers import OPTIMIZERS
from tests.descents import descend
from tests.reference import LOSSES, SCALINGS, gradient_factor, matrices

penalties = st.fixed_dictionaries(
    {"l2": st.sampled_from([0, 1e-4, 0.3]), "l1": st.sampled_from([0, 0.003, 0.1, 50])}
)


@st.composite
def problems(draw, losses=(*LOSSES, "logistic")):
    """A table, keywords for `descend`, and the X and y that descent sees. Some have twins or few rows."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    rows, width = draw(st.sampled_from([5, 20, 90])), draw(st.integers(1, 7))
    X = rng.normal(size=(rows, width)) + rng.normal(size=(rows, 1))
    y, loss = X @ rng.normal(size=width) + rng.normal(size=rows), draw(st.sampled_from(losses))
    if draw(st.booleans()):
        X = np.c_[X, X[:, 0]]
    X = (X + draw(st.sampled_from([0, 5]))) * 10.0 ** rng.integers(-1, 3, X.shape[1])
    table = pd.DataFrame(X).add_prefix("x").assign(y=y > np.median(y) if loss == "logistic" else y)
    model = {"target": "y", "features": table.columns[:-1], "scaling": draw(st.sampled_from(SCALINGS))}
    model["intercept"] = draw(st.booleans())
    return table, {**model, "loss": loss}, *matrices(table, **model)


def smooth_gradient(X, y, theta, loss, l2, is_slope):
    if loss == "logistic":
        return X.T @ (expit(X @ theta) - y) / len(y) + 2 * l2 * is_slope * theta
    return gradient_factor(loss, len(y)) * X.T @ (X @ theta - y) + 2 * l2 * is_slope * theta


def literal_loss(X, y, theta, loss):
    if loss == "logistic":
        return np.logaddexp(0, (1 - 2 * y) * (X @ theta)).mean()
    return gradient_factor(loss, len(y)) / 2 * np.sum((X @ theta - y) ** 2)


@given(problems(), penalties)
def test_the_exact_answer_is_the_minimum(problem, penalty):
    table, model, X, y = problem
    descent = descend(table, **model, **penalty)
    if descent.objective.has_answer:
        theta, is_slope = descent.path.answer, np.arange(X.shape[1]) >= model["intercept"]
        gradient, l1 = smooth_gradient(X, y, theta, model["loss"], penalty["l2"], is_slope), penalty["l1"]
        left = np.where(
            theta == 0, abs(gradient) - l1 * is_slope, abs(gradient + l1 * is_slope * np.sign(theta))
        )
        assert (left < 1e-8 * np.linalg.norm(X, axis=0) * np.linalg.norm(y)).all()


@given(problems(), penalties, st.integers(0, 60))
def test_plain_steps_are_the_textbook_loop(problem, penalty, steps):
    table, model, X, y = problem
    run, (l2, l1) = gdviz.descend(table, **model, **penalty, steps=steps), (penalty["l2"], penalty["l1"])
    theta, is_slope = np.zeros(X.shape[1]), np.arange(X.shape[1]) >= model["intercept"]
    for _ in range(steps):
        theta = theta - run.rate * smooth_gradient(X, y, theta, model["loss"], l2, is_slope)
        theta = np.sign(theta) * np.maximum(abs(theta) - run.rate * l1 * is_slope, 0)
    assert_allclose(run.coefficients(units="scaled")["gd"], theta, atol=1e-9 * abs(theta).max() + 1e-13)
    size = l2 * np.sum(theta[is_slope] ** 2) + l1 * np.sum(abs(theta[is_slope]))
    assert run.loss() == pytest.approx(literal_loss(X, y, theta, model["loss"]) + size, rel=1e-8)


@given(problems(["logistic"]))
def test_separable_is_what_a_linear_program_finds(problem):
    table, model, X, y = problem
    U, sizes, _ = np.linalg.svd(X / np.linalg.norm(X, axis=0), full_matrices=False)
    signed = U[:, sizes > 1e-10] * (2 * y - 1)[:, None]
    margin = -linprog(-signed.sum(axis=0), A_ub=-signed, b_ub=0 * y, bounds=(-1, 1)).fun
    assert (gdviz.descend(table, **model, steps=5).diagnosis.verdict == "separable") == (margin > 1e-3)


@pytest.mark.parametrize(("rows", "scaling"), [(200, "none"), (200, "minmax"), (30_000, "standard")])
def test_logistic_agrees_with_statsmodels(rows, scaling):
    rng = np.random.default_rng(rows)
    X = rng.normal(size=(rows, 3))
    y = rng.random(rows) < expit(X @ [1, -2, 0.3] + 0.5)
    X = (X + np.array([0, 50, 3])) * [1e-3, 1, 1e4]
    theirs = sm.Logit(y, sm.add_constant(X)).fit(disp=0, tol=1e-12)
    ours = gdviz.descend(X, y, loss="logistic", scaling=scaling, steps=0).coefficients()
    assert_allclose(ours["exact"], theirs.params, rtol=1e-8)
    assert_allclose(ours["std_error"], theirs.bse, rtol=1e-6)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize(
    "model", [{"loss": "sse", "l2": 30, "l1": 40}, {"loss": "logistic", "l2": 0.02, "l1": 0.1}]
)
def test_every_method_heads_for_the_same_answer(iris, optimizer, model):
    X, y = iris[["Petal.Length", "Sepal.Length", "Sepal.Width"]], iris["Species"] == "virginica"
    run = gdviz.descend(X, y, **model, optimizer=optimizer, steps=4000)
    exact = run.coefficients(units="scaled")["exact"]
    assert (exact == 0).any() and exact.iloc[1] > 0
    whole = run.coefficients(units="scaled")["gd"]
    assert_allclose(whole, exact, atol=0.01)
    assert (whole == 0).equals(exact == 0)
    batches = run.vary(
        batch_size=32, learning_rate=None, decay={"adagrad": 0, "rmsprop": 1e-4}.get(optimizer, 0.002)
    )
    assert_allclose(batches.coefficients(units="scaled")["gd"], exact, atol=0.02)


def test_extreme_scores_do_not_overflow():
    x, y = np.array([-3, -1, 1, 2, 1e6]), np.array([0, 1, 0, 1, 1])
    run = gdviz.descend(x, y, loss="logistic", scaling="none", start=[0, -1e3], learning_rate=1e-9, steps=3)
    assert run.loss(0) == pytest.approx(
        literal_loss(np.c_[np.ones(5), x], y, np.array([0, -1e3]), "logistic")
    )
    assert np.isfinite(run.coefficients().to_numpy()).all()


@pytest.mark.parametrize("model", [{"l1": 0.1}, {"loss": "logistic"}])
def test_the_grid_holds_the_true_loss(iris, model):
    table = iris.assign(y=iris["Species"] == "virginica")
    descent, (X, y) = descend(table, "y", ["Sepal.Length"], **model), matrices(table, "y", ["Sepal.Length"])
    places = np.stack(np.meshgrid([-2.0, 1, 3], [0.0, 4]), axis=-1)
    grid = loss_at(descent.objective, descent.path.answer, [1, 0], "scaled", places)
    fit = literal_loss(X, y, np.array([4, -2]), model.get("loss", "mse"))
    assert grid.shape == (2, 3) and grid[1, 0] == pytest.approx(fit + 2 * model.get("l1", 0))


@pytest.mark.parametrize(("units", "scaling"), [("scaled", "standard"), ("original", "none")])
def test_other_coefficients_follow_the_floor_of_the_valley(iris, units, scaling):
    features = ["Sepal.Length", "Petal.Width"]
    descent, (X, y) = (
        descend(iris, "Petal.Length", features),
        matrices(iris, "Petal.Length", features, scaling),
    )
    found = loss_at(descent.objective, descent.path.answer, [0, 1], units, np.array([1.0, 2.0]))
    assert found == pytest.approx(np.linalg.lstsq(X[:, 2:], y - X[:, :2] @ [1, 2])[1][0] / len(y))
