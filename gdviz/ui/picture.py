"""The main picture: the line, the loss and the path. It follows the sliders, and its start can be dragged."""

from dataclasses import asdict, replace
from functools import partial

from gdviz.board.sheet import RATE_AND_STEPS
from gdviz.board.sliders import sliders_of
from gdviz.descent import Descent
from gdviz.figures.player import as_json
from gdviz.ui.elements.chart import show_figure
from gdviz.ui.elements.widgets import attempt
from gdviz.ui.server.routes import address_of
from gdviz.ui.state.session import Session


def show_picture(session: Session, run: Descent) -> None:
    figure, sliders = session.board.picture(run).figure, sliders_of(run)
    is_done = session.board.attempt and session.board.attempt.is_done
    page = {
        "address": address_of(session.visitor.token, "live"),
        "sliders": [asdict(replace(sliders[name], note="")) for name in RATE_AND_STEPS],  # for a phone
        "opening": session.openings,
        "done": [session.course.title, session.experiment.example] if is_done else None,
    }
    show_figure(as_json(figure | page), "overview", partial(attempt, session.board.move))
