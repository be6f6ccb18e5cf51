"""The page as one screen: a lesson, or any run in a lecture. The browser draws the board's sheet."""

from functools import partial
from typing import Any

from gdviz.figures.assets import SCREEN_CSS, SCREEN_JS
from gdviz.figures.player import as_json
from gdviz.ui.elements.chart import component
from gdviz.ui.elements.widgets import attempt
from gdviz.ui.server.routes import address_of
from gdviz.ui.state.session import Session

_show = component("screen", SCREEN_JS, SCREEN_CSS + '[data-testid="stHeader"] { display: none }')


def show_screen(session: Session) -> None:
    page = {"sheet": session.board.sheet(), "address": address_of(session.visitor.token, "live")}
    _show(as_json(page | session.last_request), "screen", partial(attempt, _take, session))


def _take(session: Session, message: dict[str, Any]) -> None:
    session.last_request = {"screen": float(message["screen"]), "number": int(message["number"])}
    session.board.take(message["request"])
    if "open" in message["request"]:
        session.openings += 1
