"""A board in a notebook. `explorer.js` sends its requests, and each gets one reply."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from gdviz.board.board import Board
from gdviz.board.data import OneDesign
from gdviz.course.experiment import UPLOAD, Experiment
from gdviz.descent import Descent
from gdviz.explain.diagnosis import Diagnosis
from gdviz.figures.assets import BOARD_CSS, BOARD_JS, PLOTLY_JS
from gdviz.figures.player import as_json
from gdviz.notebook.display import run_html
from gdviz.scenes.overview import View
from gdviz.stopping import time_limit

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
        data, self._as_run = OneDesign(descent.design), as_run
        self._board = Board(lambda _: data, Experiment(UPLOAD, descent.settings, view))
        self._board.sheet()  # long work belongs in the cell, where it can be interrupted
        self.set_trait("run", as_run(descent))
        self.on_msg(self._reply)

    def __repr__(self) -> str:
        return f"Explorer({self.run!r})"

    def _repr_mimebundle_(self, **keywords: Any) -> Any:
        """With the still, for readers that run no widgets."""
        data, metadata = super()._repr_mimebundle_(**keywords) or ({}, {})
        return data | {"text/html": self._still}, metadata

    def _reply(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        """The sheet goes as text, since the kernel would look through every number of a dictionary."""
        before, sheet = self._board.experiment.settings, "{}"
        try:
            sheet = as_json(self._sheet_for(message["request"]))
        finally:  # or the view would wait for ever
            self.send({"view": message["view"], "number": message["number"], "sheet": sheet})
        if self._board.experiment.settings != before:
            self.set_trait("run", self._as_run(self._board.run()))

    def _sheet_for(self, request: dict[str, Any]) -> dict[str, Any]:
        if "plotly" in request:
            return {"plotly": PLOTLY_JS.read_text(encoding="utf-8")}
        with time_limit(LONGEST_GLIMPSE if "glimpse" in request else math.inf):
            return self._board.reply(request)
