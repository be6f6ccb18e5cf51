"""An exact answer is right, or it is refused."""

import pickle
from contextvars import copy_context

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.polynomial.chebyshev import chebvander

import gdviz
from gdviz.core.loop import objective_gradient
from gdviz.explain.penalty_path import penalty_path
from gdviz.losses import separation
from gdviz.losses.separation import separating_direction
from gdviz.scenes.penalties import penalty_scene
from gdviz.scenes.tables import comparison_table
from gdviz.stopping import on_progress
from tests.descents import descend

LOGISTIC = {"loss": "logistic", "steps": 0}
ADELIE = {"target": "species", "features": ["bill_length_mm"], "positive": "Adelie", **LOGISTIC}
GENTOO = {"target": "species", "features": ["flipper_length_mm"], "positive": "Gentoo", **LOGISTIC}
PENALTIES = [{}, {"l2": 0.01}, {"l1": 0.03}, {"l2": 0.01, "l1": 0.03}]


def loss_as_shown(descent, units):
    """From the coefficients that a user reads, and the plain columns."""
    objective = descent.objective
    X, y = descent.objective.units_named(units).scale_rows(descent.design.columns, descent.design.y)
    scores = X @ descent.objective.in_units(descent.path.answer, units)
    return np.logaddexp(0, (1 - 2 * y) * scores).mean() + objective.penalty_of(descent.path.answer)


@pytest.mark.parametrize("model", [ADELIE, GENTOO], ids=["Adelie", "Gentoo"])
@pytest.mark.parametrize("scaling", ["standard", "none"])
@pytest.mark.parametrize("penalty", [{}, {"l2": 1e-9}, {"l1": 0.01}, {"l1": 1e-6}], ids=str)
def test_a_higher_degree_is_no_worse_or_is_refused(penguins, model, scaling, penalty):
    best = np.inf
    for degree in range(1, 11):
        try:
            descent = descend(penguins, **model, **penalty, scaling=scaling, degree=degree)
        except gdviz.InputError as refusal:
            assert degree > 6 and "lower the degree" in str(refusal)
            assert ("standardize" in str(refusal)) == (scaling == "none")
            continue
        least = descent.objective.least_loss
        assert least < best + 1e-4
        best = min(best, least)
        for units in ("scaled", "original") if descent.objective.has_answer else ():
            assert loss_as_shown(descent, units) == pytest.approx(least, abs=1e-4)


@pytest.mark.filterwarnings("ignore:overflow encountered in exp")  # in statsmodels
@pytest.mark.parametrize("degree", [4, 7, 10])
def test_powers_give_the_fit_of_a_well_conditioned_basis(iris, degree):
    x, y = iris["Sepal.Length"].to_numpy(), (iris["Species"] == "versicolor").to_numpy()
    theirs = sm.GLM(y, chebvander((x - 6.1) / 1.8, degree), sm.families.Binomial()).fit(tol=1e-12)
    ours = descend(x, y, degree=degree, **LOGISTIC)
    assert loss_as_shown(ours, "original") <= -theirs.llf / len(y) + 1e-6


@pytest.mark.parametrize("loss", ["mse", "sse", "logistic"])
@pytest.mark.parametrize("penalty", PENALTIES, ids=str)
def test_only_the_minimum_meets_the_conditions(iris, loss, penalty):
    X, y = iris[["Sepal.Length", "Sepal.Width", "Petal.Width"]], (iris["Species"] == "versicolor") * 1
    descent = descend(X, y, loss=loss, **penalty)
    objective, exact = descent.objective, descent.path.answer
    assert objective.is_minimum(exact) and not objective.is_minimum(exact * np.nan)
    for nudge in 0.05 * np.eye(4):
        assert not objective.is_minimum(exact + nudge)
    assert not objective.is_minimum(
        descend(X, y, loss=loss, l1=1e9).path.answer
    )  # l1 cannot hold these zeros


def test_a_tiny_gradient_along_a_flat_valley_is_not_the_minimum():
    x = np.linspace(-9, -3, 80)
    objective = descend(x, np.sin(x), degree=8).objective
    off = objective.exact(np.zeros(9)) + 0.1 * objective.directions[-1] / np.sqrt(objective.curvatures[-1])
    assert abs(objective_gradient(objective, off, objective.all_rows)).max() < 1e-7
    assert not objective.is_minimum(off)


def test_an_answer_that_original_units_cannot_hold_is_refused():
    x = np.linspace(0, 1, 30)
    with pytest.raises(gdviz.InputError, match="cannot compute the lasso answer"):
        gdviz.descend(1e9 + x, np.sin(5 * x), degree=3, l1=1e-12)


@pytest.mark.parametrize("penalty", PENALTIES, ids=str)
def test_twin_columns_give_the_logistic_fit_that_descent_reaches(iris, penalty):
    X, y = iris[["Sepal.Width"]].assign(twin=iris["Sepal.Width"]), iris["Species"] == "versicolor"
    run = gdviz.descend(X, y, loss="logistic", **penalty)
    assert run.diagnosis.verdict == "converged"
    assert run.coefficients()["exact"].iloc[1] == pytest.approx(run.coefficients()["exact"].iloc[2])


def test_a_strong_lasso_leaves_only_the_intercept():
    X = [[1005, 8], [1004, 0], [1003, 4], [1009, 3], [1003, 0], [1002, 7]]
    exact = descend(X, [0, 1, 0, 0, 1, 0], l1=1, degree=5, **LOGISTIC).path.answer
    assert exact[0] == pytest.approx(np.log(0.5)) and not exact[1:].any()


def test_answers_on_the_side_do_not_take_a_run_down(penguins):
    with pytest.raises(gdviz.InputError, match="maximum-likelihood"):
        descend(penguins, **ADELIE, degree=10)
    run = gdviz.descend(penguins, **ADELIE, degree=10, l2=0.01).vary(steps=20)
    assert not run._descent.unpenalized.has_answer
    assert run.figure().frames and comparison_table(run._descent, 20, "original")


def test_a_penalty_path_has_only_answers_that_are_right(penguins):
    descent = descend(penguins, **ADELIE, degree=10, scaling="none", l1=1e17)
    path = penalty_path(descent, "l1", 8)
    assert all(
        descent.vary(l1=size).path.answer.tolist() == list(theta)
        for size, theta in zip(path.sizes, path.thetas, strict=True)
    )


def test_a_penalty_path_with_no_other_answer_keeps_the_runs_own(iris, monkeypatch):
    descent = descend(iris, "Petal.Length", ["Sepal.Length"], l2=0.123, holdout=0.2)
    monkeypatch.setattr("gdviz.core.objective.EXACTNESS", -1)
    assert penalty_path(descent, "l2").sizes.tolist() == [0.123] and penalty_scene(descent, "l2").panels


@pytest.fixture(scope="module")
def many_rows():
    """The last column is a rare category, all of one class."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30_000, 3))
    y = X.sum(axis=1) + rng.logistic(size=len(X)) > 0
    return np.c_[X, np.isin(np.arange(len(X)), np.flatnonzero(y)[:3])], y


def test_the_test_for_separation_solves_for_a_few_rows_at_a_time(many_rows, monkeypatch):
    (X, y), sizes, solve = many_rows, [], separation.solve_nonnegative
    monkeypatch.setattr(separation, "solve_nonnegative", lambda A, b: sizes.append(A.size) or solve(A, b))
    objective = descend(X, y, **LOGISTIC).objective
    assert not objective.has_minimum and objective.least_loss > 0 and sum(sizes) < 2000
    rest = descend(X[X[:, 3] == 0, :3], y[X[:, 3] == 0], **LOGISTIC).objective
    assert objective.least_loss * len(y) == pytest.approx(rest.least_loss * rest.rows, rel=1e-8)


def degree_that_separates(x, y):
    """A root at each value that both classes have, and one more wherever the sign would come out wrong."""
    shares = y.groupby(x).mean().to_numpy()
    pure = np.flatnonzero(np.isin(shares, [0, 1]))
    changes_sign, has_odd_roots = np.diff(shares[pure]) != 0, np.diff(pure) % 2 == 0
    return len(shares) - len(pure) + (changes_sign != has_odd_roots).sum()


@pytest.mark.parametrize("feature", ["Sepal.Length", "Sepal.Width", "Petal.Length", "Petal.Width"])
@pytest.mark.parametrize("positive", ["setosa", "versicolor", "virginica"])
def test_classes_are_separable_from_the_degree_that_counting_roots_gives(iris, feature, positive):
    x, y = iris[feature], iris["Species"] == positive
    for degree in range(1, 7):
        has_minimum = descend(x, y, degree=degree, **LOGISTIC).objective.has_minimum
        assert has_minimum == (degree < degree_that_separates(x, y))


def test_a_search_that_fails_is_no_evidence_of_separation(monkeypatch):
    monkeypatch.setattr(separation, "solve_nonnegative", lambda A, b: np.zeros(A.shape[1]))
    assert separating_direction(np.array([[1.0] * 9 + [-1.0]])) is None


def test_work_on_many_rows_can_be_stopped_and_its_result_sent(many_rows):
    X, y = many_rows
    objective = pickle.loads(pickle.dumps(descend(X, y, l1=0.01, **LOGISTIC).objective))

    def checkpoints_in(work):
        calls = []
        on_progress.set(lambda *told: calls.append(told))
        work()
        return len(calls)

    assert copy_context().run(checkpoints_in, lambda: descend(X, y, **LOGISTIC)) > 50
    assert copy_context().run(checkpoints_in, lambda: objective.loss(np.zeros((200, 5)))) > 50
