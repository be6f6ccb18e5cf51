import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import gdviz
from gdviz.figures.html import html_table
from gdviz.figures.player import to_json
from gdviz.scenes import styles
from gdviz.scenes.cloud import cloud_of
from gdviz.scenes.fit_panel import LABEL_GAP, place_labels
from gdviz.scenes.fit_view import PREDICTED, FitView
from gdviz.scenes.landscape import contours
from gdviz.scenes.overview import View, overview
from gdviz.scenes.plane import Plane
from gdviz.scenes.tables import comparison_table
from gdviz.scenes.why import surface
from tests.descents import descend, example
from tests.reference import AWKWARD_NAMES, matrices, models, tables


@pytest.mark.parametrize("name", ["iris", "diamonds"])
def test_frames_are_true_steps_and_hold_the_key_steps(name):
    run = gdviz.example(name)
    figure = run.figure("scaled")
    names = [frame.name for frame in figure.frames]
    assert {"0", "1", "2", "100", "250", "500", str(run.steps)} <= set(names)
    X, _ = matrices(
        gdviz.load_dataset(name),
        run._descent.settings.target,
        run._descent.settings.features,
        run._descent.settings.scaling,
    )
    ends = np.tile(X.mean(0), (2, 1))
    ends[:, 1] = X[:, 1].min(), X[:, 1].max()
    for frame in figure.frames:
        assert_allclose(frame.data[0].y, ends @ run._theta(int(frame.name)), atol=1e-12)


@pytest.mark.parametrize("feature", ["flipper_length_mm", "bill_depth_mm", PREDICTED])
@pytest.mark.parametrize("units", ["original", "scaled"])
def test_the_ols_line_is_the_best_line_through_the_points_drawn(penguins, feature, units):
    features = ["flipper_length_mm", "species", "bill_depth_mm"]
    run = gdviz.descend(penguins, "body_mass_g", features, scaling="minmax", scale_target=True)
    view = FitView(run._descent.design, run._descent.path, units, feature)
    x, y = view.points.dots
    assert_allclose(
        view.lines(run._descent.path.exact),
        np.polyval(np.polyfit(view.to_x(x), view.to_y(y), 1), view.x),
        atol=1e-12,
    )


def test_contours_have_the_loss_minimized_over_the_other_terms(diamonds):
    run = example("diamonds")
    X, y = matrices(diamonds, "price", run.settings.features, "minmax", scale_target=True)
    across, up = contours(Plane(run.path, [], (1, 4)))[0]
    others = np.delete(X, [1, 4], axis=1)
    least = [np.linalg.lstsq(others, y - across[at] * X[:, 1] - up[at] * X[:, 4])[1][0] for at in (0, 9, 40)]
    assert_allclose(least, least[0], rtol=1e-8)


def test_the_picture_of_many_points_keeps_a_lone_outlier():
    x, y = np.append(np.zeros(50_000), 9), np.append(np.zeros(50_000), 9)
    shades = cloud_of(x, y, (-1, 10), (-1, 10)).shades
    assert shades[:100, -100:].any() and not shades[100:-100].any()


@given(st.lists(st.floats(-2, 3), min_size=1, max_size=5))
def test_labels_stay_in_view_and_apart(ends):
    heights, _ = place_labels(np.array(ends), ["a"] * len(ends), (0, 1))
    assert heights.min() > 0 and heights.max() < 1
    assert (np.diff(np.sort(heights)) > 0.999 * LABEL_GAP).all()


@settings(max_examples=150)
@given(
    tables(),
    models,
    st.sampled_from([1e-9, 0.5, 1, 1.5, 1e9]),
    st.sampled_from([0, 1, 7, 1000, 10**9]),
    st.builds(
        View, st.sampled_from(["original", "scaled"]), st.sampled_from([None, PREDICTED]), st.booleans()
    ),
)
def test_any_run_can_be_drawn(table, model, share_of_limit, steps, view):
    run = descend(table, "y", table.columns[:-1], steps=steps, **model)
    run = run.vary(learning_rate=share_of_limit * run.max_rate)
    figure = json.loads(to_json(overview(run, view)))
    axes = [axis for key, axis in figure["chart"]["layout"].items() if "axis" in key]
    assert all(axis["range"][0] < axis["range"][1] for axis in axes)
    shown = " ".join(figure["readouts"]) + str(comparison_table(run, steps, view.units))
    assert share_of_limit > 1 or "overflow" not in shown


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_stay_text(name):
    run = gdviz.descend(pd.DataFrame({name: [1, 2, 4], "y": [1, 3, 4]}), "y", [name])
    assert not set(run.figure().layout.xaxis.title.text) & set("<>$%")
    assert "<b>" not in html_table(comparison_table(run._descent, 1, "original"))


def test_the_surface_has_the_height_of_the_loss():
    run = example("iris")
    x, y, heights = surface(run, (0, 1)).bowl
    assert_allclose(heights, run.objective.loss(np.stack([x, y], axis=-1)))


def marks(panel, style):
    return [mark for mark in panel.marks if mark.style == style]


@given(tables(), models, st.sampled_from(["original", "scaled"]))
def test_the_path_is_in_the_units_of_the_equation(table, model, units):
    run = gdviz.descend(table, "y", table.columns[:-1], steps=5, **model)
    view = View(units)
    [dot] = marks(overview(run._descent, view).panels[2], styles.GD_DOT)
    across = view.pair_in(run._descent)[0]
    assert dot.x[-1, 0] == pytest.approx(run.coefficients(units=units).gd.iloc[across])


@pytest.mark.parametrize("name", ["start", "zigzag", "lasso", "blow-up"])
def test_contours_reach_the_ends_of_a_panel_that_is_far_wider_than_its_window(name):
    path = overview(example(name), View("scaled")).panels[2]
    [outer], (left, right) = marks(path, styles.CONTOUR), path.x.limits
    beside = outer.x[(path.y.limits[0] < outer.y) & (outer.y < path.y.limits[1])]
    assert (
        path.scale_ratio
        and beside.min() < left - 0.7 * (right - left) < right + 0.7 * (right - left) < beside.max()
    )


def test_the_tangent_has_the_slope_that_the_step_is_worked_out_from():
    run = example("one-step").vary(learning_rate=0.02)
    scene = overview(run, View())
    [tangent], [arrow] = (marks(scene.panels[2], style) for style in (styles.TANGENT, styles.GD_ARROW))
    slope = np.polyfit(*tangent.in_frame(-1), 1)[0]
    assert slope == pytest.approx(
        (run.objective.loss(run.start + 1e-5) - run.objective.loss(run.start - 1e-5)) / 2e-5
    )
    assert np.diff(arrow.x[-1]) == pytest.approx(-0.02 * slope)
    assert scene.frames.workings[-1] == "step = −rate × gradient = −0.02 × (−8.14) = +0.163"


@pytest.mark.parametrize("change", [{"optimizer": "adam"}, {"scaling": "standard"}])
def test_no_arithmetic_is_shown_where_it_would_be_false(change):
    assert not overview(example("one-step").vary(**change), View()).frames.workings


@given(tables(), models, st.floats(-1e3, 1e3))
def test_the_starting_line_is_in_view_whenever_its_rings_are(table, model, height):
    run = descend(table, "y", table.columns[:-1], steps=1, **model)
    fit = overview(run.vary(start=run.start + height), View()).panels[0]
    assert all(fit.y.limits[0] < handle.y < fit.y.limits[1] for handle in fit.handles)


def test_a_start_at_zero_gets_room_and_rings(penguins):
    fit = overview(descend(penguins, "body_mass_g", ["flipper_length_mm"]), View()).panels[0]
    assert len(fit.handles) == 2 and fit.y.limits[0] < 0


def test_lines_that_end_together_share_a_label():
    [labels] = marks(overview(example("start"), View()).panels[0], styles.GHOST_LABEL)
    assert labels.labels == ["step 1", "step 100+"]
