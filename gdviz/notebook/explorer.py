"""The live picture in a notebook. `explorer.js` sends one request at a time, and each gets one reply."""

import time
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import asdict
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.diagnosis import Diagnosis
from gdviz.export.sheet import sheet_of
from gdviz.export.sliders import sliders_of
from gdviz.figures.assets import BOARD_CSS, BOARD_JS, PLOTLY_JS
from gdviz.figures.html import html_outcome
from gdviz.figures.player import as_json
from gdviz.figures.plotly_marks import Spec
from gdviz.live import LivePicture, Question
from gdviz.notebook.display import run_html
from gdviz.scenes.overview import View
from gdviz.stopping import on_progress

LONGEST_GLIMPSE = 0.5  # seconds. A longer run waits for the release


class Explorer(anywidget.AnyWidget):
    """`run` is the Run on view. `observe(callback, "run")` tells of each new one."""

    _esm = BOARD_JS + Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = BOARD_CSS + Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    _still = traitlets.Unicode().tag(sync=True)  # on view until a kernel answers
    run = traitlets.Any(read_only=True)
    _ipython_display_ = None  # ipywidgets 7 has one, which IPython would prefer to `_repr_mimebundle_`

    def __init__(self, descent: Descent, view: View, as_run: Callable[[Descent], object]) -> None:
        super().__init__(_still=run_html(descent, Diagnosis(descent), view))
        self._first, self._view, self._as_run = descent, view, as_run
        self._move_to(descent)
        self.on_msg(self._reply)

    def __repr__(self) -> str:
        return f"Explorer({self.run!r})"

    def _repr_mimebundle_(self, **keywords: Any) -> Any:
        """With the still, for readers that run no widgets."""
        data, metadata = super()._repr_mimebundle_(**keywords) or ({}, {})
        return data | {"text/html": self._still}, metadata

    def _move_to(self, descent: Descent) -> None:
        picture, diagnosis = LivePicture(descent, self._view), Diagnosis(descent)
        both = vars(self._first.settings), vars(descent.settings)
        in_use = {name for settings in both for name in ("l2", "l1", "decay") if settings[name]}
        names = {"learning_rate", "steps", "momentum", *in_use}
        self._sheet: Spec = sheet_of(descent, diagnosis, self._view) | {
            "figure": as_json(picture.figure),
            "sliders": [asdict(slider) for name, slider in sliders_of(descent).items() if name in names],
            "remedies": [asdict(remedy) for remedy in diagnosis.remedies],
            "back": "" if descent.settings == self._first.settings else "Back to the first run",
        }
        self._picture = picture
        self.set_trait("run", self._as_run(descent))

    def _reply(self, _widget: object, request: Spec, _buffers: object) -> None:
        reply: Spec = {}
        try:
            reply = self._answer(request)
        except InputError as refusal:
            if "glimpse" not in request:
                outcome = html_outcome("refused", "Not changed.", str(refusal)) + self._sheet["outcome"]
                reply = {"sheet": self._sheet | {"outcome": outcome}}
        finally:  # or the view would wait for ever
            self.send(reply | {"view": request["view"]})

    def _answer(self, request: Spec) -> Spec:
        descent = self._picture.descent
        match request:
            case {"plotly": True}:
                return {"plotly": PLOTLY_JS.read_text(encoding="utf-8")}
            case {"glimpse": question}:
                return {"answer": copy_context().run(self._glimpse, question)}
            case {"change": question}:
                self._move_to(descent.vary(**self._picture.changes(question)))
            case {"mend": label}:  # a second click finds its remedy gone
                for remedy in self._sheet["remedies"]:
                    if remedy["label"] == label:
                        self._move_to(descent.vary(**remedy["changes"]))
            case {"back": True}:
                self._move_to(self._first)
        return {"sheet": self._sheet}

    def _glimpse(self, question: Question) -> str:
        def stop_if_late(_done: int, _steps: int) -> None:
            if time.monotonic() > deadline:
                raise InputError("This run is too long to follow a drag.")

        deadline = time.monotonic() + LONGEST_GLIMPSE
        on_progress.set(stop_if_late)
        return as_json(self._picture.answer(question))
