"""One visitor's work. It is the only state: widgets show it, and their callbacks change it."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from gdviz.data.datasets import DATASETS
from gdviz.examples import find_example
from gdviz.figures.fit_view import PREDICTED
from gdviz.figures.overview import View
from gdviz.run import Run
from gdviz.settings import Settings
from gdviz.ui.sources import Source, bundled

NEW_TERMS = ("target", "features", "degree", "intercept")  # changing these outdates the start
NEW_VALLEY = (*NEW_TERMS, "scaling")  # and changing these outdates the rate


@dataclass(frozen=True)
class Work:
    dataset: str
    settings: Settings
    view: View = field(default_factory=View)


def example_work(name: str) -> Work:
    example = find_example(name)
    return Work(example.dataset, example.settings, View(units=example.units))


class Session:
    def __init__(self) -> None:
        self.notices: list[str] = []
        self.open(example_work("iris"))

    @property
    def source(self) -> Source:
        return bundled(self.work.dataset)

    def open(self, work: Work) -> None:
        """Take on a whole piece of work, exactly as it is."""
        self.work = work
        self._last_good = work.settings

    def change(self, **changes: Any) -> None:
        self.work = replace(self.work, settings=replace(self.work.settings, **changes))

    def change_view(self, **changes: Any) -> None:
        self.work = replace(self.work, view=replace(self.work.view, **changes))

    def choose_dataset(self, name: str) -> None:
        target, features = DATASETS[name].target, DATASETS[name].features
        settings = replace(self.work.settings, target=target, features=features, degree=1)
        self.open(Work(name, replace(settings, learning_rate=None, start=None)))

    def choose_target(self, target: str) -> None:
        """A feature that becomes the target swaps places with it."""
        settings = self.work.settings
        swapped = (settings.target if feature == target else feature for feature in settings.features)
        self.change(target=target, features=tuple(swapped))

    def run(self) -> Run:
        """The run of the current work. Settings that raise InputError are left as they are."""
        settings, view = self.work.settings, self.work.view
        if self._changed(*NEW_VALLEY) and not self._changed("learning_rate"):
            settings = replace(settings, learning_rate=None)
        if self._changed(*NEW_TERMS):
            settings = replace(settings, start=None)
        run = self.source.run(settings)
        if view.feature not in (*settings.features, PREDICTED):
            view = replace(view, feature=None)
        self.open(replace(self.work, settings=run.settings, view=view))
        return run

    def _changed(self, *names: str) -> bool:
        return any(getattr(self.work.settings, name) != getattr(self._last_good, name) for name in names)


def current() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    session: Session = st.session_state["session"]
    return session
