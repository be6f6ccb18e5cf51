"""The main picture: the line, the loss and the path. It follows the sliders, and its start can be dragged."""

from dataclasses import dataclass

from gdviz.course.experiment import Experiment
from gdviz.descent import Descent
from gdviz.figures.player import as_json
from gdviz.live import LivePicture, Question
from gdviz.ui.elements.chart import show_figure
from gdviz.ui.elements.widgets import attempt
from gdviz.ui.server.live import pictures
from gdviz.ui.server.routes import address_of
from gdviz.ui.state.session import Session
from gdviz.ui.state.sources import Source


@dataclass(frozen=True, eq=False)
class PagePicture:
    """What a page last drew. It holds no design, so that the limit on those can hold."""

    source: Source
    experiment: Experiment
    tells_verdict: bool
    shows_exact: bool

    def live(self) -> LivePicture:
        """It is kept with its design, and made again if that has been dropped."""
        settings, view = self.experiment.settings, self.experiment.view
        run = self.source.run(settings)
        known = self.source.shelf.keep(run.design).pictures
        if self not in known:
            is_rate_auto = settings.learning_rate is None
            known[self] = LivePicture(run, view, self.tells_verdict, self.shows_exact, is_rate_auto)
        return known[self]


def show_picture(session: Session, run: Descent) -> None:
    def keep(question: Question) -> None:
        session.change(**pictures[session].live().changes(question))

    picture = PagePicture(
        session.source,
        session.experiment,
        tells_verdict=not session.hides_answer,
        shows_exact=not session.hides_exact(run),
    )
    figure = picture.live().figure
    pictures[session] = picture
    page = {"address": address_of(session.token, "live"), "is_presenting": session.is_presenting}
    show_figure(as_json(figure | page), "overview", lambda question: attempt(keep, question))
