"""The board. A host passes each request to `reply`, and shows the sheet that comes back. Both are plain JSON.

    {}                       the sheet as it is, which `sheet.py` describes
    {"change": question}     a slider or a handle was let go. `live.py` describes a question
    {"remedy": label}        apply that remedy
    {"back": true}           return to the run that it opened on
    {"answer": true}         show the lesson's answer, or with false hide it
    {"turn": 1}              the next lesson, or with -1 the previous
    {"glimpse": question}    during a drag. It changes nothing, and gets only a "difference" or a "refusal"

The app draws its own controls, so it calls the methods behind these directly.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from gdviz.board.carry_over import Before, carried_over, still_on_auto
from gdviz.board.data import Data
from gdviz.board.live import LivePicture, Question
from gdviz.board.sheet import Sheet, lesson_part, notices_part, remedies_part, sliders_part, words_of
from gdviz.course.experiment import Experiment
from gdviz.course.lessons import Course, Lesson
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.diagnosis import Diagnosis
from gdviz.settings import Settings
from gdviz.stopping import TooLong


@dataclass(frozen=True, eq=False)
class Shown:
    """What was last drawn. It holds no design, so that a host can limit those."""

    data: Data
    experiment: Experiment
    tells_verdict: bool
    shows_exact: bool

    def picture(self) -> LivePicture:
        """It is made again if the host has dropped it."""
        settings = self.experiment.settings
        run = self.data.run(settings)
        known = self.data.pictures(run.design)
        if self not in known:
            is_rate_auto = settings.learning_rate is None
            known[self] = LivePicture(
                run, self.experiment.view, self.tells_verdict, self.shows_exact, is_rate_auto
            )
        return known[self]


class Board:
    def __init__(
        self,
        data_of: Callable[[str], Data],
        experiment: Experiment,
        course: Course | None = None,
        on_change: Callable[[Experiment], None] = lambda _: None,
    ) -> None:
        """`data_of` is given the name of a dataset."""
        self.course = course or Course("", {}, {})
        self.notices: list[str] = []  # whatever had to change unasked
        self.shown: Shown | None = None
        self._data_of, self._on_change = data_of, on_change
        self._first = experiment  # to which "back" leads
        self._answered: Lesson | None = None
        self._remedied: tuple[Experiment, Settings] | None = None  # before, and the settings after
        self.open(experiment)

    def reply(self, request: dict[str, Any]) -> Sheet:
        """A request that is refused or interrupted leaves the experiment and the lesson as they were."""
        if "glimpse" in request:
            return self._glimpse(request["glimpse"])
        before = vars(self).copy()  # all but the notices are replaced, never edited, so this can undo it
        try:
            self._take(request)
            return self.sheet()
        except BaseException as error:
            vars(self).update(before)
            if not isinstance(error, InputError):
                raise
            return self.sheet(refusal=str(error))

    def _take(self, request: dict[str, Any]) -> None:
        match request:
            case {"change": dict(question)}:
                self.move(question)
            case {"remedy": str(label)}:  # a second click finds its remedy gone
                for remedy in [] if self.hides_answer else Diagnosis(self.run()).remedies:
                    if remedy.label == label:
                        self.apply(remedy.changes)
            case {"back": True}:
                self.open(self._first)
            case {"answer": bool(is_shown)}:
                self.show_answer(is_shown)
            case {"turn": int(offset)}:
                self.turn(offset)
            case _ if request:
                raise InputError("The board knows no such request.")

    def sheet(self, refusal: str = "") -> Sheet:
        run = self.run()
        diagnosis = None if self.hides_answer else Diagnosis(run)
        words = words_of(run, diagnosis, self.experiment.view, shows_exact=not self.hides_exact(run))
        sheet = words | {
            "figure": self.picture(run).figure,
            "outcome": notices_part(refusal, self.notices) + words["outcome"],
            "sliders": sliders_part(run, self._first.settings, self.lesson, self.hides_answer),
            "remedies": remedies_part(diagnosis),
            "back": "" if self.experiment.settings == self._first.settings else "Back to the first run",
            "lesson": self.lesson
            and lesson_part(self.course, self.lesson, self.experiment, run, self.hides_answer),
        }
        self.notices.clear()
        return sheet

    # The experiment.

    @property
    def experiment(self) -> Experiment:
        return self._experiment

    @experiment.setter
    def experiment(self, experiment: Experiment) -> None:
        """What no longer suits it is carried over by the next `run`."""
        self._experiment = experiment
        self._on_change(experiment)

    @property
    def data(self) -> Data:
        return self._data_of(self.experiment.dataset)

    def open(self, experiment: Experiment) -> None:
        """Take on a whole experiment, exactly as it is."""
        self.experiment = experiment
        self._before: Before | None = None

    def change(self, **changes: Any) -> None:
        self.experiment = replace(self.experiment, settings=replace(self.experiment.settings, **changes))

    def change_view(self, **changes: Any) -> None:
        self.experiment = replace(self.experiment, view=replace(self.experiment.view, **changes))

    def run(self) -> Descent:
        """The run of the experiment. Settings that raise InputError are left as they are."""
        self.experiment, run, notices = carried_over(self.experiment, self.data, self._before)
        self._before = Before(run.settings, list(run.terms))
        self.notices += notices
        return run

    # The picture.

    def picture(self, run: Descent) -> LivePicture:
        """Glimpses are of this picture from now on."""
        shown = Shown(self.data, self.experiment, not self.hides_answer, not self.hides_exact(run))
        picture = shown.picture()
        self.shown = shown
        return picture

    def move(self, question: Question) -> None:
        """Keep what a drag has come to. Unlike `change`, this refuses what cannot be run as it is."""
        picture = self.shown.picture() if self.shown else self.picture(self.run())
        changes = picture.changes(question)
        self.data.run(replace(self.experiment.settings, **changes))
        self.change(**changes)

    def _glimpse(self, question: Question) -> Sheet:
        """It only reads the board, so another thread may ask for it. An empty question gets nothing."""
        shown = self.shown
        if shown is None or not question or not isinstance(question, dict):
            return {}
        try:
            return {"difference": shown.picture().answer(question)}
        except TooLong:  # by the host's `time_limit`
            return {"refusal": "This run is too long to follow a drag."}
        except InputError as refusal:
            return {"refusal": str(refusal)}

    # The remedies.

    def apply(self, changes: dict[str, Any]) -> None:
        """Make changes that are complete in themselves, as a remedy's are, so that they can be undone."""
        before = self.experiment
        after = still_on_auto(before.settings, replace(before.settings, **changes), self.data)
        if after != before.settings:  # or else this is a second click
            self.open(replace(before, settings=after))
            self._remedied = before, after

    @property
    def undoable(self) -> Experiment | None:
        """The experiment before the last remedy, until the settings are changed again."""
        if self._remedied and self._remedied[1] == self.experiment.settings:
            now = self.experiment
            return replace(self._remedied[0], view=now.view, reading=now.reading, content=now.content)
        return None

    def forget_data(self) -> None:
        """Its table has been replaced, so nothing may lead back to the old one."""
        self.shown = self._remedied = None

    # The lesson.

    @property
    def lesson(self) -> Lesson | None:
        """The one that the experiment began as, if it asks anything."""
        lesson = self.course.get(self.experiment.example)
        return None if lesson is None or lesson.is_example else lesson

    @property
    def hides_answer(self) -> bool:
        """A lesson's question or task is open, and nothing may give its answer away."""
        return self.lesson is not None and self.lesson is not self._answered

    def may_change(self, setting: str) -> bool:
        """The lesson's task is about this setting."""
        return bool(self.lesson and self.lesson.task and setting in self.lesson.task.change)

    def hides_exact(self, run: Descent) -> bool:
        """The open task is to find the exact answer by hand."""
        return bool(
            self.may_change("start") and self.hides_answer and self.lesson and self.lesson.shortfall(run)
        )

    def show_answer(self, is_shown: bool) -> None:
        self._answered = self.lesson if is_shown else None

    def open_lesson(self, name: str) -> None:
        self._first = self.course.find(name).experiment
        self._answered = self._remedied = None
        self.open(self._first)

    def turn(self, offset: int) -> bool:
        """Return whether there is such a lesson."""
        if name := self.course.neighbour(self.experiment.example, offset):
            self.open_lesson(name)
        return name is not None
