"""What a loss says in one way agrees with what it says in the others."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from gdviz.core.loop import loss_gradient
from gdviz.core.loss import Loss
from gdviz.losses import LOSSES
from tests.losses.pseudo_huber import PSEUDO_HUBER

NUDGE = 1e-6


@pytest.fixture(params=[*LOSSES.values(), PSEUDO_HUBER], ids=lambda loss: loss.name)
def case(request):
    loss, random = request.param, np.random.default_rng(0)
    X, y = random.normal(size=(30, 3)), random.normal(size=30)
    return loss, X, (y > 0.3) * 1.0 if loss.predicts_classes else y, 2 * random.normal(size=(4, 3))


def test_the_derivative_and_the_curvature_are_slopes(case):
    loss, X, y, thetas = case
    scores = thetas @ X.T
    for function, slope in [(loss.value, loss.derivative), (loss.derivative, loss.curvature)]:
        rise = function(scores + NUDGE, y) - function(scores - NUDGE, y)
        assert_allclose(slope(scores, y), rise / (2 * NUDGE), atol=1e-7)
    assert loss.curvature(scores, y).max() == pytest.approx(loss.most_curvature, rel=0.01)


def test_a_shortcut_gives_what_the_definition_does(case):
    loss, X, y, thetas = case
    assert_allclose(loss.total(thetas, X, y), Loss.total(loss, thetas, X, y))
    assert_allclose(loss.parabola(X @ thetas[0], y), Loss.parabola(loss, X @ thetas[0], y), atol=1e-14)
    scores = np.linspace(-3, 3, 60_001)
    of_the_mean = scores[abs(loss.predict(scores) - y.mean()).argmin()]
    assert loss.without_features(y, True) == pytest.approx(loss.value(of_the_mean, y).mean(), rel=1e-4)
    assert loss.without_features(y, False) == pytest.approx(loss.value(0.0, y).mean())


def test_the_script_lines_give_the_same_numbers(case):
    loss, X, y, [theta, *_] = case
    names, factor = {"np": np, "X": X, "y": y, "theta": theta, "n": len(y)}, loss.factor.on(len(y))
    exec("\n".join(loss.functions_code["python"]), names)
    assert eval(loss.value_code("X", "y", "theta", "n"), names) == pytest.approx(
        factor * loss.total(theta, X, y)
    )
    errors = loss.derivative_code.format(scores="X @ theta", y="y")
    gradient = eval(loss.factor.times(f"(X.T @ ({errors}))", "n"), names)
    assert_allclose(gradient, loss_gradient(loss, theta, (X, y, factor)))
