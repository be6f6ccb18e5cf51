"""The main picture: the line, the loss and the path. It follows the sliders, and its start can be dragged."""

from functools import partial

from gdviz.descent import Descent
from gdviz.figures.player import as_json
from gdviz.ui.elements.chart import show_figure
from gdviz.ui.elements.widgets import attempt
from gdviz.ui.server.routes import address_of
from gdviz.ui.state.session import Session


def show_picture(session: Session, run: Descent) -> None:
    figure = session.board.picture(run).figure
    page = {"address": address_of(session.visitor.token, "live"), "is_presenting": session.is_presenting}
    show_figure(as_json(figure | page), "overview", partial(attempt, session.board.move))
