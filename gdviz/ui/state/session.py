"""One visitor's experiment. It is the only state: widgets show it, and their callbacks change it."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from threading import Semaphore
from typing import Any

import streamlit as st

from gdviz.course.experiment import UPLOAD, Experiment
from gdviz.course.lessons import Lesson
from gdviz.course.reading_link import answers_in
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.settings import Settings
from gdviz.text import listed, quoted
from gdviz.ui.elements.progress import while_connected
from gdviz.ui.server.downloads import Download
from gdviz.ui.server.visitors import admit
from gdviz.ui.state.carry_over import Before, answer_of, carried_over, still_on_auto
from gdviz.ui.state.class_targets import classes_of, suited_to_target
from gdviz.ui.state.own_work import OwnWork, Work
from gdviz.ui.state.sources import Source, served_course, shared_source

MOST_PINS = 2


class Session:
    def __init__(self) -> None:
        self.course = served_course()
        self.token = admit(self)
        self.notices: list[str] = []
        self.shown_notices: tuple[int, Experiment | None] = 0, None  # how many, and beside what
        self.upload: Source | None = None
        self.waiting: Experiment | None = None  # from a link whose file has not come yet
        self.needs_file = False  # there is nothing to show until it does
        self.is_presenting = False  # the lecture view
        self.lecture_penalties: set[str] = set()  # those with a slider there, which stays even at zero
        self.answered: Lesson | None = None  # the lesson whose answer was asked for
        self.pins: list[Experiment] = []
        self.wanted_files: list[str] = []  # by name, since their buttons were pressed
        self.downloads: dict[str, Download] = {}  # ready for the browser to fetch
        self.exporting = Semaphore(1)  # one at a time, as each takes a copy of the data
        self.own_work = OwnWork()
        self._remedied: tuple[Experiment, Settings] | None = None  # before, and the settings after
        self.open(self.course.first.experiment)

    @property
    def source(self) -> Source:
        dataset = self.experiment.dataset
        if self.upload and dataset == UPLOAD:
            return self.upload
        return shared_source(self.course.datasets[dataset])

    @property
    def lesson(self) -> Lesson | None:
        """The lesson that the experiment began as, if it asks anything."""
        lesson = None if self.needs_file else self.course.get(self.experiment.example)
        return None if lesson is None or lesson.is_example else lesson

    @property
    def hides_answer(self) -> bool:
        """A lesson's question or task is open, and nothing may give its answer away."""
        return self.lesson is not None and self.lesson is not self.answered

    def may_change(self, setting: str) -> bool:
        """The lesson's task is about this setting."""
        return bool(self.lesson and self.lesson.task and setting in self.lesson.task.change)

    def hides_exact(self, run: Descent) -> bool:
        """The open task is to find the exact answer by hand."""
        return bool(
            self.may_change("start") and self.hides_answer and self.lesson and self.lesson.shortfall(run)
        )

    @property
    def on_view(self) -> Experiment:
        """What the address bar stands for."""
        return self.waiting if self.waiting and self.needs_file else self.experiment

    @property
    def experiment(self) -> Experiment:
        return self._experiment

    @experiment.setter
    def experiment(self, experiment: Experiment) -> None:
        self._experiment = experiment
        if experiment.dataset == UPLOAD:
            self.own_work.update(experiment)

    def open(self, experiment: Experiment) -> None:
        """Take on a whole experiment, exactly as it is."""
        self.experiment, self.needs_file = experiment, False
        self._before: Before | None = None

    def open_lesson(self, name: str) -> None:
        self.open(self.course.find(name).experiment)
        self.answered = self._remedied = None
        self.lecture_penalties = set()

    def turn_lesson(self, offset: int) -> None:
        if name := self.course.neighbour(self.experiment.example, offset):
            self.open_lesson(name)

    def show_answer(self, is_shown: bool) -> None:
        self.answered = self.lesson if is_shown else None

    def present(self, is_presenting: bool) -> None:
        self.is_presenting = is_presenting

    def wait_for_file(self, link: Experiment) -> None:
        self.waiting, self.needs_file = link, True

    def model_for(self, columns: Collection[str]) -> Experiment | None:
        """What a table with these columns would go on with."""
        work = self._work_for(columns)
        return work.experiment if work else None

    def _work_for(self, columns: Collection[str]) -> Work | None:
        """A waiting link, or else the visitor's work on their own tables, or else what is on view."""
        if self.waiting and self.waiting.fits(columns):
            return Work(self.waiting, frozenset(columns))
        if work := self.own_work.best_for(columns):
            return work
        if not self.needs_file and self.experiment.fits(columns):
            return Work(self.experiment, frozenset(columns))
        return None

    def open_upload(
        self, source: Source, suggested: Settings, reading: dict[str, str], content: str = ""
    ) -> None:
        fresh = Work(Experiment(UPLOAD, suggested), frozenset(source.columns), suggested)
        work = self._work_for(source.columns) or fresh
        self._announce(work.experiment, source.columns, content, is_fresh=work is fresh)
        before = self._before if work.experiment is self.experiment else None
        if work.experiment is self.waiting:
            self.waiting = None
        self.upload = source
        self.own_work.move_to(source.columns, work)
        self.open(replace(work.experiment, dataset=UPLOAD, example=None, reading=reading, content=content))
        self._before, self._remedied = before, None

    def _announce(self, opened: Experiment, columns: Collection[str], content: str, is_fresh: bool) -> None:
        """Whatever a new table changes besides the data."""
        latest = self.own_work.latest
        if latest and latest.content == content != "" and opened is latest:  # it is only read another way
            return
        expected, whose = (self.waiting, "The link's") if self.waiting else (latest, "Your")
        if expected and (lacking := [quoted(name) for name in expected.columns if name not in columns]):
            self.notices.append(
                f"This table lacks {listed(lacking)}, so it opens "
                f"{'afresh' if is_fresh else 'on another model of yours'}. "
                f"{whose} settings are kept for a table that has their columns."
            )
        elif opened is self.waiting:
            if opened.content not in ("", content) and answers_in(opened.reading).keys() - {
                "sheet",
                "keep_na",
            }:
                self.notices.append("The link was made from another file, so its answers are not used here.")
        elif latest and opened is not latest:
            self.notices.append("This table has the columns of your earlier model, so that is back.")

    def change(self, **changes: Any) -> None:
        self.experiment = replace(self.experiment, settings=replace(self.experiment.settings, **changes))

    def change_view(self, **changes: Any) -> None:
        self.experiment = replace(self.experiment, view=replace(self.experiment.view, **changes))

    def apply(self, changes: dict[str, Any]) -> None:
        """Make changes that are complete in themselves, as a remedy's are, so that they can be undone."""
        before = self.experiment
        with while_connected():
            after = still_on_auto(before.settings, replace(before.settings, **changes), self.source)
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

    def pin(self) -> None:
        """With its rate as a number, so that a run is pinned once whether or not Auto chose that."""
        with while_connected():
            settings = self.run().settings
        others = [pin for pin in self.pins if pin.settings != settings]
        self.pins = [*others, replace(self.experiment, settings=settings)]
        if len(self.pins) > MOST_PINS:
            del self.pins[0]
            self.notices.append(f"A race holds {MOST_PINS} pins, so the oldest has made way for this one.")

    def unpin(self) -> None:
        self.pins = []

    def pinned_runs(self, run: Descent) -> list[Descent]:
        """The pins that head for the same answer as `run`."""
        runs = []
        for pin in self.pins:
            if pin.dataset == self.experiment.dataset and answer_of(pin.settings) == answer_of(run.settings):
                with suppress(InputError):  # a corrected table may give the model other terms
                    runs.append(self.source.run(pin.settings))
        return runs

    def choose_dataset(self, name: str) -> None:
        if name == UPLOAD and self.own_work.latest:
            self.open(self.own_work.latest)
            return
        if self.experiment.settings.start:
            self.notices.append("The start was for other data, so it is now all zeros.")
        self.experiment = replace(self.experiment, dataset=name, reading={}, content="", example=None)
        dataset = self.course.datasets[name]
        self.change(target=dataset.target, features=dataset.features, start=None)
        self._suit_target()

    def choose_target(self, target: str) -> None:
        """A feature that becomes the target swaps places with it."""
        settings = self.experiment.settings
        swapped = (settings.target if feature == target else feature for feature in settings.features)
        self.change(target=target, features=tuple(swapped))
        self._suit_target()

    def choose_loss(self, loss: str) -> None:
        """A loss that the target cannot have stays as chosen, and the page says why there is no run."""
        if loss != "logistic" and (positive := self.experiment.settings.positive) is not None:
            self.notices.append(
                f"Only the logistic loss has a positive class, so {quoted(positive)} is cleared."
            )
            self.change(positive=None)
        self.change(loss=loss)
        if loss == "logistic" and classes_of(self.source, self.experiment.settings.target):
            self._suit_target()

    def _suit_target(self) -> None:
        settings, notices = suited_to_target(self.experiment.settings, self.source)
        self.experiment = replace(self.experiment, settings=settings)
        self.notices += notices

    def run(self) -> Descent:
        """The run of the experiment. Settings that raise InputError are left as they are."""
        self.experiment, run, notices = carried_over(self.experiment, self.source, self._before)
        self._before = Before(run.settings, list(run.terms))
        self.notices += notices
        return run


def current() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    session: Session = st.session_state["session"]
    return session
