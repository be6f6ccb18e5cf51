"""The controls of held-out rows, penalties and classes."""

from gdviz.board.choosing import choose_target
from gdviz.scenes.styles import OLS_COLOUR
from tests.ui.app import App


def test_a_text_target_switches_to_logistic_and_back_and_says_so():
    app = App(example="iris").set("selectbox", "Target", "Species")
    assert (app.settings.loss, app.settings.positive, app.settings.scale_target) == (
        "logistic",
        "setosa",
        False,
    )
    assert all(words in app.text for words in ("now logistic", "class is “setosa”", "no longer scaled"))
    assert "the loss is now MSE" in app.set("selectbox", "Target", "Petal.Width").text and app.figures


def test_a_two_valued_target_is_offered_logistic_regression():
    app = App()
    table = app.session.source.table.assign(long=lambda iris: (iris["Petal.Length"] > 4) * 1)
    app.session.own_data.open_upload(app.session.board, type(app.session.source)(table), app.settings, {})
    choose_target(app.session.board, app.session.source, "long")
    assert "only two values" in app.run().text
    assert "only two values" not in app.click("Use logistic regression").text
    assert app.settings.loss == "logistic" and "LogisticRegression(" in app.test.code[0].value


def test_a_refused_loss_leaves_the_controls_alive():
    app = App().unfold("Model").set("selectbox", "Loss", "logistic")
    assert "needs two classes" in app.text and not app.figures
    assert app.set("selectbox", "Loss", "mse").figures


def test_a_penalty_can_return_to_zero_and_auto_stays_safe():
    app = App().unfold("Model").set("select_slider", "Ridge penalty", 1.0)
    assert "Ridge(alpha=150)" in app.test.code[0].value
    run = app.set("text_input", "Exact ridge penalty", "500").session.board.run()
    assert run.method.rate < run.max_rate < 0.01
    assert app.set("select_slider", "Ridge penalty", 0.0).settings.l2 == 0


def test_a_lesson_has_its_penalty_at_hand():
    app = App(example="separable")
    assert "Converged." in app.set("select_slider", "Ridge penalty", 0.003).text


def test_a_lecture_keeps_the_slider_of_a_penalty_that_goes_to_zero():
    app = App(example="iris", l2="0.1").click("Present").ask(change={"changes": {"l2": 0}})
    assert [slider["value"] for slider in app.sheet["sliders"] if slider["name"] == "l2"] == [0]


def test_a_line_to_be_found_by_hand_is_not_sent():
    app = App(example="by-hand")

    def blue_marks():
        return sum(OLS_COLOUR in str(trace) for trace in app.figures[0]["chart"]["traces"])

    assert blue_marks() == 1 and "1.858" not in app.text and "Stable below" not in app.text  # the floor
    app.click("Show the verdict")
    assert blue_marks() == 3 and "1.858" in app.text and "Stable below" in app.text


def test_every_tab_shows_separable_classes_without_speaking_of_ols():
    app = App(example="separable").click("Show the verdict")
    app.opened["data part"] = "Residuals"
    for tab in ("Coefficients", "Why", "Race", "Data"):
        assert "OLS" not in app.open_tab(tab).text + str(app.figures)
    assert "Accuracy" in app.text
