import pytest

from gdviz.run import Run


@pytest.fixture
def tab(app):
    return app.open_tab("Export")


def test_every_file_is_offered_and_none_is_made_unasked(app, monkeypatch):
    for method in ["to_html", "to_gif", "to_image", "coefficients_csv", "path_csv", "data_csv", "code"]:
        monkeypatch.setattr(Run, method, lambda *_, **__: 1 / 0)
    labels = [button.proto.label for button in app.open_tab("Export").test.get("download_button")]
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
    assert shown == [tab.session.run().code(language, "scaled").strip() for language in ("python", "r")]
