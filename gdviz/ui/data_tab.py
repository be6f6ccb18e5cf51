"""The "Data" tab."""

from gdviz.run import Run
from gdviz.ui.session import Session


def show_data(session: Session, run: Run) -> None:
    pass
