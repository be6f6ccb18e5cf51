"""The pictures of held-out rows, penalties and classes show the true numbers."""

import numpy as np
import pytest
from matplotlib.path import Path
from numpy.testing import assert_allclose
from scipy.special import expit

import gdviz
from gdviz.board.live import LivePicture
from gdviz.explain.sweep import trial_steps
from gdviz.figures.picture import shapes
from gdviz.scenes import styles
from gdviz.scenes.overview import View, overview
from gdviz.scenes.tables import comparison_table
from tests.descents import descend, example

PENGUINS, BILL = gdviz.load_dataset("penguins"), ["bill_length_mm", "bill_depth_mm"]


def marks(panel, style):
    return [mark for mark in panel.marks if mark.style == style]


def test_held_out_rows_have_their_own_points_curve_and_best_step():
    run = example("overfitting")
    fit, loss, _ = overview(run, View()).panels
    [points], [curve] = marks(fit, styles.HELD_DATA), marks(loss, styles.HELD_CURVE)
    assert_allclose(points.y, gdviz.load_dataset("iris")["Petal.Length"][run.design.holdout_rows])
    assert_allclose(curve.y, run.objective.holdout_loss(run.path.at(curve.steps)))
    assert [mark.x[0] for mark in loss.marks if mark.labels] == [run.path.best_step]


def test_a_penalized_answer_is_blue_and_ols_is_beside_it():
    run = descend(PENGUINS, "body_mass_g", BILL[:1], l2=1)
    ridge, ols = (
        next(mark for mark in overview(run, View()).panels[0].marks if mark.name == name)
        for name in ("ridge", "OLS")
    )
    complete = PENGUINS.dropna(subset="body_mass_g")
    assert_allclose(ols.y, np.polyval(np.polyfit(complete[BILL[0]], complete.body_mass_g, 1), ols.x))
    assert ridge.style == styles.OLS_LINE != ols.style and np.ptp(ridge.y) < 0.6 * np.ptp(ols.y)
    assert comparison_table(run, 1, "original").header[1::3] == ["ridge", "OLS, with no penalty"]


@pytest.mark.parametrize(
    "model", [{"target": "body_mass_g", "l1": 300}, {"target": "sex", "loss": "logistic"}]
)
def test_the_true_loss_is_level_along_each_contour(model):
    run = descend(PENGUINS, features=BILL[:1], **model)
    heights = [
        np.sqrt(run.objective.excess_loss(ring)) for ring in rings_in_view(overview(run, View("scaled")))
    ]
    assert len(heights) >= 8 and all(np.ptp(each) < 0.1 * each.mean() for each in heights)


def rings_in_view(scene):
    """The points of each contour that lie within the window. Further out, it runs along the grid's edge."""
    path = scene.panels[2]
    low, high = np.transpose([path.x.limits, path.y.limits])
    places = np.vstack(
        [np.c_[mark.x, mark.y] for mark in marks(path, styles.BASIN) + marks(path, styles.CONTOUR)]
    )
    pieces = np.split(places, np.flatnonzero(np.isnan(places[:, 0])) + 1)
    return [seen for piece in pieces if len(seen := piece[((low < piece) & (piece < high)).all(axis=1)])]


def probabilities(run, columns):
    intercept, *slopes = run.objective.in_units(run.path.end, "original")
    return expit(intercept + np.transpose(columns) @ slopes)


@pytest.mark.parametrize("degree", [1, 2])
def test_the_boundary_is_where_the_probability_is_a_half(degree):
    run = descend(PENGUINS, "sex", BILL, loss="logistic", degree=degree, steps=50)
    [line] = marks(overview(run, View()).panels[0], styles.GD_LINE)
    x, y = (values[np.isfinite(values)] for values in line.in_frame(-1))
    columns = [values**power for values in (x, y) for power in range(1, degree + 1)]
    assert len(x) >= 2
    assert_allclose(probabilities(run, columns), 0.5, atol=0.001)


@pytest.mark.parametrize("degree", [1, 3])
def test_the_shade_deepens_with_the_probability(degree):
    run = descend(PENGUINS, "sex", BILL, loss="logistic", degree=degree, steps=300)
    fit = overview(run, View()).panels[0]
    x, y = (
        np.random.default_rng(seed).uniform(*axis.limits, 500) for seed, axis in enumerate([fit.x, fit.y])
    )
    chances = probabilities(run, [values**power for values in (x, y) for power in range(1, degree + 1)])
    for style, own in [(styles.CHANCE, chances), (styles.AGAINST, 1 - chances)]:
        areas = [shapes(fit, *mark.in_frame(-1)) for mark in marks(fit, style)]
        layers = sum(Path(shape).contains_points(np.c_[x, y]) for area in areas for shape in area)
        assert np.mean(layers == np.searchsorted([0.6, 0.75, 0.9], own)) > 0.99


def test_separable_classes_get_an_s_curve_and_no_answer():
    run = example("separable")
    fit, _, path = panels = overview(run, View()).panels
    x, y = marks(fit, styles.GD_LINE)[0].in_frame(-1)
    assert_allclose(y, probabilities(run, [x]), atol=1e-4)
    assert not any(
        mark.style in (styles.OLS_LINE, styles.OLS_LEVEL) or mark.style.symbol == "★"
        for panel in panels
        for mark in panel.marks
    )
    assert path.handles and not fit.handles


def test_a_drag_of_the_rate_reuses_the_contours(monkeypatch):
    picture = LivePicture(descend(PENGUINS, "sex", BILL, loss="logistic"), View())
    monkeypatch.setattr("gdviz.scenes.landscape.loss_at", None)
    assert picture.answer({"changes": {"learning_rate": 0.5}, "held": "learning_rate"})["is_glimpse"]


def test_a_sweep_of_rates_is_cut_short_where_steps_read_many_rows():
    run = descend(
        gdviz.load_dataset("diamonds"), "cut", ["depth"], loss="logistic", positive="Ideal", steps=5000
    )
    assert trial_steps(run) < trial_steps(example("ridge").vary(steps=5000, optimizer="adam"))
