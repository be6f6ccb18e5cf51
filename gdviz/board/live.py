"""What the picture looks like with some changes. The player asks this while something is dragged.

A question is a dictionary with any of these keys:

    changes   new values of settings that have a slider, by name
    handle    the name of a handle, and the x and y to which it has been moved
    held      the name of the setting or handle that is being dragged. The axes then stay as they are
"""

import sys
from copy import copy
from typing import Any

from gdviz.board.sliders import LABELS
from gdviz.cache import cached_property
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.verdict import judge
from gdviz.figures.player import difference, figure_of
from gdviz.figures.plotly_marks import Spec
from gdviz.scenes.answers import without_answer
from gdviz.scenes.handles import START, start_at, start_through
from gdviz.scenes.loss_panel import step_axis
from gdviz.scenes.overview import Glimpse, View, overview
from gdviz.scenes.plane import Plane
from gdviz.scenes.scene import Limits, Scene
from gdviz.text import quoted

Question = dict[str, Any]


class LivePicture:
    """The picture of one run. Answers leave it as it is, and carry only what differs from it."""

    def __init__(
        self,
        descent: Descent,
        view: View,
        tells_verdict: bool = True,
        shows_exact: bool = True,
        is_rate_auto: bool = False,
    ) -> None:
        self.descent, self.view, self.is_rate_auto = descent, view, is_rate_auto
        self.tells_verdict, self.shows_exact = tells_verdict, shows_exact
        self.scene, self.pair = self._scene(descent), view.pair_in(descent)
        data = descent.design.summary.triangle.tobytes()
        self.edition = str(hash((data, descent.settings, view, shows_exact)))

    def _scene(self, run: Descent, glimpse: Glimpse | None = None) -> Scene:
        scene = overview(run, self.view, glimpse)
        return scene if self.shows_exact else without_answer(scene)

    @cached_property
    def figure(self) -> Spec:
        """For the player to show first."""
        numbers = {name: value for name, value in vars(self.descent.settings).items() if _is_number(value)}
        return figure_of(self.scene) | {"edition": self.edition, "settings": numbers}

    def answer(self, question: Question) -> Spec:
        return difference(self.changed(question), self.figure)

    def changed(self, question: Question) -> Spec:
        """The whole figure that a question asks for."""
        rate = {"learning_rate": None} if self.is_rate_auto else {}
        # A design keeps its latest paths. Those of a drag go with a copy, and push out nobody else's.
        run = Descent(copy(self.descent.design), self.descent.settings).vary(**rate | self.changes(question))
        glimpse = self._glimpse(run, question) if question.get("held") else None
        verdict = {"verdict": judge(run)} if self.tells_verdict and run.steps else {}
        facts = {"edition": self.edition, "is_glimpse": glimpse is not None}
        return figure_of(self._scene(run, glimpse)) | verdict | facts

    def changes(self, question: Question) -> dict[str, Any]:
        """The settings that a question asks for. `Settings` checks their values."""
        changes = question.get("changes", {})
        if not isinstance(changes, dict):
            raise InputError("Changes must be numbers, by the name of their setting.")
        for name, value in changes.items():
            if name not in LABELS or not _is_number(value):
                raise InputError(f"{quoted(name)} cannot slide to {quoted(value)}.")
        return changes | {"start": self._start(question["handle"])} if "handle" in question else changes

    def _start(self, handle: Any) -> tuple[float, ...]:
        names = [handle.name for panel in self.scene.panels for handle in panel.handles]
        match handle:
            case {"name": name, "x": x, "y": y} if name in names and _is_number(x) and _is_number(y):
                if name == START:
                    plane = Plane(self.descent.path, [], self.pair, window=self._path_limits)
                    return tuple(start_at(plane, x, y).tolist())
                return tuple(start_through(self.view.fit(self.descent), name, y).tolist())
        raise InputError("This picture has no such handle, or no such place.")

    def _glimpse(self, run: Descent, question: Question) -> Glimpse:
        """A hand on the start sees step 0. One on the steps sees an axis with room for all of them."""
        loss = self.scene.panels[1]
        steps = step_axis(run.max_steps, always_log=True) if question["held"] == "steps" else loss.x
        return Glimpse(
            0 if "handle" in question else run.steps, (steps, loss.y), self.pair, self._path_limits
        )

    @property
    def _path_limits(self) -> tuple[Limits, Limits]:
        path = self.scene.panels[2]
        return path.x.limits, path.y.limits


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < sys.float_info.max
