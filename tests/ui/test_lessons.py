import numpy as np
import pytest

from gdviz.examples import EXAMPLES
from gdviz.ui.state.sources import served_course
from tests.course.test_loader import VERSION_1, VERSION_2
from tests.ui.app import App


def test_the_first_screen_is_in_the_units_of_the_data_and_its_path_curves():
    app = App()
    assert "ordinary least squares (OLS" in app.text and "Converged" in app.text
    assert "original units" in app.text and "e-" not in app.text
    first, later = np.diff(app.session.board.run().path.at([0, 1, 20, 21]), axis=0)[::2]
    assert first @ later < 0.5 * np.linalg.norm(first) * np.linalg.norm(later)
    assert app.widget("selectbox", "Lessons").options[:2] == ["Iris example", "Diamonds example"]
    assert app.click("Start the course").sheet["lesson"]["heading"] == "1. Fit a line by hand"


@pytest.mark.parametrize(
    ("kind", "label", "value"),
    [("selectbox", "Dataset", "penguins"), ("multiselect", "Features", ["Sepal.Width"])],
)
def test_another_model_does_not_inherit_the_first_screen_s_lack_of_scaling(kind, label, value):
    app = App().set(kind, label, value)
    assert app.settings.scaling == "standard" and "Converged" in app.text
    assert app.session.notices == [
        "Unlike the first example, this model is standardized and starts from zero."
    ]
    chosen = App().unfold("Model").set("selectbox", "Scaling", "minmax").set(kind, label, value)
    assert chosen.settings.scaling == "minmax"


def test_the_workbench_takes_over_the_run_and_gives_nothing_away_until_asked():
    app = App().set("selectbox", "Lessons", "blow-up").ask(change={"changes": {"learning_rate": 2}})
    assert not app.test.sidebar.children and not app.test.tabs
    assert app.ask(present=False).settings.learning_rate == 2 and "Diverging" not in app.text
    assert not [button for button in app.test.button if "remedy" in (button.key or "")]
    assert "Diverging" in app.click("Show the verdict").text
    assert app.click("Back to the lesson").sheet["lesson"]["answer"] == EXAMPLES["blow-up"].answer


@pytest.mark.parametrize("name", ["iris", "zigzag"])
@pytest.mark.parametrize("is_presented", [False, True])
def test_a_reload_keeps_the_screen(name, is_presented):
    app = App().set("selectbox", "Lessons", name)
    assert bool(app.test.tabs) == (name == "iris")
    again = App()
    again.test.query_params.clear()
    again.test.query_params.update(app.ask(present=is_presented).test.query_params)
    del again.test.session_state["link"]
    assert bool(again.run().test.tabs) != is_presented


def test_any_run_can_be_presented():
    app = App(data="penguins", rate="1e-4").click("Present")
    assert (
        "Not there yet" in app.sheet["outcome"] and app.sheet["title"] == "body_mass_g on flipper_length_mm"
    )
    assert "Converged" in app.ask(remedy=app.sheet["remedies"][0]["label"]).sheet["outcome"]
    assert app.ask(back=True).settings.learning_rate == 1e-4
    assert app.ask(turn=1).session.experiment.dataset == "penguins"  # a clicker does not lose it


def test_a_lesson_that_cannot_be_run_opens_in_the_workbench_which_says_why():
    app = App(example="zigzag", feature="", screen="present")
    assert "Choose at least one feature" in app.text and app.test.sidebar.children


@pytest.fixture
def serve(monkeypatch):
    served_course.cache_clear()
    yield lambda path: monkeypatch.setenv("GDVIZ_COURSE", str(path))
    served_course.cache_clear()


def test_a_lecturer_s_course_is_served_as_text(serve):
    serve(VERSION_1)
    app = App()
    assert "[there](x) &lt;u&gt;yet" in app.sheet["lesson"]["question"]
    assert "1. **Slow** <b>rents</b>" in app.ask(present=False).text
    assert App(v="2", data="flats", steps="3").result.rows_used == 11
    assert App(example="zigzag").settings == EXAMPLES["zigzag"].settings
    app.choose_lesson("pasted").click("Show the verdict")
    assert "Not there yet" in app.text and "secret" not in app.text


def test_the_workbench_offers_no_remedy_for_homework(serve):
    serve(VERSION_2)
    app = App(example="homework", screen="workbench")
    assert "Not there yet" not in app.text and "Stable below" not in app.text
    assert not [button for button in app.test.button if button.label.startswith(("Show", "Use rate"))]
    assert "Converged" in app.set("select_slider", "Learning rate", 0.4).text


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
    assert app.click("Show the verdict").text.count(f" {rate} ") < 3
