"""What is said of held-out rows, penalties and classes."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model

import gdviz
from gdviz.explain import mathematics, race, valley
from gdviz.explain.penalty_path import penalty_path
from gdviz.explain.worked_step import work_step
from tests.reference import matrices

FEATURES = ["Sepal.Length", "Sepal.Width", "Petal.Width"]
MODELS = [
    {"l2": 0.2},
    {"l2": 9, "loss": "sse", "intercept": False},
    {"l1": 0.05, "loss": "half_mse", "scale_target": True},
    {"l1": 4, "l2": 7, "loss": "half_sse", "scaling": "minmax"},
    {"loss": "logistic"},
    {"loss": "logistic", "l2": 0.01},
    {"loss": "logistic", "l2": 0.01, "l1": 0.03},
]


@pytest.fixture(params=MODELS, ids=str)
def model(request, iris):
    """A run, and the X and y that it descends on."""
    keywords = request.param
    y = iris["Species"] == "versicolor" if keywords.get("loss") == "logistic" else iris["Petal.Length"]
    table, scaling = iris.assign(y=y), {name: value for name, value in keywords.items() if "scal" in name}
    intercept = keywords.get("intercept", True)
    X, y = matrices(table, "y", FEATURES, **scaling, intercept=intercept)
    return gdviz.descend(table, "y", FEATURES, **keywords, steps=20), X[:, intercept:], y


def wave(rows=30, **keywords):
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, rows)
    return gdviz.descend(x, np.sin(3 * x) + rng.normal(0, 0.3, rows), degree=10, holdout=0.5, **keywords)


def test_nothing_is_called_ols_and_remedies_work(model):
    run, descent = model[0], model[0]._descent
    words = [run.diagnosis.message, *valley.describe(descent), *mathematics.loss(descent.path), run.code()]
    words += [*race.result(race.entrant(descent, "adam", tuned=False), descent), *run.coefficients()]
    assert "ols" not in " ".join(words).lower()
    assert run.coefficients()["std_error"].isna().all() == bool(descent.objective.penalty)
    assert (run.diagnosis.max_learning_rate is not None) == descent.objective.is_quadratic
    assert run.diagnosis.remedies
    assert {run.vary(**each.changes).diagnosis.verdict for each in run.diagnosis.remedies} == {"converged"}
    assert run.identify(run.coefficients()["gd"])[0].causes == ()


def test_the_safe_rate_descends_and_a_wild_one_diverges(model):
    run = model[0]
    safe = run.vary(learning_rate=0.999 * run.diagnosis.safe_learning_rate, steps=50)
    assert (np.diff([safe.loss(step) for step in range(51)]) < 1e-12).all()
    assert run.vary(learning_rate=100 * safe.rate).diagnosis.verdict == "diverging"


@pytest.mark.parametrize("optimizer", ["gd", "adam"])
def test_the_worked_step_adds_up(iris, optimizer):
    descent = gdviz.descend(iris, "Petal.Length", FEATURES, l1=0.5, optimizer=optimizer)._descent
    before, *_, subtracted, moved, pulled, after = work_step(descent.path, 7).columns.values()
    assert_allclose(before - subtracted, moved)
    assert_allclose(moved - pulled, after)
    assert pulled[0] == pytest.approx(0, abs=1e-12) and abs(pulled[1:]).min() > 1e-6


def test_the_penalty_path_runs_from_no_penalty_to_zero(model):
    descent = model[0]._descent.vary(l2=0)
    path = penalty_path(descent, "l1", 20)
    assert_allclose(path.thetas[0], descent.unpenalized.exact(descent.start), rtol=0.1, atol=0.02)
    assert not path.thetas[-1, -3:].any() and path.thetas[-2, -3:].any()
    assert_allclose(path.thetas[9], descent.vary(l1=path.sizes[9]).path.answer)


def test_overfitting_is_named_and_each_remedy_predicts_better():
    run = wave(steps=10**9)
    assert run.diagnosis.verdict == "overfitting"
    stop, penalty, degree = run.diagnosis.remedies
    assert stop.changes["steps"] == run.diagnosis.best_step
    assert penalty.changes["l2"] > 0 and degree.changes["degree"] < 10
    assert all(
        run.vary(**each.changes).holdout_loss() < run.holdout_loss() for each in (stop, penalty, degree)
    )


def test_no_more_steps_are_urged_toward_a_worse_fit():
    stopped = wave(steps=wave(steps=10**9).diagnosis.best_step)
    assert (
        stopped.diagnosis.message.startswith("Stopped early.")
        and "would take" not in stopped.diagnosis.message
    )
    for run in (stopped, wave(steps=3)):
        assert all(
            run.vary(**each.changes).holdout_loss() < run.holdout_loss() for each in run.diagnosis.remedies
        )


@pytest.mark.parametrize("method", [{}, {"optimizer": "momentum"}, {"batch_size": 4}, {"l1": 1e-4}])
def test_the_best_step_is_the_best_of_all_steps(method):
    run = wave(steps=5000, **method)
    descent = run._descent
    assert (
        run.diagnosis.best_step == descent.objective.holdout_loss(descent.path.at(np.arange(5001))).argmin()
    )


def test_held_out_rows_touch_nothing():
    table = gdviz.load_dataset("penguins").astype({"island": str})
    model = {"target": "sex", "features": ["body_mass_g", "island"], "loss": "logistic", "steps": 30}
    held = gdviz.descend(table, **model, holdout=0.2, seed=3).holdout_rows
    table.loc[table.index[held[:2]], "island"] = "Anvers"  # it would be the baseline
    run, alone = gdviz.descend(table, **model, holdout=0.2, seed=3), table.drop(table.index[held])
    assert (len(held), run.rows_used) == (67, 266)
    pd.testing.assert_frame_equal(run.coefficients(), gdviz.descend(alone, **model).coefficients())
    assert "In 2 held-out rows, a category" in run.diagnosis.message

    rows = table.iloc[held]
    columns = [rows["body_mass_g"], rows["island"] == "Dream", rows["island"] == "Torgersen"]
    intercept, *slopes = run.coefficients()["gd"]
    chances = 1 / (1 + np.exp(-intercept - np.array(columns, float).T @ slopes))
    assert run.holdout_loss() == pytest.approx(
        -np.log(np.where(rows["sex"] == "male", chances, 1 - chances)).mean()
    )
    assert run.vary(holdout=0).rows_used == 333 and list(run.vary(seed=4).holdout_rows) != list(held)


def test_classes_that_only_touch_have_no_answer_either():
    run = gdviz.descend([1, 2, 3, 3, 4, 5], [0, 0, 0, 1, 1, 1], loss="logistic")
    assert run.diagnosis.verdict == "separable" and "right on it" in run.diagnosis.message
    assert run.coefficients()[["exact", "std_error"]].isna().all(axis=None)
    assert run._descent.objective.least_loss == pytest.approx(np.log(2) / 3)
    assert run.vary(**run.diagnosis.remedies[0].changes).diagnosis.verdict == "converged"


@pytest.mark.parametrize(
    ("no", "yes", "named"),
    [(0, 1, True), (False, True, 1), (1.0, 2.0, 2), ("no", "yes", "yes"), (-1, 1, "1")],
)
def test_two_classes_in_any_spelling(no, yes, named):
    x, y = [1, 2, 3, 4, 5, 6], [no, yes, no, no, yes, yes]
    slopes = [
        gdviz.descend(x, y, loss="logistic", positive=positive).coefficients()["exact"].iloc[1]
        for positive in (None, named, no)
    ]
    theirs = (
        linear_model.LogisticRegression(C=np.inf, tol=1e-10).fit(np.c_[x], [0, 1, 0, 0, 1, 1]).coef_[0, 0]
    )
    assert_allclose(slopes, [theirs, theirs, -theirs], rtol=1e-5)


@pytest.mark.parametrize("penalty", [{"l2": 1e-12}, {"l1": 1e-12}])
def test_a_tiny_penalty_puts_the_answer_far_away(iris, penalty):
    run = gdviz.descend(iris, "Species", ["Petal.Length"], loss="logistic", positive="setosa", **penalty)
    assert run.diagnosis.verdict == "unfinished" and run.coefficients()["exact"].iloc[1] < -20


def test_a_strong_penalty_is_not_blamed_on_the_columns(iris):
    run = gdviz.descend(iris, "Petal.Length", FEATURES, l2=1e12)
    assert "as the penalty adds" in run.diagnosis.message and "Lower l2" in run.diagnosis.why_no_remedy


def test_a_noisy_run_with_held_out_rows_is_not_told_to_stop_at_a_lucky_batch(iris):
    diagnosis = gdviz.descend(iris, "Petal.Length", ["Sepal.Length"], batch_size=5, holdout=0.3).diagnosis
    assert diagnosis.verdict == "noisy"
    assert "Use all rows in each step" in [remedy.label for remedy in diagnosis.remedies]
