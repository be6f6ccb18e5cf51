"""The scripts and styles that a browser needs. The app asks for these before it imports NumPy."""

from importlib import resources
from pathlib import Path


def _read(*names: str) -> str:
    return "".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


PLAYER_JS = _read("plotly_internals.js", "fitting.js", "player.js", "handles.js", "requests.js", "live.js")
PLAYER_JS += _read("table.js", "controls.js")
PROGRESS_JS = _read("progress.js")
BOARD_JS = PLAYER_JS + _read("view.js", "board.js")
SCREEN_JS = BOARD_JS + PROGRESS_JS + _read("contents.js", "quiz.js", "screen.js")

PLAYER_CSS = _read("player.css", "controls.css")
TABLE_CSS = _read("table.css")
OUTCOME_CSS = _read("outcome.css")
BOARD_CSS = PLAYER_CSS + TABLE_CSS + OUTCOME_CSS + _read("board.css")
SCREEN_CSS = PLAYER_CSS + OUTCOME_CSS + _read("screen.css")
PLOTLY_JS = Path(str(resources.files("plotly") / "package_data" / "plotly.min.js"))
