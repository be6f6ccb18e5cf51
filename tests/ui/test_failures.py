import pytest

from gdviz.board import board
from gdviz.ui import page


def fail(*_, **__):
    raise ZeroDivisionError("a cell of the visitor's")


@pytest.mark.parametrize(
    ("owner", "name"),
    [(page, "show_picture"), (page, "show_verdict"), (board, "carried_over"), (board.Board, "change")],
)
def test_an_unforeseen_error_leaves_the_controls_alive(app, monkeypatch, owner, name):
    with monkeypatch.context() as broken:
        broken.setattr(owner, name, fail)
        assert "A fault in gdviz" in app.set("select_slider", "Steps", 50).text
        assert "a cell" not in app.text and app.unfold("upload panel").test.file_uploader
    assert app.set("select_slider", "Steps", 20).figures[0]["values"][-1] == 20
    assert "A fault" not in app.text
