"""The pictures of held-out rows, penalties and classes show the true numbers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

import gdviz
from gdviz.board.live import LivePicture
from gdviz.explain.sweep import trial_steps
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
    [contours] = marks(overview(run, View()).panels[2], styles.CONTOUR)
    places = np.column_stack([contours.x, contours.y])
    pieces = np.split(places, np.flatnonzero(np.isnan(contours.x)) + 1)[:-1]
    heights = [np.sqrt(run.objective.excess_loss(piece[:-1])) for piece in pieces]
    assert len(pieces) >= 9 and all(np.ptp(each) < 0.1 * each.mean() for each in heights)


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


def test_separable_classes_get_an_s_curve_and_no_answer():
    run = example("separable")
    fit, _, path = panels = overview(run, View()).panels
    x, y = marks(fit, styles.GD_LINE)[0].in_frame(-1)
    assert_allclose(y, probabilities(run, [x]), atol=1e-4)
    assert not any(mark.style.colour == styles.OLS_COLOUR for panel in panels for mark in panel.marks)
    assert path.handles and not fit.handles


def test_a_drag_of_the_rate_reuses_the_contours(monkeypatch):
    picture = LivePicture(descend(PENGUINS, "sex", BILL, loss="logistic"), View())
    monkeypatch.setattr("gdviz.scenes.plane.loss_grid", None)
    assert picture.answer({"changes": {"learning_rate": 0.5}, "held": "learning_rate"})["is_glimpse"]


def test_a_sweep_of_rates_is_cut_short_where_steps_read_many_rows():
    run = descend(
        gdviz.load_dataset("diamonds"), "cut", ["depth"], loss="logistic", positive="Ideal", steps=5000
    )
    assert trial_steps(run) < trial_steps(example("ridge").vary(steps=5000, optimizer="adam"))
