import pytest

from gdviz.examples import EXAMPLES
from tests.ui.app import App


def test_a_remedy_converges_and_can_be_undone():
    app = App(example="diamonds")
    assert "Not there yet" in app.text
    assert "Converged" in app.click("Standardize the features").text
    assert "scaling to “Standardize" in app.text
    assert app.click("Undo").settings == EXAMPLES["diamonds"].settings


def test_a_lesson_lasts_until_the_columns_change():
    app = App(example="too-slow")
    assert "Too slow" in app.text
    assert "Too slow" not in app.set("multiselect", "Features", ["Sepal.Width"]).text


@pytest.mark.parametrize("example", ["diamonds", "blow-up", "sgd-noise"])
def test_the_why_tab_and_its_mathematics(example):
    app = App(example=example).open_tab("Why")
    if app.session.lesson:
        assert "condition number" not in app.text
        app.click("Show the verdict")
    assert "condition number" in app.text and not app.test.latex
    assert app.set("toggle", "Show the mathematics", True).test.latex
    assert "After step 7" in app.set("number_input", "Step to work out", 7).text


def test_why_works_out_the_step_that_is_asked_for():
    app = App(example="momentum").open_tab("Why")
    text = app.set("number_input", "Step to work out", 500).text
    assert "This run stops at step 300" in text and "After step 499" in text and "After step 500" in text
    text = app.set("number_input", "Step to work out", 100_001).text
    assert "it has no step 100,001" in text and "After step" not in text


def test_why_leaves_out_what_says_nothing_about_the_run():
    def parts(example):
        app = App(example=example).open_tab("Why")
        return [title.value for title in app.test.subheader], str(app.figures)

    titles, figures = parts("welcome")
    assert titles[:2] == ["One step by hand", "The loss surface"] and "Steps to reach OLS" in figures
    assert "What gives it this shape" not in titles and "Directions of the valley" not in figures
    titles, figures = parts("diamonds")
    assert "What gives it this shape" in titles and "Directions of the valley" in figures
    assert parts("parabola")[0] == ["One step by hand"]


def test_a_new_optimizer_gets_its_own_rate_knobs_and_step_limit(app):
    app.set("select_slider", "Steps", 10**6).unfold("Optimizer").set("selectbox", "Method", "momentum")
    assert app.settings.steps == 100_000 and "stops at 100,000" in app.text
    assert "Stable below 1.9" in app.text
    assert "Stable below 1.5" in app.set("number_input", "Momentum (β)", 0.5).text
    assert "below 1" in app.set("number_input", "Momentum (β)", 1.0).text and app.settings.momentum == 0.5
    assert "No fixed limit" in app.set("text_input", "Batch size", "10").text


def test_a_pinned_run_races_other_settings(app):
    app.open_tab("Race").click("Pin this run").set("select_slider", "Learning rate", 0.1)
    assert all(name in app.text for name in ("Pinned 1", "This run", "Momentum", "Adam"))
    assert "Pinned 1" not in app.click("Unpin").text


def test_a_method_that_loops_tries_other_rates_only_on_request():
    app = App(example="momentum").click("Show the verdict").open_tab("Why")
    assert "Steps to reach OLS" not in str(app.figures)
    assert "Steps to reach OLS" in str(app.set("toggle", "Try this run at other rates", True).figures)


@pytest.mark.parametrize(
    "model", [{"l2": "0.5"}, {"loss": "logistic", "target": "Species", "positive": "virginica"}]
)
def test_an_answer_that_is_not_ols_is_not_called_so(model):
    app = App(v="2", data="iris", **model)
    assert "Difference" in app.text and "OLS" not in app.text.replace("OLS, with no penalty", "")
