import base64
import io
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from PIL import Image

import gdviz
from gdviz.figures.cloud import cloud_picture
from gdviz.figures.fit_panel import LABEL_GAP, place_labels
from gdviz.figures.fit_view import PREDICTED, FitView
from gdviz.figures.overview import View, overview
from gdviz.figures.plane import Plane
from gdviz.figures.player import to_json
from gdviz.figures.table import comparison_table
from tests.reference import AWKWARD_NAMES, matrices, models, tables


@pytest.mark.parametrize("name", ["iris", "diamonds"])
def test_frames_are_true_steps_and_hold_the_key_steps(name):
    run = gdviz.example(name)
    figure = run.figure("scaled")
    names = [frame.name for frame in figure.frames]
    assert {"0", "1", "2", "100", "250", "500", str(run.steps)} <= set(names)
    X, _ = matrices(
        gdviz.load_dataset(name), run.settings.target, run.settings.features, run.settings.scaling
    )
    ends = np.tile(X.mean(0), (2, 1))
    ends[:, 1] = X[:, 1].min(), X[:, 1].max()
    for frame in figure.frames:
        assert_allclose(frame.data[0].y, ends @ run.theta(int(frame.name)), atol=1e-12)


@pytest.mark.parametrize("feature", ["flipper_length_mm", "bill_depth_mm", PREDICTED])
@pytest.mark.parametrize("units", ["original", "scaled"])
def test_the_ols_line_is_the_best_line_through_the_points_drawn(penguins, feature, units):
    features = ["flipper_length_mm", "species", "bill_depth_mm"]
    run = gdviz.descend(penguins, "body_mass_g", features, scaling="minmax", scale_target=True)
    view = FitView(run, units, feature)
    x, y = view.original_points()
    assert_allclose(
        view.lines(run.ols), np.polyval(np.polyfit(view.to_x(x), view.to_y(y), 1), view.x), atol=1e-12
    )


def test_contours_have_the_loss_minimized_over_the_other_terms(diamonds):
    run = gdviz.example("diamonds")
    X, y = matrices(diamonds, "price", run.settings.features, "minmax", scale_target=True)
    across, up = Plane(run, (1, 4)).contours()
    others = np.delete(X, [1, 4], axis=1)
    least = [np.linalg.lstsq(others, y - across[at] * X[:, 1] - up[at] * X[:, 4])[1][0] for at in (0, 9, 40)]
    assert_allclose(least, least[0], rtol=1e-8)


def test_the_picture_of_many_points_keeps_a_lone_outlier():
    x, y = np.append(np.zeros(50_000), 9), np.append(np.zeros(50_000), 9)
    url = cloud_picture(x, y, (-1, 10), (-1, 10))
    opacity = np.array(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGBA"))[..., 3]
    assert opacity[:100, -100:].max() > 100
    assert not opacity[100:-100].any()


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
    run = gdviz.descend(table, "y", table.columns[:-1], steps=steps, **model)
    run = run.vary(learning_rate=share_of_limit * run.max_rate)
    figure = json.loads(to_json(overview(run, view)))
    axes = [axis for key, axis in figure["chart"]["layout"].items() if "axis" in key]
    assert all(axis["range"][0] < axis["range"][1] for axis in axes)
    shown = " ".join(figure["readouts"]) + comparison_table(run, steps, view.units)
    assert "nan" not in shown.lower() and "inf" not in shown.lower()


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_stay_text(name):
    run = gdviz.descend(pd.DataFrame({name: [1, 2, 4], "y": [1, 3, 4]}), "y", [name])
    assert not set(run.figure().layout.xaxis.title.text) & set("<>$%")
    assert "<b>" not in comparison_table(run, 1, "original")
