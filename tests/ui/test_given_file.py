"""`gdviz FILE`, as the page sees it."""

import pytest

from tests.ui.app import App


@pytest.fixture
def file(tmp_path, monkeypatch):
    (file := tmp_path / "flats.csv").write_text("size,rooms,price\n50,2,100\n70,2,190\n90,4,170\n60,3,150\n")
    monkeypatch.setenv("GDVIZ_DATA", str(file))
    return file


def test_the_page_opens_on_the_file_and_says_so(file):
    app = App()
    assert app.settings.target == "price" and "This is flats.csv" in app.text


def test_a_link_keeps_its_settings_and_a_lesson_its_data(file):
    app = App(data="upload", target="size", feature="rooms", steps="77")
    assert (app.settings.target, app.settings.steps, app.session.own_data.needs_file) == ("size", 77, False)
    assert App(example="diamonds").session.own_data.upload is None


def test_the_readers_question_is_asked_and_can_be_answered(file):
    file.write_text("size;price\n1,250;100\n2,500;190\n3,125;170\n4,750;150\n")
    app = App()
    assert "flats.csv has not opened yet" in app.text
    app.click(app.test.session_state["inbox"].refusal.answers[","])
    assert app.session.source.table["size"].iloc[0] == 1.25
    assert "has not opened yet" not in app.text


def test_a_file_that_has_gone_leaves_a_working_page(file):
    file.unlink()
    app = App()
    assert "cannot be opened" in app.text and app.figures
