import pytest

from gdviz.examples import EXAMPLES
from gdviz.ui.state.sources import served_course
from tests.course.test_loader import VERSION_1
from tests.ui.app import App


def test_the_first_screen_is_in_the_units_of_the_data():
    app = App()
    assert "ordinary least squares (OLS" in app.text and "Converged" in app.text
    assert "original units" in app.text and "e-" not in app.text
    run = app.session.board.run()
    assert app.session.experiment.view.fit(run).lines(run.path.samples[1]).min() > 0


def test_nothing_is_given_away_until_it_is_asked_for():
    app, lesson = App(example="blow-up"), EXAMPLES["blow-up"]
    assert lesson.question in app.text and lesson.task.text in app.text
    assert not any(text in app.text for text in ("Diverging", lesson.answer, lesson.task.done))
    assert not [button for button in app.test.button if "remedy" in (button.key or "")]
    assert "Diverging" in app.click("Show the answer").text and lesson.answer in app.text
    assert "Diverging" not in app.click("Hide it again").text
    assert lesson.answer not in app.click("Show the answer").choose_lesson("blow-up").text


def test_a_task_stays_while_it_is_worked_on_and_its_question_does_not():
    app, lesson = App(example="blow-up"), EXAMPLES["blow-up"]
    app.set("select_slider", "Learning rate", 0.1)
    assert lesson.question not in app.text and "Try a higher rate" in app.text
    assert lesson.task.done in App(**app.set("select_slider", "Learning rate", 0.8).test.query_params).text
    assert "with the steps changed" in app.set("select_slider", "Steps", 50).text
    assert "Converged" not in app.text and "Converged" in app.click("Show the verdict").text
    assert lesson.question in app.click("Back to its question").text


def test_the_lecture_view_keeps_the_sliders_and_turns_the_lessons():
    app = App().click("Present")
    assert not app.test.sidebar.children and not app.test.tabs and app.widget("button", "Previous").disabled
    for _ in range(3):
        app.click("Next")
    assert "Done." in app.set("select_slider", "Learning rate", 0.03).text
    assert app.click("Previous").session.experiment.example == "parabola"
    assert app.click("Leave").test.tabs


@pytest.fixture
def serve(monkeypatch):
    served_course.cache_clear()
    yield lambda path: monkeypatch.setenv("GDVIZ_COURSE", str(path))
    served_course.cache_clear()


def test_a_lecturer_s_course_is_served_as_text(serve):
    serve(VERSION_1)
    app = App()
    assert "1. **Slow** <b>rents</b>" in app.text and "[there](x) <u>yet</u>" in app.text
    assert App(v="2", data="flats", steps="3").result.rows_used == 11
    assert App(example="zigzag").settings == EXAMPLES["zigzag"].settings
    app.choose_lesson("pasted").click("Show the verdict")
    assert "Not there yet" in app.text and "secret" not in app.text


def test_a_course_that_cannot_be_read_says_why(serve, tmp_path):
    serve(tmp_path / "gone.toml")
    assert "“gone.toml”: It cannot be opened" in App().text


def test_no_tab_does_the_task():
    app = App(example="by-hand").set("text_input", "Exact steps", "1")
    assert "Each coefficient on its way" not in [title.value for title in app.open_tab("Why").test.subheader]
    assert not app.open_tab("Check my code").test.text_area and "it waits" in app.text
    assert app.click("Show the verdict").test.text_area

    app = App(example="too-slow")
    assert not app.open_tab("Check my code").test.text_area
    app.open_tab("Race")
    rate = str(app.settings.learning_rate)
    assert app.text.count(f" {rate} ") >= 3 and "All race at your rate" in app.text
    assert app.click("Show the answer").text.count(f" {rate} ") < 3
