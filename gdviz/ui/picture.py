"""The main picture: the line, the loss and the path."""

from gdviz.descent import Descent
from gdviz.scenes.overview import overview
from gdviz.ui.elements.chart import show_chart
from gdviz.ui.state.session import Session


def show_picture(session: Session, run: Descent) -> None:
    show_chart(overview(run, session.experiment.view), key="overview")
