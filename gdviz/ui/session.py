"""One visitor's work. It is the only state: widgets show it, and their callbacks change it."""

from dataclasses import replace
from typing import Any

import streamlit as st

from gdviz.data.datasets import DATASETS
from gdviz.errors import InputError
from gdviz.figures.fit_view import PREDICTED
from gdviz.run import Run
from gdviz.settings import Settings
from gdviz.ui.sources import Source, bundled
from gdviz.ui.work import UPLOAD, Work, example_work

NEW_TERMS = ("target", "features", "degree", "intercept")  # changing these outdates the start
NEW_VALLEY = (*NEW_TERMS, "scaling")  # and changing these outdates the rate


class Session:
    def __init__(self) -> None:
        self.notices: list[str] = []
        self.upload: Source | None = None
        self.waiting: Work | None = None  # from a link that needs its file
        self._upload_work: Work | None = None
        self.open(example_work("iris"))

    @property
    def source(self) -> Source:
        return self.upload if self.upload and self.work.dataset == UPLOAD else bundled(self.work.dataset)

    def open(self, work: Work) -> None:
        """Take on a whole piece of work, exactly as it is."""
        self.work = work
        self._last_good = work.settings
        if work.dataset == UPLOAD:
            self._upload_work = work

    def open_upload(self, source: Source, suggested: Settings, reading: dict[str, str]) -> None:
        """Work on a visitor's table, with the settings of a waiting link if there is one.

        Settings that do not fit the table raise InputError, and the current work stays as it was.
        """
        work = replace(self.waiting or Work(UPLOAD, suggested), reading=reading)
        try:
            source.run(work.settings)
        except InputError as error:
            if self.waiting is None:
                raise
            source.run(suggested)
            self.notices.append(f"The link's settings do not fit this file, so it opens afresh. {error}")
            work = Work(UPLOAD, suggested, reading=reading)
        self.upload, self.waiting = source, None
        self.open(work)

    def change(self, **changes: Any) -> None:
        self.work = replace(self.work, settings=replace(self.work.settings, **changes))

    def change_view(self, **changes: Any) -> None:
        self.work = replace(self.work, view=replace(self.work.view, **changes))

    def choose_dataset(self, name: str) -> None:
        if name == UPLOAD and self._upload_work:
            return self.open(self._upload_work)
        target, features = DATASETS[name].target, DATASETS[name].features
        settings = replace(self.work.settings, target=target, features=features, degree=1)
        return self.open(Work(name, replace(settings, learning_rate=None, start=None)))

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
            settings, view = replace(settings, start=None), replace(view, pair=None)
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
