import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import gdviz
from gdviz.figures import column_plots
from gdviz.scenes.residuals import residuals_of
from gdviz.ui.tabs.data import PARTS
from tests.reference import AWKWARD_NAMES
from tests.ui.test_upload import MESSY, send


def markup(app):
    return "".join(element.proto.body for element in app.test.get("html"))


def show(app, part):
    return app.open_tab("Data").set("pills", "Part", part)


def test_the_table_says_what_was_understood(app):
    text = send(app, MESSY).open_tab("Data").text
    for part in ["23 rows are used and 1 left out", "“Größe” is missing: row 10", "text, 3 values", "Summe"]:
        assert part in text


def test_infinite_cells_have_their_own_reason(app):
    assert "“x” is infinite: row 3" in send(app, b"x,y\n1,3\ninf,4\n2,5\n4,8\n").open_tab("Data").text


@pytest.mark.filterwarnings("ignore:Glyph")  # on a machine with no Chinese font
def test_awkward_names_stay_text_in_every_part(app):
    names = [r"$\frac$", *AWKWARD_NAMES]
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, len(names))), columns=names)
    table.insert(0, "<i>", names * 4)
    send(app, table.to_csv(index=False).encode())
    app.set("multiselect", "Features", [name for name in table if name != app.settings.target])
    for part in PARTS:
        page = markup(show(app, part))
        assert ("<img" in page) == (part != "Table") and "<b>x" not in page and "<i>" not in page
    assert not app.test.markdown


def test_pictures_of_the_columns_are_not_redrawn_on_a_slider_move(app, monkeypatch):
    assert "A random 1,500 of 53,940 rows" in show(app.choose_lesson("diamonds"), "Pairs").text
    monkeypatch.delattr(column_plots, "pair_plot")
    assert "<img" in markup(app.set("select_slider", "Steps", 200))


@pytest.mark.parametrize(("steps", "pictures"), [(20, 2), (100_000, 1)])
def test_residuals_of_a_diverging_run(app, steps, pictures):
    app.set("text_input", "Exact learning rate", "3").set("select_slider", "Steps", steps)
    assert markup(show(app, "Residuals")).count("<img") == pictures
    assert ("too large to draw" in app.text) == (pictures == 1)


@pytest.mark.parametrize("intercept", [True, False])
def test_the_numbers_behind_the_pictures(iris, intercept):
    names = ["Sepal.Length", "Sepal.Width", "Petal.Length"]
    run = gdviz.descend(iris, names[2], names[:2], steps=5, scale_target=True, intercept=intercept)
    X = np.c_[np.ones((150, int(intercept))), iris[names[:2]]]
    descent = run._descent
    for method, theta in [("ols", descent.path.exact), ("gd", descent.path.end)]:
        expected = iris[names[2]] - X @ run.coefficients()[method]
        assert_allclose(residuals_of(descent.objective, theta).heights, expected, atol=1e-12)
    assert_allclose(descent.design.summary.correlations, iris[names].corr())
