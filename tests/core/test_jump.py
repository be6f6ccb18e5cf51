import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import gdviz
from gdviz.core.loop import gradient_descent
from tests.descents import example
from tests.reference import LOSSES, gradient_factor, literal_loop, matrices, models, tables


@given(
    tables(), models, st.sampled_from(LOSSES), st.sampled_from([1e-7, 0.3, 0.99, 1.01]), st.integers(0, 200)
)
def test_equals_a_literal_loop(table, model, loss, share_of_limit, steps):
    features = list(table.columns[:-1])
    X, y = matrices(table, "y", features, **model)
    factor = gradient_factor(loss, len(y))
    rate = share_of_limit * 2 / (factor * np.linalg.norm(X, 2) ** 2)
    run = gdviz.descend(table, "y", features, learning_rate=rate, steps=steps, loss=loss, **model)
    expected = literal_loop(X, y, rate, steps, loss)
    # Each coefficient is held to its own scale: the furthest that its gradient could have moved it.
    reach = steps * rate * factor * np.linalg.norm(X, axis=0) * np.linalg.norm(y)
    assert (abs(run._theta() - expected) <= 1e-9 * reach).all()
    squares = ((X @ expected - y) ** 2).sum()
    assert run.loss() == pytest.approx(factor / 2 * squares, rel=1e-7, abs=1e-14 * factor * (y @ y))


def test_each_jump_is_one_step_of_the_loop_from_the_one_before():
    descent = example("diamonds").vary(steps=10**6)
    objective, method = descent.objective, descent.method
    for step in (0, 1, 999, 765_432):
        before, after = descent.path.at([step, step + 1])
        looped = gradient_descent(objective, method.optimizer, before, [objective.all_rows], method.rate, 0)
        assert_allclose(list(looped), [before, after], rtol=1e-11)


def test_a_billion_steps_reach_ols():
    found = gdviz.example("diamonds").vary(steps=10**9).coefficients()
    assert_allclose(found["gd"], found["ols"], rtol=1e-8)


def test_a_blow_up_has_an_infinite_loss():
    assert gdviz.example("iris").vary(learning_rate=5).loss() == np.inf
