"""What the visitor chose stays, and what gdviz changes is announced."""

import pytest

from gdviz.examples import EXAMPLES
from tests.ui.app import App

MODEL = "Model"
CHANGES = [
    ("selectbox", "Scaling", "none"),
    ("checkbox", "Intercept", False),
    ("number_input", "Polynomial degree", 2),
    ("selectbox", "Method", "adam"),
    ("selectbox", "Dataset", "penguins"),
]


def reloaded(app):
    return App(**app.test.query_params).unfold(MODEL).unfold("Optimizer")


@pytest.mark.parametrize(
    "choice", [("select_slider", "Learning rate", 0.0025), ("text_input", "Exact learning rate", "0.01")]
)
def test_a_chosen_rate_outlasts_every_change_and_a_reload(short_trials, app, choice):
    app = reloaded(app.set(*choice))
    for change in CHANGES:
        assert app.set(*change).settings.learning_rate == float(choice[2])


def shown_rate(app):
    return app.widget("toggle", "Auto").value, app.widget("select_slider", "Learning rate").value


def test_the_first_screen_is_on_auto_which_follows_every_change_and_a_reload(short_trials):
    app = reloaded(App())
    first = shown_rate(app)
    assert "Converged" in app.set("selectbox", "Loss", "sse").text and shown_rate(app)[1] < first[1] / 100
    assert shown_rate(app.set("selectbox", "Loss", "mse")) == first
    for change in CHANGES:
        app = reloaded(app.set(*change))
        assert shown_rate(app) == (True, app.result.rate) and app.result.diagnosis.verdict != "diverging"


def test_auto_is_switched_by_its_toggle_and_ended_by_the_slider():
    app = App().unfold(MODEL)
    auto = app.result.rate
    assert shown_rate(app.set("toggle", "Auto", False).set("selectbox", "Loss", "sse")) == (False, auto)
    assert shown_rate(app.set("toggle", "Auto", True).set("selectbox", "Loss", "mse")) == (True, auto)
    assert shown_rate(app.set("select_slider", "Learning rate", 0.2)) == (False, 0.2)


def test_a_remedy_leaves_auto_on_unless_it_needs_another_rate():
    for query in ({"steps": "20"}, {"scaling": "none"}, {"batch": "5"}):
        for remedy in App(data="iris", **query).result.diagnosis.remedies:
            app = App(data="iris", **query).click(remedy.label)
            auto = app.result.vary(learning_rate=None).rate
            assert shown_rate(app) == (
                remedy.changes["learning_rate"] == auto,
                remedy.changes["learning_rate"],
            )
            assert app.click("Undo").settings.learning_rate is None


@pytest.mark.parametrize(("name", "penalty"), [("separable", "1"), ("ridge", "10")])
def test_a_lesson_keeps_its_rate_whatever_the_penalty(name, penalty):
    app = App(example=name).set("text_input", "Exact ridge penalty", penalty)
    assert app.settings.learning_rate == EXAMPLES[name].settings.learning_rate
    assert "learning rate changed" not in app.text and "Auto" not in [each.label for each in app.test.toggle]


def test_each_term_keeps_its_start():
    app = App(data="iris", start="3_-2").unfold(MODEL)
    assert app.set("selectbox", "Scaling", "minmax").settings.start == (3, -2)
    assert app.set("number_input", "Polynomial degree", 2).settings.start == (3, -2, 0)
    assert "The start is 0 for “Sepal.Length^2”" in app.text
    assert app.set("checkbox", "Intercept", False).settings.start == (-2, 0)
    assert "The start no longer has 3" in app.text
    assert "now all zeros" in app.set("selectbox", "Dataset", "penguins").text


def test_a_parameter_stays_with_a_method_that_has_it():
    app = App(data="iris", optimizer="rmsprop", epsilon="1e-4", smoothing="0.5").unfold("Optimizer")
    assert app.set("selectbox", "Method", "adagrad").settings.epsilon == 1e-4
    assert app.settings.smoothing is None and "smoothing of 0.5" in app.text


def test_a_remedy_applied_twice_is_undone_at_once():
    app = App(example="diamonds")
    changes = app.result.diagnosis.remedies[0].changes
    for _ in range(2):
        app.session.board.apply(changes)
    assert app.run().click("Undo").settings == EXAMPLES["diamonds"].settings


def test_no_pin_goes_unannounced(app):
    app.open_tab("Race")
    for steps in (10, 20, 30):
        app.set("select_slider", "Steps", steps).click("Pin this run")
    assert "the oldest has made way" in app.text
    assert "Not in this race: 2 pinned runs" in app.set("multiselect", "Features", ["Sepal.Width"]).text
    assert "Pinned 2" in app.set("multiselect", "Features", ["Sepal.Length"]).text


def test_a_run_is_pinned_once_on_auto_or_at_the_same_number():
    app = App().open_tab("Race").click("Pin this run")
    assert len(app.set("toggle", "Auto", False).click("Pin this run").session.pins) == 1


def test_a_program_s_settings_keep_the_rate_at_which_they_matched():
    app = App(data="iris", steps="20")
    theirs = app.result.vary(loss="half_mse").coefficients()["gd"].tolist()
    app.open_tab("Check my code").set("text_area", "What your program printed", str(theirs))
    assert app.click("Use my program's settings").result.coefficients()["gd"].tolist() == theirs


@pytest.mark.parametrize("rate", ["auto", "3e-15"])
def test_a_tiny_rate_or_penalty_is_not_taken_for_another_stop(rate):
    app = App(data="penguins", degree="3", scaling="none", rate=rate, l2="2e-13").unfold(MODEL)
    before = app.result.rate
    assert shown_rate(app.set("text_input", "Exact steps", "2000").run()) == (rate == "auto", before)
    assert before < 1e-14 and app.settings.l2 == 2e-13
