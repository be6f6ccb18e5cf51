from dataclasses import replace

import pytest

from gdviz.examples import EXAMPLES
from tests.ui.app import App


def test_the_iris_example_keeps_its_numbers(app):
    assert app.settings == EXAMPLES["iris"].settings
    assert "0.8717538" in app.text and "scaled units" in app.text


def test_diamonds_is_a_click_or_a_link_away(app):
    for opened in (app.choose_lesson("diamonds"), App(example="diamonds")):
        assert "2.778891" in opened.text and "1.192629" in opened.text


def test_an_unknown_example_is_named():
    app = App(example="mtcars")
    assert "“mtcars”" in app.text and app.figures


def test_sliders_and_typed_values(app):
    app.set("select_slider", "Steps", 200).set("text_input", "Exact learning rate", "0.0123")
    assert (app.settings.steps, app.settings.learning_rate) == (200, 0.0123)
    assert app.widget("select_slider", "Learning rate").value == 0.0123
    assert app.set("text_input", "Exact steps", "12,345").figures[0]["values"][-1] == 12345


def test_the_rate_slider_reaches_past_the_limit_that_it_shows():
    app = App(example="diamonds")
    assert "Stable below 2.21e-5" in app.text
    assert float(app.widget("select_slider", "Learning rate").options[-1]) > 2 * 2.21e-5


@pytest.mark.parametrize(("typed", "says"), [("0", "above zero"), ("quick", "“quick” is not a number")])
def test_a_bad_rate_changes_nothing(app, typed, says):
    assert says in app.set("text_input", "Exact learning rate", typed).text
    assert app.settings == EXAMPLES["iris"].settings and app.figures
    assert app.run().widget("text_input", "Exact learning rate").value == typed
    assert says in app.test.sidebar.get("html")[1].proto.body
    assert says not in app.set("select_slider", "Learning rate", 0.1).text


def test_no_features_gets_a_sentence_and_loses_no_setting(app):
    assert "Choose at least one feature" in app.set("multiselect", "Features", []).text
    assert app.set("multiselect", "Features", ["Sepal.Length"]).settings == EXAMPLES["iris"].settings


def test_a_feature_that_becomes_the_target_swaps_with_it(app):
    assert app.set("selectbox", "Target", "Sepal.Length").settings.features == ("Petal.Length",)


def test_the_table_follows_units_and_step(app):
    assert "1.858433" in app.set("segmented_control", "Units", "original").text
    app.set("segmented_control", "Units", "scaled")
    edition = app.figures[0]["edition"]
    assert "0.7592969" not in app.ask(change={"step": 100, "edition": "of an earlier run"}).text
    assert "0.7592969" in app.ask(change={"step": 100, "edition": edition}).text
    assert (app.figures[0]["edition"], app.figures[0]["step"]) == (edition, 100)
    assert "0.7592969" in App(**app.test.query_params).text
    assert "Descent, step 500" in app.set("select_slider", "Steps", 500).text


def test_a_typed_start_is_checked(app):
    app.unfold("Start point").set("text_input", "Start, in scaled units", "1, -2")
    assert app.settings == replace(EXAMPLES["iris"].settings, start=(1, -2))
    assert "one for each of 2 terms" in app.set("text_input", "Start, in scaled units", "1 2 3").text
    assert app.settings.start == (1, -2)
