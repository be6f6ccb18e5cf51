from html import escape

import numpy as np
import pytest
from numpy.testing import assert_allclose

from gdviz.figures.html import html_table
from gdviz.scenes.your_numbers import interpret, your_place, your_table
from tests.descents import descend, example
from tests.reference import AWKWARD_NAMES


@pytest.mark.parametrize("units", ["original", "scaled"])
def test_numbers_are_read_in_the_units_that_suit_them(units):
    run = example("iris")
    reading = interpret(run.objective, run.objective.in_units(run.path.at([100])[0], units))
    assert reading.units == units
    assert_allclose(reading.theta, run.path.at([100])[0])


def test_an_intercept_that_was_printed_last_is_moved_to_the_front():
    run = example("diamonds")
    reading = interpret(run.objective, np.roll(run.objective.in_units(run.path.end, "original"), -1))
    assert reading.has_intercept_last
    assert_allclose(reading.theta, run.path.end)


def test_the_window_holds_far_away_numbers():
    run = example("iris")
    reading = interpret(run.objective, np.array([-40.0, 90]))
    [panel] = your_place(run, reading, (0, 1)).panels
    for axis, value in zip(
        [panel.x, panel.y], run.objective.in_units(reading.theta, reading.units), strict=True
    ):
        assert axis.limits[0] < value < axis.limits[1]


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_stay_text(iris, name):
    run = descend(iris.rename(columns={"Sepal.Length": name}), "Petal.Length", [name])
    assert f">{escape(name)}</th>" in html_table(your_table(run.path, interpret(run.objective, np.ones(2))))
