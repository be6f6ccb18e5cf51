"""One visitor. Widgets show the experiment on their board, and their callbacks change it."""

from collections.abc import Callable

import streamlit as st

from gdviz.board.board import Board
from gdviz.course.experiment import Experiment
from gdviz.course.lessons import Lesson
from gdviz.ui.server.visitors import Visitor
from gdviz.ui.state.own_data import OwnData
from gdviz.ui.state.pins import Pins
from gdviz.ui.state.sources import Source, served_course


class Session:
    def __init__(self) -> None:
        self.course = course = served_course()
        self.own_data = OwnData(course)
        self.board = Board(self.own_data.source_of, course.first.experiment, course, self.own_data.remember)
        self.visitor, self.pins = Visitor(self.board), Pins(self.board)
        self.notices = self.board.notices  # one list, so both must change it in place
        self.shown_notices: tuple[int, Experiment | None] = 0, None  # how many, and beside what
        self.openings = 0  # of examples, each of which plays once
        self.last_request: dict[str, float] = {}  # which one the lesson screen's next sheet answers
        self.wanted_files: list[str] = []  # by name, since their buttons were pressed

    @property
    def experiment(self) -> Experiment:
        return self.board.experiment

    @property
    def source(self) -> Source:
        return self.own_data.source_of(self.experiment.dataset)

    @property
    def lesson(self) -> Lesson | None:
        return None if self.own_data.needs_file else self.board.lesson

    @property
    def on_view(self) -> Experiment:
        """What the address bar stands for."""
        waiting = self.own_data.waiting
        return waiting if waiting and self.own_data.needs_file else self.experiment

    def open(self, experiment: Experiment) -> None:
        self.board.open(experiment)
        self.own_data.needs_file = False

    def choose(self, how: Callable[[Board, Source, str], None], choice: str) -> None:
        """A widget's callback. One that held the table itself would keep a replaced upload in memory."""
        how(self.board, self.source, choice)

    def open_lesson(self, name: str) -> None:
        self.board.open_lesson(name)
        self.own_data.needs_file = False
        self.openings += 1


def current() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    session: Session = st.session_state["session"]
    return session
