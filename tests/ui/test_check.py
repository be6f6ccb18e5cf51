import numpy as np
import pytest

from gdviz.ui.tabs import check_answer
from tests.explain.loops import SOUND, WRONG, run
from tests.explain.programs import printed
from tests.reference import AWKWARD_NAMES
from tests.ui.app import App

TAB, BOX = "Check my code", "What your program printed"


@pytest.fixture
def tab():
    return App(example="diamonds").open_tab(TAB)


def paste(tab, **changes):
    theirs = tab.result.vary(**changes)
    return tab.set("text_area", BOX, printed(theirs.coefficients()["gd"]))


def test_a_correct_program_gets_the_verdict(tab):
    assert "Your code is right. Not there yet." in paste(tab).text


def test_the_button_takes_on_the_settings_of_the_program(tab):
    text = paste(tab, steps=750, scaling="standard", learning_rate=5e-6).text
    assert "takes 750 steps" in text and "Your code is right." in text
    tab.click("Use my program's settings")
    assert (tab.settings.steps, tab.settings.scaling, tab.settings.learning_rate) == (750, "standard", 5e-6)
    assert "Your code is right." in tab.text


def test_the_text_outlives_other_tabs_and_sliders(tab):
    text = paste(tab).widget("text_area", BOX).value
    tab.open_tab("Coefficients").set("select_slider", "Steps", 200).open_tab(TAB)
    assert tab.widget("text_area", BOX).value == text
    assert "2,000 steps, not 200" in tab.text


def test_a_rerun_does_not_search_again(tab, monkeypatch):
    paste(tab)
    monkeypatch.setattr(check_answer, "check_printed", None)
    assert "Your code is right." in tab.click("Check").text


def test_unexplained_numbers_get_their_loss_and_their_place(tab):
    theirs = tab.result.vary(start=[0.3] * 7)
    paste(tab, start=[0.3] * 7)
    assert "Nothing that gdviz tried" in tab.text and f"{theirs.loss():.3f}"[:-1] in tab.text
    assert tab.figures[1]["chart"]["traces"][-1]["x"] == [pytest.approx(theirs.coefficients().gd.iloc[1])]


def test_numbers_close_to_ols_work_all_the_same(tab):
    ols = tab.result.coefficients()["ols"]
    assert "your program works" in tab.set("text_area", BOX, printed(ols * 1.0001)).text


def test_huge_numbers_are_not_drawn(tab):
    assert "too far away" in tab.set("text_area", BOX, "1.2345678e300 " * 7).text
    assert len(tab.figures) == 1


@pytest.mark.parametrize("name", AWKWARD_NAMES[:3])
def test_pasted_text_stays_text(tab, name):
    assert f"no numbers in “{name}”" in tab.set("text_area", BOX, name).text
    assert not tab.test.markdown


def log_on_iris(iris, program, line="{i} {b:.8f} {w:.8f}"):
    """The loop takes the raw column, whatever the page is set to."""
    page = App(example="welcome").open_tab(TAB)
    X, y = iris[list(page.settings.features)].to_numpy(), iris[page.settings.target].to_numpy()
    thetas, rate = run(program, X, y, steps=30, seed=1)
    losses = ((thetas @ np.c_[np.ones(150), X].T - y) ** 2).mean(axis=1)
    lines = [line.format(i=i, b=b, w=w, loss=losses[i]) for i, (b, w) in enumerate(thetas)]
    return page.set("text_area", BOX, "\n".join(lines)), rate


@pytest.mark.parametrize("line", ["epoch {i}: w={w:.6f} b={b:.6f} loss={loss}", "{b:.6f},{w:.6f},{loss}"])
def test_a_correct_log_is_cleared_at_once_and_its_settings_can_be_used(iris, line):
    page, rate = log_on_iris(iris, SOUND["plain"], line)
    assert "Your code is right." in page.text and "Its scaling is: None." in page.text
    assert len(page.figures) == 2
    page.click("Use my program's settings")
    assert (page.settings.scaling, page.settings.steps) == ("none", 30)
    assert page.settings.learning_rate == pytest.approx(rate, rel=1e-3)


def test_a_wrong_log_gets_the_corrected_line(iris):
    assert "Write: dw = " in log_on_iris(iris, WRONG["missing_x"])[0].text


def test_losses_alone_get_what_to_log_next(iris):
    text = log_on_iris(iris, SOUND["plain"], "Loss after iteration {i}: {loss:.3f}")[0].text
    assert "cannot show" in text and "Log all the digits" in text


def test_a_log_past_the_limit_is_refused(tab):
    assert "1,000,000 characters" in tab.set("text_area", BOX, "1 2\n" * 250_001).text
