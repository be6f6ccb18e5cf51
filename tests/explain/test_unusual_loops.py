"""Sound loops that no method describes must not be blamed, and mistakes with no name should be."""

import numpy as np
import pytest

import gdviz


def gradient(A, y, theta):
    return 2 * A.T @ (A @ theta - y) / len(y)


def logged(step, seed, rate=0.02, is_centred=False):
    """The report on 50 steps from a far start. `step` gets the rows, the coefficients and a count."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=30) if is_centred else rng.uniform(0, 2, 100)
    y, A = (0.1 * x if is_centred else 4 + 3 * x) + rng.normal(size=len(x)), np.c_[np.ones(len(x)), x]
    history = [rng.normal(size=2) * [1, 5][seed % 2]]
    for count in range(50):
        history.append(history[-1] - rate * step(A, y, history[-1], count))
    return gdviz.check(x, y, history=history)


SOUND = {
    "clipped": lambda A, y, theta, _: gradient(A, y, theta).clip(-1, 1),
    "signs": lambda A, y, theta, _: np.sign(gradient(A, y, theta)),
    "Huber": lambda A, y, theta, _: 5 * A.T @ (A @ theta - y).clip(-1, 1) / len(y),
    "absolute errors": lambda A, y, theta, _: A.T @ np.sign(A @ theta - y) / len(y),
    "a training split": lambda A, y, theta, _: gradient(A[:18], y[:18], theta),
    "a strong decay of all weights": lambda A, y, theta, count: (
        (gradient(A, y, theta) + 9 * theta) / (1 + count)
    ),
}
WRONG = {
    "x squared": lambda A, y, theta, _: (A**2).T @ (A @ theta - y) / len(y),
    "the loss for the gradient": lambda A, y, theta, _: np.full(2, np.mean((A @ theta - y) ** 2) / 200),
}
NAMED = {
    "summed_terms": lambda A, y, theta, _: np.full(2, gradient(A, y, theta).sum()),
    "x_in_intercept": lambda A, y, theta, _: gradient(A, y, theta)[[1, 1]],
    "wrong_sign": lambda A, y, theta, row: -gradient(A[[row]], y[[row]], theta) / 20,
    "missing_x": lambda A, y, theta, row: gradient(A[[row]], y[[row]], theta)[[0, 0]],
}


@pytest.mark.parametrize("name", SOUND)
@pytest.mark.parametrize(("seed", "is_centred"), [(0, False), (1, False), (1, True)])
def test_unusual_sound_loops_are_not_blamed(name, seed, is_centred):
    assert logged(SOUND[name], seed, is_centred=is_centred).verdict != "bug"


@pytest.mark.parametrize("name", WRONG)
def test_mistakes_with_no_name_are_found(name):
    report = logged(WRONG[name], 0)
    assert (report.verdict, report.causes, report.first_wrong_step) == ("bug", (), 1)


@pytest.mark.parametrize("cause", NAMED)
def test_mistakes_are_named_on_all_rows_and_on_single_ones(cause):
    assert logged(NAMED[cause], 0).causes == (cause,)


def test_round_steps_that_look_like_few_digits_are_not_blamed():
    x = np.random.default_rng(1).uniform(0, 2, 100)
    assert gdviz.check(x, 4 + 3 * x, history=np.outer(np.arange(51), [0.02, 0.02])).verdict != "bug"


def test_an_average_that_is_left_in_the_next_sum_is_not_momentum():
    average = np.zeros(2)

    def step(A, y, theta, _):
        average[:] = (average + A.T @ (A @ theta - y)) / len(y)
        return average

    assert logged(step, 0).causes == ("gradient_not_cleared",)


def test_random_rows_at_a_falling_rate_are_cleared():
    rows = np.random.default_rng(5).integers(100, size=(50, 1))
    report = logged(lambda A, y, theta, at: gradient(A[rows[at]], y[rows[at]], theta) / (at + 50), 0, rate=5)
    assert report.verdict == "correct" and report.learning_rate == pytest.approx(0.1)


@pytest.mark.parametrize("factor", [3, 3.42, 5])
def test_a_rate_for_each_term_is_not_taken_for_momentum(factor):
    x = np.random.default_rng(0).normal(size=60)
    x, history = (x - x.mean()) / x.std(), [np.zeros(2)]
    y = 4 + 3 * x + np.sin(np.arange(60))
    for _ in range(20):
        history.append(history[-1] - [0.05 * factor, 0.05] * gradient(np.c_[np.ones(60), x], y, history[-1]))
    assert gdviz.check(x, y, history=history).verdict == "unclear"


def test_summed_slopes_are_the_terms_that_are_blamed():
    report = logged(lambda A, y, theta, _: gradient(A, y, theta) * [1, 100], 0, rate=0.0005)
    assert (report.causes, report.wrong_terms) == (("summed_slopes",), (1,))
