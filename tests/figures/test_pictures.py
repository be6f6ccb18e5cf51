import gc
import io
import warnings
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from PIL import Image, ImageColor, ImageSequence

import gdviz
from gdviz.figures.fonts import families_for
from gdviz.figures.still import draw_still
from gdviz.scenes.fit_view import PREDICTED
from gdviz.scenes.overview import View, overview
from gdviz.scenes.styles import GD_COLOUR, OLS_COLOUR, SQUARE


def opened(content):
    return Image.open(io.BytesIO(content))


def where(picture, colour):
    """The pixels of the fit panel that have this colour."""
    pixels = np.asarray(picture.convert("RGB"))[picture.height // 6 :, : picture.width * 4 // 10]
    return (abs(pixels.astype(np.int16) - ImageColor.getrgb(colour)) < 12).all(axis=2)


def test_the_gif_moves_descent_onto_ols_and_rests_there():
    gif = opened(gdviz.example("iris").to_gif("scaled"))
    assert gif.size == (1280, 720) and 30 < gif.n_frames < 150 and gif.info["loop"] == 0
    first = np.nonzero(where(gif, GD_COLOUR))[0]
    holds = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    gif.seek(gif.n_frames - 1)
    last, ols = np.nonzero(where(gif, GD_COLOUR))[0], np.nonzero(where(gif, OLS_COLOUR))[0]
    assert np.ptp(first) < 0.2 * np.ptp(ols) < 0.25 * np.ptp(last)
    assert min(holds) >= 50 and holds[-1] == max(holds)


def test_the_still_draws_the_true_lines_in_the_chosen_units():
    run = gdviz.example("iris")
    steps = [1, 100, 250, 500, 1000]
    thetas = np.array([run._theta(step) for step in steps])
    fit, loss, path = (axes for _, axes in draw_still(overview(run._descent, View("scaled")), "", "").panels)
    x, y = fit.lines[2].get_xydata().reshape(5, 4, 2)[:, :2].T
    assert_allclose(y, thetas[:, 0] + thetas[:, 1] * x)
    assert [label.get_text() for label in fit.texts[1:]] == ["step 1", "step 100", "step 250+"]
    assert_allclose([dot.get_xydata()[0] for dot in loss.lines[-5:]], [(k, run.loss(k)) for k in steps])
    assert_allclose([dot.get_xydata()[0] for dot in path.lines[-5:]], thetas)


def tinted(picture):
    """How many pixels of the fit panel have the pale orange of the inside of a square."""
    pixels = np.asarray(picture.convert("RGB"), float)[picture.height // 6 :, : picture.width * 4 // 10]
    tint = 255 + SQUARE.fill * SQUARE.opacity * (np.array(ImageColor.getrgb(GD_COLOUR)) - 255)
    return (abs(pixels - tint) < 8).all(axis=2).sum()


@pytest.mark.parametrize("export", ["to_image", "to_gif"])
def test_squares_are_drawn_as_filled_squares(export):
    draw = getattr(gdviz.descend([1, 2, 3, 4, 5], [1, 5, 2, 7, 4], steps=3), export)
    assert tinted(opened(draw(residuals="squares"))) > 10 * tinted(opened(draw()))
    with pytest.raises(gdviz.InputError, match="sticks, squares or none"):
        draw(residuals="square")


def test_a_pile_of_squares_does_not_become_solid():
    gif = opened(gdviz.example("by-hand").to_gif(residuals="squares"))
    assert 0 < where(gif, GD_COLOUR).mean() < 0.05


def test_the_squares_of_a_still_are_square():
    run = gdviz.descend([1, 2, 3, 4, 5], [100, 500, 200, 700, 400])
    picture = draw_still(overview(run._descent, View(residuals="squares")), "", "")
    picture.figure.draw_without_rendering()
    fit = picture.panels[0][1]
    sides = [
        np.ptp(fit.transData.transform(path.vertices), axis=0) for path in fit.collections[0].get_paths()
    ]
    assert len(sides) == 5
    assert_allclose(*np.transpose(sides), rtol=0.01)


def test_each_format_is_what_it_says_and_many_points_stay_small():
    run = gdviz.example("diamonds")
    assert opened(run.to_image()).size == (3000, 1500)
    pdf, svg = run.to_image("pdf"), run.to_image("svg")
    assert pdf.startswith(b"%PDF") and ElementTree.fromstring(svg).tag.endswith("svg")
    assert max(len(pdf), len(svg)) < 1_000_000
    with pytest.raises(gdviz.InputError, match="“bmp”"):
        run.to_image("bmp")


@pytest.mark.parametrize(
    ("settings", "view"),
    [
        ({"steps": 0}, {}),
        ({"steps": 10**9, "learning_rate": 1e100}, {}),
        ({"steps": 3, "degree": 3}, {"log_loss": True}),
        ({"steps": 3}, {"feature": "Species"}),
        ({"steps": 3, "batch_size": 4}, {"feature": PREDICTED}),
    ],
    ids=str,
)
def test_unusual_runs_still_show_ols(iris, settings, view):
    run = gdviz.descend(iris, "Petal.Length", ["Sepal.Length", "Species"], **settings)
    assert where(opened(run.to_gif(**view)), OLS_COLOUR).sum() > 300
    assert OLS_COLOUR.encode() in run.to_image("svg", **view)


def test_very_many_rows_are_one_picture():
    x, noise = np.random.default_rng(0).normal(size=(2, 5000))
    run = gdviz.descend(pd.DataFrame({"x": x, "y": x + noise}), "y", ["x"])
    assert run.to_image("svg").count(b"<image") == 1


def test_names_are_not_read_as_mathematics_or_markup(iris):
    name = "$\\oops$ <b>--\x07"
    table = iris.assign(**{name: ["$\\no$", "$_$", "]]>"] * 50})
    run = gdviz.descend(table, "Petal.Length", [name], steps=1)
    svg = run.to_image("svg")
    assert b"$\\oops$" in svg and ElementTree.fromstring(svg).tag.endswith("svg")
    assert opened(run.to_gif()).n_frames == 2


def test_an_installed_font_draws_chinese_names(iris):
    if len(families_for(frozenset("价格"))) == 1:
        pytest.skip("No font with Chinese letters is installed.")
    run = gdviz.descend(iris.rename(columns={"Petal.Length": "价格"}), "价格", ["Sepal.Length"])
    with warnings.catch_warnings(action="error", category=UserWarning):  # matplotlib warns of a missing glyph
        assert run.to_image("pdf").startswith(b"%PDF")


def test_threads_draw_alike_and_leave_nothing_behind():
    run, settings = gdviz.example("iris").vary(steps=3), dict(matplotlib.rcParams)
    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(lambda _: run.to_gif(), range(2)))) == 1
    run.to_gif()
    assert not any(isinstance(thing, Figure) for thing in gc.get_objects())
    assert dict(matplotlib.rcParams) == settings


@pytest.mark.parametrize("export", ["to_image", "to_gif"])
def test_the_landscape_and_the_probability_are_shaded(penguins, export):
    run = gdviz.descend(penguins, "sex", ["bill_length_mm", "bill_depth_mm"], loss="logistic", steps=50)
    picture = opened(getattr(run, export)())
    picture.seek(getattr(picture, "n_frames", 1) - 1)
    red, green, blue = np.asarray(picture.convert("RGB"), int)[picture.height // 5 :].T
    is_pale, fit, path = green > 180, slice(picture.width * 4 // 10), slice(picture.width * 3 // 4, None)
    assert (is_pale & (blue > red + 5) & (red > green))[fit].mean() > 0.1  # purple
    assert (is_pale & (blue > green) & (green > red))[path].mean() > 0.3
