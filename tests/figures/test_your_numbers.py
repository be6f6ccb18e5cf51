from html import escape

import numpy as np
import pytest
from numpy.testing import assert_allclose

import gdviz
from gdviz.figures.your_numbers import best_reading, your_place, your_table
from tests.reference import AWKWARD_NAMES


@pytest.mark.parametrize("units", ["original", "scaled"])
def test_numbers_are_read_in_the_units_that_suit_them(units):
    run = gdviz.example("iris")
    reading = best_reading(run, run.coefficients(100, units)["gd"].to_numpy())
    assert reading.units == units
    assert_allclose(reading.theta, run.theta(100))


def test_an_intercept_that_was_printed_last_is_moved_to_the_front():
    run = gdviz.example("diamonds")
    reading = best_reading(run, np.roll(run.coefficients()["gd"], -1))
    assert reading.has_intercept_last
    assert_allclose(reading.theta, run.theta())


def test_the_window_holds_far_away_numbers():
    run = gdviz.example("iris")
    reading = best_reading(run, np.array([-40.0, 90]))
    layout = your_place(run, reading, (0, 1)).layout
    for axis, value in zip(["xaxis", "yaxis"], reading.theta, strict=True):
        assert layout[axis]["range"][0] < value < layout[axis]["range"][1]


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_stay_text(iris, name):
    run = gdviz.descend(iris.rename(columns={"Sepal.Length": name}), "Petal.Length", [name])
    assert f">{escape(name)}</th>" in your_table(run, best_reading(run, np.ones(2)))
