"""The board. A host passes each request to `reply`, and shows the sheet that comes back. Both are plain JSON.

    {}                         the sheet as it is, which `sheet.py` describes
    {"change": question}       a slider or a handle was let go. `live.py` describes a question
    {"choose": {name: value}}  in one of the sheet's menus
    {"remedy": label}          apply that remedy
    {"back": true}             return to the run that it opened on
    {"answer": true}           show the lesson's answer, or with false hide it
    {"respond": 2}             to its quiz: a number as it was typed, or a choice counted from 1
    {"turn": 1}                the next lesson, or with -1 the previous
    {"open": name}             that lesson
    {"present": false}         leave for the workbench
    {"glimpse": question}      it changes nothing, and gets only a "difference", a "table" or a "refusal"

The app's workbench draws its own controls, so it calls the methods behind these directly.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gdviz.board.attempt import Attempt
from gdviz.board.carry_over import Before, carried_over, still_on_auto
from gdviz.board.data import Data
from gdviz.board.lesson_sheet import course_part, lesson_part
from gdviz.board.live import LivePicture, Question, slid
from gdviz.board.menus import menus_of
from gdviz.board.sheet import Sheet, free_controls, lesson_controls, notices_part, remedies_part, words_of
from gdviz.board.shown import Shown
from gdviz.course.experiment import PRESENT, WORKBENCH, Experiment
from gdviz.course.lessons import Course, Lesson
from gdviz.course.quiz import number_in
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.diagnosis import Diagnosis
from gdviz.scenes.answers import EXACT_ANSWER
from gdviz.scenes.styles import BEST_STEP, Style
from gdviz.settings import Settings
from gdviz.stopping import TooLong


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
        self._attempt: Attempt | None = None
        self._remedied: tuple[Experiment, Settings] | None = None  # before, and the settings after
        self.begin(experiment)

    def reply(self, request: dict[str, Any]) -> Sheet:
        """A request that is refused or interrupted leaves the experiment and the lesson as they were."""
        if "glimpse" in request:
            return self._glimpse(request["glimpse"])
        before = vars(self).copy()  # all but the notices are replaced, never edited, so this can undo it
        said = len(self.notices)
        try:
            self.take(request)
            return self.sheet()
        except BaseException as error:
            vars(self).update(before)
            del self.notices[said:]
            if not isinstance(error, InputError):
                raise
            return self.sheet(refusal=str(error))

    def take(self, request: dict[str, Any]) -> None:
        """The first half of `reply`. It raises InputError before it changes anything."""
        match request:
            case {"change": dict(question)}:
                self.move(question)
            case {"remedy": str(label)}:  # a second click finds its remedy gone
                for remedy in Diagnosis(self.run()).remedies if self.tells_verdict else []:
                    if remedy.label == label:
                        self.apply(remedy.changes)
            case {"choose": dict(choices)}:
                self.choose(choices)
            case {"back": True}:
                first = self.lesson.experiment if self.lesson else self.first
                self.open(replace(first, screen=self.experiment.screen))
            case {"answer": bool(is_shown)}:
                self.show_answer(is_shown)
            case {"respond": response} if self.attempt:
                self._attempt = self.attempt.with_response(number_in(str(response)))
            case {"turn": int(offset)}:
                self.turn(offset)
            case {"open": str(name)}:
                self.open_lesson(name)
            case {"present": bool(is_presented)}:
                self.present(is_presented)
            case _ if request:
                raise InputError("The board knows no such request.")

    def sheet(self, refusal: str = "") -> Sheet:
        run, view = self.run(), self.experiment.view
        picture, attempt = self.picture(run), self.attempt
        diagnosis = Diagnosis(run) if self.tells_verdict else None
        sheet = words_of(run, diagnosis, view, shows_exact=not self.hides_exact) | self.controls(run)
        sheet |= {
            "figure": picture.figure,
            "outcome": notices_part(refusal, self.notices) + sheet["outcome"],
            "remedies": remedies_part(diagnosis),
            "back": ("Start again" if attempt else "Back to the first run") if self.is_changed else "",
            "course": course_part(self.course, self.experiment.example),
            "lesson": attempt and lesson_part(self.course, attempt, run, picture.scene, self.is_changed),
        }
        self.notices.clear()
        return sheet

    def controls(self, run: Descent) -> Sheet:
        return lesson_controls(run, self.lesson) if self.lesson else free_controls(run, self.first.settings)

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

    @property
    def is_changed(self) -> bool:
        return self.experiment.settings != (self.lesson.experiment if self.lesson else self.first).settings

    def begin(self, experiment: Experiment) -> None:
        """Open it, as the run to which "back" leads."""
        self.first = experiment
        self.open(experiment)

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
        self.experiment, run, notices = carried_over(
            self.experiment, self.data, self._before, self.may_change
        )
        is_showpiece = self.course.is_showpiece(self.experiment)
        self._before = Before(run.settings, list(run.terms), is_showpiece)
        self.notices += notices
        return run

    # The picture.

    def picture(self, run: Descent) -> LivePicture:
        """Glimpses are of this picture from now on."""
        self.mark_task(run)
        shown = Shown(
            self.data, self.experiment, self.lesson if self.is_presented else None, self.hidden_marks
        )
        picture = shown.picture()
        self.shown = shown
        return picture

    def move(self, question: Question) -> None:
        """Keep what a drag has come to. Unlike `change`, this refuses what cannot be run as it is."""
        if "step" not in question:
            changes = self._on_view().changes(question) if "handle" in question else slid(question)
            self.data.run(replace(self.experiment.settings, **changes))
            self.change(**changes)
        elif (
            question.get("edition") == (picture := self._on_view()).edition
        ):  # or else it is of an earlier run
            step = picture.step(question["step"])
            self.change_view(table_step=None if step == picture.descent.steps else step)

    def _on_view(self) -> LivePicture:
        return self.shown.picture() if self.shown else self.picture(self.run())

    def _glimpse(self, question: Question) -> Sheet:
        """It only reads the board, so another thread may ask for it. An empty question gets nothing."""
        shown = self.shown
        if shown is None or not question or not isinstance(question, dict):
            return {}
        try:
            if "step" in question:
                return {"table": shown.picture().table(question["step"]), "edition": shown.picture().edition}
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
            self.open(replace(before, settings=after, view=replace(before.view, table_step=None)))
            self._remedied = before, after

    @property
    def undoable(self) -> Experiment | None:
        """The experiment before the last remedy, until the settings are changed again."""
        if self._remedied and self._remedied[1] == self.experiment.settings:
            now = self.experiment
            return replace(
                self._remedied[0], view=now.view, reading=now.reading, content=now.content, screen=now.screen
            )
        return None

    def forget_data(self) -> None:
        """Its table has been replaced, so nothing may lead back to the old one."""
        self.shown = self._remedied = None

    # The lesson.

    @property
    def lesson(self) -> Lesson | None:
        """The one that the experiment began as, unless that is only an example."""
        lesson = self.course.get(self.experiment.example)
        return None if lesson is None or lesson.is_example else lesson

    @property
    def attempt(self) -> Attempt | None:
        if self._attempt and self._attempt.lesson is self.lesson:
            return self._attempt
        return Attempt(self.lesson) if self.lesson else None

    @property
    def hides_answer(self) -> bool:
        """A lesson's question or task is open, and nothing may give its answer away."""
        return bool(self.attempt and self.attempt.hides_answer)

    @property
    def tells_verdict(self) -> bool:
        """A lesson's screen has a hint in place of the verdict and its remedies."""
        return not self.hides_answer and not (self.lesson and self.is_presented)

    @property
    def may_change(self) -> tuple[str, ...]:
        """The settings that the lesson's task is about."""
        return self.lesson.may_change if self.lesson else ()

    @property
    def hides_exact(self) -> bool:
        """The open task is to find the exact answer by hand."""
        attempt = self.attempt
        return bool(
            attempt and "start" in self.may_change and self.hides_answer and not attempt.has_done_task
        )

    @property
    def hidden_marks(self) -> tuple[Style, ...]:
        hides_best_step = self.hides_answer and self.experiment.settings.holdout
        return (EXACT_ANSWER if self.hides_exact else ()) + ((BEST_STEP,) if hides_best_step else ())

    def mark_task(self, run: Descent) -> None:
        self._attempt = self.attempt and self.attempt.with_run(run)

    def resume(self, *so_far: Any) -> None:
        """Go on with an attempt from an earlier board."""
        self._attempt = Attempt(self.lesson, *so_far) if self.lesson else None

    def show_answer(self, is_shown: bool) -> None:
        self._attempt = self.attempt and self.attempt.with_answer(is_shown)

    def choose(self, choices: dict[str, Any]) -> None:
        """Like `move`, this refuses what cannot be run."""
        menus = menus_of(self.run())
        for name, value in choices.items():
            if name not in menus or name not in self.may_change or value not in [*dict(menus[name].options)]:
                raise InputError("The lesson has no such menu, or no such choice.")
        chosen = replace(self.experiment, settings=replace(self.experiment.settings, **choices))
        carried_over(chosen, self.data, self._before, self.may_change)
        self.experiment = chosen

    def open_lesson(self, name: str) -> None:
        """A lecture goes on, whatever it opens."""
        screen = PRESENT if self.experiment.screen == PRESENT else None
        self.begin(replace(self.course.find(name).experiment, screen=screen))
        self._attempt = self._remedied = None

    def turn(self, offset: int) -> None:
        if name := self.course.neighbour(self.experiment.example, offset):
            self.open_lesson(name)
            if not self.is_presented:  # or a clicker would stop at an example
                self.present(True)

    # The screen.

    @property
    def is_presented(self) -> bool:
        """It has a screen to itself, as opposed to the workbench."""
        return self.experiment.screen == PRESENT or (self.lesson is not None and not self.experiment.screen)

    def present(self, is_presented: bool) -> None:
        usual, other = (True, WORKBENCH) if self.lesson else (False, PRESENT)
        self.experiment = self.first = replace(
            self.experiment, screen=None if is_presented == usual else other
        )
