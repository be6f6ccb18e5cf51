import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gdviz
from gdviz.core.optimizers import OPTIMIZERS
from gdviz.explain.causes import find_causes
from tests.reference import LOSSES, gradient_factor, literal_loop, matrices, models, tables


def assert_remedies_work(run):
    diagnosis = run.diagnosis
    assert len(diagnosis.remedies) <= 3
    assert bool(diagnosis.remedies or diagnosis.why_no_remedy) == (diagnosis.verdict != "converged")
    for remedy in diagnosis.remedies:
        assert run.vary(**remedy.changes).diagnosis.verdict == "converged", remedy


def worst_miss(X, y, theta):
    """In tolerances, from NumPy's own least squares on columns of unit length. Duplicates count as one."""
    X, lengths = X / np.linalg.norm(X, axis=0), np.linalg.norm(X, axis=0)
    inverse = np.linalg.pinv(X, rcond=1e-11)
    ols, reached = inverse @ y, inverse @ (X @ (theta * lengths))
    noise = np.linalg.norm(X @ ols - y) / np.sqrt(len(y) - np.linalg.matrix_rank(X, rtol=1e-11))
    errors = max(0.01 * noise, 1e-11 * np.linalg.norm(y)) * np.linalg.norm(inverse, axis=1)
    return np.max(abs(reached - ols) / np.maximum(0.001 * abs(ols), errors))


@settings(max_examples=300)
@given(
    tables(),
    models,
    st.sampled_from(LOSSES),
    st.sampled_from([1e-3, 0.1, 0.5, 0.97, 1.03, 3]),
    st.sampled_from([3, 100, 1500]),
)
def test_a_literal_loop_agrees_with_the_verdict_and_every_remedy_converges(table, model, loss, share, steps):
    features = list(table.columns[:-1])
    X, y = matrices(table, "y", features, **model)
    limit = 2 / (gradient_factor(loss, len(y)) * np.linalg.norm(X, 2) ** 2)
    run = gdviz.descend(table, "y", features, learning_rate=share * limit, steps=steps, loss=loss, **model)
    diagnosis = run.diagnosis
    assert diagnosis.max_learning_rate == pytest.approx(limit, rel=1e-9, abs=0)

    late = literal_loop(X, y, share * limit, 1500, loss)
    has_blown_up = not abs(X @ np.nan_to_num(late, nan=1e200).clip(-1e200, 1e200)).max() < 100 * abs(y).max()
    assert has_blown_up == (diagnosis.verdict == "diverging")
    if not has_blown_up:
        theta = literal_loop(X, y, share * limit, steps, loss)
        misses = [worst_miss(X, y, theta)]
        if model["intercept"]:
            original = matrices(table, "y", features, "none")
            misses.append(worst_miss(*original, run._descent.objective.in_units(theta, "original")))
        assert (
            diagnosis.verdict == ("converged" if max(misses) <= 1 else "unfinished") or 0.5 < max(misses) < 2
        )
    assert has_blown_up or "overflow" not in diagnosis.message
    assert_remedies_work(run)


@given(tables(), models, st.sampled_from([0.01, 0.5, 0.99]))
def test_steps_needed_is_the_first_step_that_converges_for_good(table, model, share):
    run = gdviz.descend(table, "y", table.columns[:-1], steps=0, **model)
    run = run.vary(learning_rate=share * run._descent.max_rate)
    needed = run.diagnosis.steps_needed
    if needed and needed < 10**8:
        verdicts = [
            run.vary(steps=steps).diagnosis.verdict for steps in (needed - 1, needed, needed + 1, 9 * needed)
        ]
        assert verdicts == ["unfinished", "converged", "converged", "converged"]
    else:
        assert run.vary(steps=10**8 - 1).diagnosis.verdict == "unfinished"


@settings(max_examples=30)
@given(
    tables(),
    models,
    st.sampled_from(list(OPTIMIZERS)),
    st.sampled_from([None, 1, 8]),
    st.sampled_from([0.01, 1, 100]),
)
def test_remedies_for_every_method_converge(table, model, optimizer, batch_size, times_good_rate):
    run = gdviz.descend(
        table, "y", table.columns[:-1], steps=300, optimizer=optimizer, batch_size=batch_size, **model
    )
    run = run.vary(learning_rate=times_good_rate * run.rate)
    assert (run.diagnosis.max_learning_rate is None) == bool(
        batch_size or run._descent.method.optimizer.is_adaptive
    )
    assert_remedies_work(run)


def test_the_diamonds_example():
    diagnosis = gdviz.example("diamonds").diagnosis
    assert diagnosis.condition_number == pytest.approx(98746.907)
    assert diagnosis.max_learning_rate == pytest.approx(2.21470022e-5)
    assert "the loss looks flat" in diagnosis.message and "“carat” is 57% short" in diagnosis.message
    assert diagnosis.remedies[0].label == "Standardize the features"


def test_a_run_too_short_to_blow_up_is_still_diverging():
    diagnosis = gdviz.example("diamonds").vary(learning_rate=2.2148e-5, steps=3).diagnosis
    assert diagnosis.verdict == "diverging" and "not blown up yet" in diagnosis.message


def test_zigzag_is_mentioned_only_when_present():
    run = gdviz.example("iris")
    assert ["zigzag" in run.vary(learning_rate=rate).diagnosis.message for rate in (0.4, 0.9)] == [
        False,
        True,
    ]


@pytest.mark.parametrize("optimizer", ["gd", "adagrad"])
def test_collinear_columns_are_named_and_still_converge(iris, optimizer):
    table = iris.assign(inches=iris["Sepal.Length"] / 2.54)
    features = ["Sepal.Length", "Sepal.Width", "inches"]
    run = gdviz.descend(table, "Petal.Length", features, steps=50_000, scaling="none", optimizer=optimizer)
    assert run.diagnosis.verdict == "converged"
    assert "“Sepal.Length” and “inches” are collinear" in run.diagnosis.message


def test_with_no_remedy_it_says_why(iris):
    diagnosis = gdviz.descend(iris, "Petal.Length", ["Sepal.Length"], degree=10).diagnosis
    assert not diagnosis.remedies and "lower the degree" in diagnosis.why_no_remedy


@pytest.mark.parametrize("optimizer", ["momentum", "nesterov"])
@pytest.mark.parametrize("beta", [0.5, 0.9])
def test_momentum_has_its_own_stable_limit(optimizer, beta):
    run = gdviz.example("diamonds").vary(optimizer=optimizer, momentum=beta)
    below, above = (run.vary(learning_rate=share * run.diagnosis.max_learning_rate) for share in (0.98, 1.02))
    assert below.loss() < run.loss(0) < above.loss()
    assert below.diagnosis.verdict != above.diagnosis.verdict == "diverging"


def test_hovering_is_noisy_but_a_noisy_crawl_is_unfinished():
    run = gdviz.example("iris").vary(batch_size=4, steps=4000)
    assert run.diagnosis.verdict == "noisy" and run.diagnosis.steps_needed is None
    assert "Decay the rate" in [remedy.label for remedy in run.diagnosis.remedies]
    assert run.vary(learning_rate=1e-4).diagnosis.verdict == "unfinished"
    assert run.vary(learning_rate=0.9, batch_size=1).diagnosis.verdict == "diverging"
    assert run.vary(optimizer="rmsprop", batch_size=None, learning_rate=0.05).diagnosis.verdict == "noisy"


@pytest.mark.parametrize(
    ("shape", "titles"),
    [
        (lambda a, b: (a, b), []),
        (lambda a, b: (a, 100 * b), ["Columns on different scales"]),
        (lambda a, b: (a + 50, b), ["Columns far from zero"]),
        (lambda a, b: (a, a + 0.1 * b), ["Correlated columns"]),
    ],
)
def test_only_the_causes_that_hold_are_given(shape, titles):
    a, b, y = np.random.default_rng(0).normal(size=(3, 200))
    run = gdviz.descend(pd.DataFrame(np.transpose([*shape(a, b), y])), 2, [0, 1], scaling="none")
    assert [cause.title for cause in find_causes(run._descent.objective)] == titles
