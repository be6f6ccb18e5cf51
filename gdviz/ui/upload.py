"""Taking in a visitor's own table."""

from gdviz.ui.session import Session


def show_upload(session: Session) -> None:
    pass
