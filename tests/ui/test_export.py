import pytest

import gdviz
from gdviz.run import Run


@pytest.fixture
def tab(app):
    return app.open_tab("Export")


def test_every_file_is_offered_and_none_is_made_unasked(app, monkeypatch):
    for method in ["to_html", "to_gif", "to_image", "coefficients_csv", "path_csv", "data_csv", "code"]:
        monkeypatch.setattr(Run, method, lambda *_, **__: 1 / 0)
    labels = [button.label for button in app.open_tab("Export").test.tabs[-1].button]
    assert labels == [
        "Web page",
        "GIF",
        "PNG",
        "SVG",
        "PDF",
        "Coefficients",
        "Path",
        "Python",
        "R",
        "data.csv",
    ]
    assert "address bar" in app.text


def test_a_slow_script_is_announced(tab):
    assert "one by one" not in tab.text
    assert "1 billion steps one by one" in tab.set("select_slider", "Steps", 10**9).text


def test_the_scripts_can_be_read_in_the_units_on_view(tab):
    shown = [block.value for block in tab.unfold("Read the scripts").test.code]
    assert shown == [tab.result.code(language, "scaled").strip() for language in ("python", "r")]


def test_a_file_is_of_the_value_that_came_with_the_click(tab):
    tab.widget("text_input", "Exact steps").set_value("7")
    [download] = tab.click("Coefficients").session.visitor.downloads.values()
    tab.set("select_slider", "Steps", 50)
    assert download.make() == gdviz.example("iris").vary(steps=7).coefficients_csv(units="scaled")


def test_a_refused_value_gives_no_file_of_the_run_before(tab):
    tab.set("text_input", "Exact learning rate", "0,5x").click("R")
    assert not tab.session.visitor.downloads and "descent.R was not made" in tab.text
    assert tab.set("text_input", "Exact learning rate", "0.5").click("R").session.visitor.downloads
