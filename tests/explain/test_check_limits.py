"""What `check` does with many rows, and with numbers that no float can hold."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import gdviz
from gdviz.checking import check_printed
from gdviz.explain.check.mistakes import Rows
from gdviz.explain.check.steps import Steps
from tests.descents import descend

HUGE = 10**400


@pytest.fixture(scope="module")
def large():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(7000, 20)) + rng.normal(size=(7000, 1))
    return X, (X[:, 0] + 1 + rng.logistic(size=len(X)) > 0) * 1


def history_of(X, y, factors=1):
    X, thetas = np.c_[np.ones(len(y)), X], [np.zeros(X.shape[1] + 1)]
    for _ in range(15):
        thetas.append(thetas[-1] - 0.3 * factors * (expit(X @ thetas[-1]) - y) @ X / len(y))
    return np.array(thetas)


def test_a_large_logistic_log_is_cleared_in_few_passes_over_the_rows(large, monkeypatch):
    (X, y), passes, gradient = large, [], Rows.gradient
    monkeypatch.setattr(Rows, "gradient", lambda rows, at: passes.append(len(rows.y)) or gradient(rows, at))
    assert gdviz.check(X, y, history_of(X, y)).verdict == "correct"
    assert passes.count(len(y)) < 250


def test_a_large_logistic_log_has_its_bug_named(large):
    X, y = large
    assert gdviz.check(X, y, history_of(X, y, -1)).causes == ("wrong_sign",)


def test_a_large_printed_log_is_searched_in_two_scalings_at_most(large, monkeypatch):
    (X, y), searches, conclude = large, [], Steps.conclude
    monkeypatch.setattr(Steps, "conclude", lambda steps: searches.append(steps) or conclude(steps))
    history = history_of((X - X.min(axis=0)) / np.ptp(X, axis=0), y)
    text = "\n".join(" ".join(f"{value:.10f}" for value in theta) for theta in history)
    found = check_printed(descend(X, y, loss="logistic", steps=0), text)
    assert found.verdict == "correct" and "Min-max" in found.message and len(searches) == 2


def test_a_logistic_log_too_long_to_repeat_is_not_given_squared_errors(large, monkeypatch):
    X, y = large
    monkeypatch.setattr("gdviz.limits.MAX_BATCH_WORK", 10 * X.size)
    report = gdviz.check(X, y, history_of(X, y))
    assert report.verdict == "correct" and "the least is" not in report.message and report.figure().data


@pytest.mark.parametrize(
    "given",
    [
        {"X": [1, 2, HUGE]},
        {"X": pd.DataFrame({"x": [1, 2, HUGE]}, dtype=object)},
        {"y": np.array([1, 2, -HUGE])},
        {"history": [[0, 0], [1, HUGE], [2, 2]]},
        {"history": [(0, [0]), (1, [HUGE]), (2, [2])]},
        {"history": HUGE},
        {"history": None, "losses": [3, 2, HUGE]},
        {"history": None, "gradient": lambda theta: [HUGE, 1]},
        {"history": None, "gradient": HUGE},
        {"learning_rate": HUGE},
        {"learning_rate": -HUGE},
    ],
    ids=lambda given: list(given)[-1],
)
def test_a_number_too_large_for_a_float_is_refused(given):
    with pytest.raises(gdviz.InputError):
        gdviz.check(**{"X": [1, 2, 4], "y": [1, 2, 3], "history": [[0, 0], [1, 1], [2, 2]]} | given)
