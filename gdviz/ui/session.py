"""One visitor's work. It is the only state: widgets show it, and their callbacks change it."""

from dataclasses import replace
from operator import attrgetter
from typing import Any

import streamlit as st

from gdviz.data.datasets import DATASETS
from gdviz.errors import InputError
from gdviz.figures.fit_view import PREDICTED
from gdviz.run import Run
from gdviz.settings import Settings
from gdviz.text import exact
from gdviz.ui.experiment import UPLOAD, Experiment, example_experiment
from gdviz.ui.sources import Source, bundled

NEW_TERMS = ("target", "features", "degree", "intercept")  # changing these outdates the start
NEW_VALLEY = (*NEW_TERMS, "scaling", "optimizer")  # and changing these outdates the rate
MOST_PINS = 2


class Session:
    def __init__(self) -> None:
        self.notices: list[str] = []
        self.upload: Source | None = None
        self.waiting: Experiment | None = None  # from a link that needs its file
        self._upload_experiment: Experiment | None = None
        self._pins: list[Experiment] = []
        self._typed_rate: float | None = None
        self._remedied: tuple[Experiment, Settings] | None = None  # the work before, and the settings after
        self.open(example_experiment("iris"))

    @property
    def source(self) -> Source:
        return (
            self.upload
            if self.upload and self.experiment.dataset == UPLOAD
            else bundled(self.experiment.dataset)
        )

    def open(self, work: Experiment) -> None:
        """Take on a whole piece of work, exactly as it is."""
        self.experiment, self.waiting = work, None
        self._last_good = work.settings
        if work.dataset == UPLOAD:
            self._upload_experiment = work

    def open_upload(self, source: Source, suggested: Settings, reading: dict[str, str]) -> None:
        """Experiment on a visitor's table, with the settings of a waiting link if there is one.

        Settings that do not fit the table raise InputError, and the current work stays as it was.
        """
        work = replace(self.waiting or Experiment(UPLOAD, suggested), reading=reading)
        try:
            source.run(work.settings)
        except InputError as error:
            if self.waiting is None:
                raise
            source.run(suggested)
            self.notices.append(f"The link's settings do not fit this file, so it opens afresh. {error}")
            work = Experiment(UPLOAD, suggested, reading=reading)
        self.upload = source
        self._pins = [pin for pin in self._pins if pin.dataset != UPLOAD]
        self.open(work)

    def change(self, **changes: Any) -> None:
        self.experiment = replace(self.experiment, settings=replace(self.experiment.settings, **changes))

    def type_rate(self, rate: float) -> None:
        """A typed rate is usually a program's, so it outlasts changes to the model while it is stable."""
        self.change(learning_rate=rate)
        self._typed_rate = rate

    def apply(self, changes: dict[str, Any]) -> None:
        """Make changes that are complete in themselves, as a remedy's are, so that they can be undone."""
        before = self.experiment
        self.open(replace(before, settings=replace(before.settings, **changes)))
        self._remedied = before, self.experiment.settings

    @property
    def undoable(self) -> Experiment | None:
        """The work before the last remedy, until the settings are changed again."""
        if self._remedied and self._remedied[1] == self.experiment.settings:
            return replace(self._remedied[0], view=self.experiment.view)
        return None

    def pin(self) -> None:
        others = [pin for pin in self._pins if pin.settings != self.experiment.settings]
        self._pins = [*others, self.experiment][-MOST_PINS:]

    def unpin(self) -> None:
        self._pins = []

    def pinned_runs(self, run: Run) -> list[Run]:
        """The pins that fit the same model to the same data as `run`."""
        model = attrgetter(*NEW_TERMS)
        pins = [pin.settings for pin in self._pins if pin.dataset == self.experiment.dataset]
        return [Run(run.design, settings) for settings in pins if model(settings) == model(run.settings)]

    def change_view(self, **changes: Any) -> None:
        self.experiment = replace(self.experiment, view=replace(self.experiment.view, **changes))

    def choose_dataset(self, name: str) -> None:
        if name == UPLOAD and self._upload_experiment:
            return self.open(self._upload_experiment)
        target, features = DATASETS[name].target, DATASETS[name].features
        settings = replace(self.experiment.settings, target=target, features=features, degree=1)
        return self.open(Experiment(name, replace(settings, learning_rate=None, start=None)))

    def choose_target(self, target: str) -> None:
        """A feature that becomes the target swaps places with it."""
        settings = self.experiment.settings
        swapped = (settings.target if feature == target else feature for feature in settings.features)
        self.change(target=target, features=tuple(swapped))

    def run(self) -> Run:
        """The run of the current work. Settings that raise InputError are left as they are."""
        settings, view, example = self.experiment.settings, self.experiment.view, self.experiment.example
        if self._changed(*NEW_VALLEY) and not self._changed("learning_rate"):
            settings = replace(settings, learning_rate=None)
        if self._changed(*NEW_TERMS):
            settings, view, example = replace(settings, start=None), replace(view, pair=None), None
        if view.feature not in (*settings.features, PREDICTED):
            view = replace(view, feature=None)

        model = self.source.run(replace(settings, steps=0, start=None))
        if settings.steps > model.max_steps:
            self.notices.append(f"This method takes every step, so it stops at {model.max_steps:,} steps.")
            settings = replace(settings, steps=model.max_steps)
        if settings.start and len(settings.start) != len(model.terms):
            self.notices.append(
                f"The link's start does not have {len(model.terms)} values, so it was passed over."
            )
            settings = replace(settings, start=None)
        run = Run(model.design, settings)
        if settings.learning_rate is None and self._typed_rate == self.experiment.settings.learning_rate:
            run = self._at_typed_rate(run)
        self.open(replace(self.experiment, settings=run.settings, view=view, example=example))
        return run

    def _at_typed_rate(self, run: Run) -> Run:
        if (rate := self._typed_rate) is None:
            return run
        if run.optimizer.is_adaptive or rate < (run.max_rate or 2 * run.good_rate):
            return run.vary(learning_rate=rate)
        self.notices.append(
            f"The rate that you typed, {exact(rate)}, is too high for these settings, so it is now "
            f"{exact(run.rate)}. Type it again to see what it does."
        )
        return run

    def _changed(self, *names: str) -> bool:
        return any(
            getattr(self.experiment.settings, name) != getattr(self._last_good, name) for name in names
        )


def current() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    session: Session = st.session_state["session"]
    return session
