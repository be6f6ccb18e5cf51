"""A loss from one file gets a true answer, picture, formula, script and verdict."""

import re
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import least_squares
from scipy.special import huber

import gdviz
from gdviz.checking import check_printed
from gdviz.explain import mathematics
from gdviz.losses import LOSSES
from gdviz.scenes import styles
from gdviz.scenes.overview import View, overview
from tests.losses.pseudo_huber import PSEUDO_HUBER, PseudoHuber
from tests.scenes.test_models import rings_in_view
from tests.ui.app import App

RANDOM = np.random.default_rng(5)
X = RANDOM.normal(2, 1, 41)
Y = 1 + 2 * X + RANDOM.standard_t(1.5, 41)
A = np.column_stack([np.ones(41), X])
MODEL = {"loss": "pseudo_huber", "scaling": "none"}


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(LOSSES, PSEUDO_HUBER.name, PSEUDO_HUBER)


def loss_at(theta, y=Y):
    return np.mean(np.sqrt(1 + (np.asarray(theta) @ A.T - y) ** 2) - 1, axis=-1)


def minimum(y=Y, scale=1.0):
    to_the_end = dict.fromkeys(["xtol", "ftol", "gtol"], 1e-15)
    return least_squares(lambda theta: A @ theta - y, [0, 0], loss="soft_l1", f_scale=scale, **to_the_end).x


def test_its_steps_and_its_answer():
    run, theta = gdviz.descend(X, Y, **MODEL, learning_rate=0.1, steps=40), np.zeros(2)
    for _ in range(40):
        theta -= 0.1 * A.T @ ((A @ theta - Y) / np.sqrt(1 + (A @ theta - Y) ** 2)) / 41
    table = run.coefficients()
    assert_allclose(table["gd"], theta, rtol=1e-12)
    assert_allclose(table["exact"], minimum(), rtol=1e-6)
    assert run.loss() == pytest.approx(loss_at(theta))
    assert table["std_error"].isna().all() and run.equivalents() == {}  # nothing is borrowed from OLS


@pytest.mark.parametrize("size", [1, 300])
def test_its_answer_in_other_units(size):
    run = gdviz.descend(X, size * Y, loss="pseudo_huber", steps=0)
    assert_allclose(run.coefficients()["exact"], minimum(size * Y), rtol=1e-5)
    scaled = run.vary(scale_target=True).coefficients()["exact"]
    assert_allclose(scaled, minimum(size * Y, size * Y.std(ddof=1)), rtol=1e-5)


def test_a_loss_with_no_curvature_far_from_its_answer(monkeypatch):
    class Huber(PseudoHuber):
        def value(self, scores, y):
            return huber(1, scores - y)

        def derivative(self, scores, y):
            return (scores - y).clip(-1, 1)

        def curvature(self, scores, y):
            return (abs(scores - y) <= 1) * 1.0

    monkeypatch.setitem(LOSSES, "huber", Huber("huber", "Huber loss", PSEUDO_HUBER.factor))
    theta = gdviz.descend(X, Y + 100, loss="huber").coefficients()["exact"]
    assert_allclose((A @ theta - Y - 100).clip(-1, 1) @ A, 0, atol=1e-8)


def test_its_picture():
    fit, loss, _ = overview(gdviz.descend(X, Y, **MODEL)._descent, View()).panels
    [exact] = [mark for mark in fit.marks if mark.style == styles.OLS_LINE]
    assert_allclose(exact.y, minimum()[0] + minimum()[1] * exact.x, rtol=1e-6)
    assert exact.name == "exact" and loss.y.title == "pseudo-Huber loss"

    pieces = rings_in_view(overview(gdviz.descend(X, Y, **MODEL)._descent, View("scaled")))
    heights = [loss_at(piece) for piece in pieces]
    assert len(pieces) >= 8 and all(np.ptp(each) < 0.05 * each.mean() for each in heights)


def test_its_formulas():
    path = gdviz.descend(X, Y, **MODEL, l2=0.5)._descent.path
    assert mathematics.loss(path)[0] == r"L(\theta) = \frac{1}{41} \sum (r - 1) + 0.5 \sum w^2"
    assert mathematics.gradient(path.objective, None).endswith(r"X^\top ((X\theta - y) / r) + 1 \, w")
    assert r"\operatorname{diag}(r^{-3})" in mathematics.valley(path)[0]


@pytest.mark.parametrize("language", ["python", "r"])
@pytest.mark.parametrize("more", [{}, {"l1": 0.1, "batch_size": 8, "holdout": 0.2, "scale_target": True}])
def test_its_scripts(language, more, tmp_path, request):
    run = gdviz.descend(X, Y, loss="pseudo_huber", steps=30, **more)
    (tmp_path / "data.csv").write_bytes(run.data_csv())
    (tmp_path / "script").write_text(run.code(language), encoding="utf-8")
    program = sys.executable if language == "python" else request.getfixturevalue("rscript")
    printed = subprocess.check_output([program, "script"], cwd=tmp_path, text=True)
    rows = [line.split()[-3:-1] for line in printed.splitlines()[2:5]]
    assert_allclose(np.array(rows[:2], float), run.coefficients()[["exact", "gd"]], rtol=1e-6)
    assert float(rows[2][1]) == pytest.approx(run.loss(), rel=1e-6)


@pytest.mark.parametrize(
    ("method", "verdict"),
    [
        ({"learning_rate": 0.2, "steps": 2000}, "converged"),
        ({"learning_rate": 0.01, "steps": 50}, "unfinished"),
        ({"learning_rate": 5, "steps": 200}, "diverging"),
        ({"learning_rate": 0.2, "steps": 2000, "batch_size": 4}, "noisy"),
    ],
)
def test_its_verdicts_and_remedies(method, verdict):
    run = gdviz.descend(X, Y, **MODEL, **method)
    assert run.diagnosis.verdict == verdict and "OLS" not in run.diagnosis.message
    assert np.allclose(run.coefficients()["gd"], minimum(), atol=0.005) == (verdict == "converged")
    assert bool(run.diagnosis.remedies) == (verdict != "converged")
    for remedy in run.diagnosis.remedies:
        assert_allclose(run.vary(**remedy.changes).coefficients()["gd"], minimum(), atol=0.005)


def test_its_steps_are_not_judged_by_another_loss():
    run = gdviz.descend(X, Y, **MODEL)._descent
    found = check_printed(run, "\n".join(f"{b:.4f} {w:.4f}" for b, w in run.path.at(list(range(21)))))
    assert found.verdict == "unclear" and "pseudo-Huber" in found.message


def test_the_page_offers_it_and_says_nothing_of_another_loss():
    app = App(data="iris", steps="50").unfold("Model").set("selectbox", "Loss", "pseudo_huber")
    app.opened["mathematics"] = True
    for tab in ["Coefficients", "Why", "Race", "Export"]:
        said = " ".join([app.open_tab(tab).text, *(formula.value for formula in app.test.latex)])
        assert "pseudo-Huber" in said or tab != "Coefficients"
        assert not re.search(r"OLS|\bMSE|lVert|logistic|fault in gdviz", said)
    assert App(**app.test.query_params).settings.loss == "pseudo_huber"
