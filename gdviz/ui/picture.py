"""The main picture: the line, the loss and the path. It follows the sliders, and its start can be dragged."""

from gdviz.descent import Descent
from gdviz.figures.player import as_json
from gdviz.live import LivePicture, Question
from gdviz.ui.elements.chart import show_figure
from gdviz.ui.elements.widgets import attempt
from gdviz.ui.server.live import pictures
from gdviz.ui.server.right_of_way import claim_right_of_way
from gdviz.ui.server.routes import address_of
from gdviz.ui.state.session import Session


def show_picture(session: Session, run: Descent) -> None:
    def keep(question: Question) -> None:
        session.change(**pictures[session].changes(question))

    claim_right_of_way(session.token)
    picture = LivePicture(
        run,
        session.experiment.view,
        tells_verdict=not session.hides_answer,
        shows_exact=not session.hides_exact(run),
        is_rate_auto=session.experiment.settings.learning_rate is None,
    )
    pictures[session] = picture
    page = {"address": address_of(session.token, "live"), "is_presenting": session.is_presenting}
    show_figure(as_json(picture.figure | page), "overview", lambda question: attempt(keep, question))
