import subprocess
import tracemalloc
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import gdviz
from gdviz.core.batches import batches, shuffles
from gdviz.core.looped import LoopedPath
from gdviz.stopping import listening, on_progress
from tests.descents import descend, example
from tests.reference import LOSSES, gradient_factor, matrices, models, tables

# From torch.optim 2.13 in float64, with its defaults and momentum 0.9.
TORCH = {
    "gd": [2.639795289763, 0.7049694095615, -0.3278017700875, 0.8156273640896],
    "momentum": [3.75256968171, 0.6166657939961, -0.2839638041299, 1.049448350413],
    "nesterov": [3.74104110745, 0.6318488615404, -0.2913936027805, 1.063145922891],
    "adagrad": [0.1399584540661, 0.1360339860785, -0.1329831559119, 0.1359296591683],
    "rmsprop": [1.367478760119, 0.7864042051652, -0.3803999866964, 0.824071247729],
    "adam": [0.5863995872756, 0.5200213271202, -0.4504079309327, 0.5184526218161],
}


@pytest.mark.parametrize("optimizer", TORCH)
def test_matches_torch(iris, optimizer):
    features = ["Sepal.Length", "Sepal.Width", "Petal.Width"]
    run = gdviz.descend(iris, "Petal.Length", features, learning_rate=0.01, steps=60, optimizer=optimizer)
    assert_allclose(run._theta(), TORCH[optimizer], rtol=1e-10)


@given(tables(awkward=False), models, st.sampled_from(LOSSES), st.integers(1, 11), st.sampled_from([0, 0.1]))
def test_mini_batches_equal_a_literal_loop(table, model, loss, size, decay):
    features = list(table.columns[:-1])
    run = gdviz.descend(
        table, "y", features, steps=90, loss=loss, batch_size=size, decay=decay, seed=7, **model
    )
    X, y = matrices(table, "y", features, **model)
    in_turn = (order[at : at + size] for order in shuffles(len(y), 7) for at in range(0, len(y), size))
    theta = np.zeros(X.shape[1])
    for step, rows in enumerate(islice(in_turn, 90)):
        slope = gradient_factor(loss, len(rows)) * X[rows].T @ (X[rows] @ theta - y[rows])
        theta = theta - run.rate / (1 + decay * step) * slope
    assert_allclose(run._theta(), theta, rtol=1e-8, atol=1e-12)
    assert run.loss() == pytest.approx(gradient_factor(loss, len(y)) / 2 * ((X @ theta - y) ** 2).sum())


def test_each_pass_uses_every_row_once_and_keeps_the_short_batch(diamonds):
    descent = descend(diamonds, "price", ["carat"], batch_size=1000)
    targets = [y for _, y, _ in islice(batches(descent.objective, descent.method), 108)]
    assert [len(y) for y in targets[52:55]] == [1000, 940, 1000]
    first, second = np.concatenate(targets[:54]), np.concatenate(targets[54:])
    assert sorted(first) == sorted(second) == sorted(diamonds["price"]) and list(first) != list(second)


def test_shuffles_are_those_of_r(rscript):
    program = "set.seed(135); for (pass in 1:3) cat(order(runif(2000)) - 1, '')"
    printed = subprocess.run([rscript, "-e", program], capture_output=True, text=True, check=True).stdout
    assert list(map(int, printed.split())) == np.concatenate([*islice(shuffles(2000, 135), 3)]).tolist()


def test_the_loop_and_the_jump_agree():
    descent = example("diamonds")
    looped = LoopedPath(descent.objective, descent.start, 2000, descent.method)
    assert_allclose(looped.at(range(2001)), descent.path.at(range(2001)), rtol=1e-8, atol=1e-12)


def test_parameters_can_be_set():
    run = gdviz.example("iris").vary(steps=30)
    assert_allclose(run.vary(optimizer="nesterov", momentum=0)._theta(), run._theta())
    # With no memory, Adam and RMSProp both step by the sign of the gradient.
    for optimizer in ("adam", "rmsprop"):
        signs = run.vary(optimizer=optimizer, momentum=0, smoothing=0, epsilon=1e-30)
        assert_allclose(signs._theta() - run._descent.start, [-0.3, 0.3])


def test_a_step_that_was_not_kept_is_still_exact():
    run = gdviz.example("iris").vary(batch_size=3, steps=5000)
    assert 1234 not in run._descent.path._kept_steps
    assert list(run._theta(1234)) == list(run.vary(steps=1234)._theta())


def test_the_longest_run_keeps_little_and_a_longer_one_is_refused():
    run = gdviz.example("diamonds").vary(optimizer="momentum", steps=100_000)
    tracemalloc.start()
    run.loss()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_500_000  # every step would take 5.6 MB
    with pytest.raises(gdviz.InputError, match="100,000"):
        run.vary(steps=100_001)


def test_a_long_run_reports_progress_and_can_be_stopped():
    def stop_midway(done, steps):
        if done >= steps // 10:
            raise KeyboardInterrupt(done)

    with listening(on_progress, stop_midway), pytest.raises(KeyboardInterrupt, match="10000"):
        gdviz.example("iris").vary(optimizer="adam", steps=100_000).loss()
