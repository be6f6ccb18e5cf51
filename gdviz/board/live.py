"""What the picture looks like with some changes. The player asks this while something is dragged.

A question is a dictionary with any of these keys:

    changes   new values of settings that have a slider, by name
    handle    the name of a handle, and the x and y to which it has been moved
    held      the name of the setting or handle that is being dragged. The axes then stay as they are

Or it has only "step": the one that the player is at, which the table follows. To keep it, add the "edition".
"""

import sys
from copy import copy
from dataclasses import replace
from typing import Any

from gdviz.board.sliders import LABELS
from gdviz.cache import cached_property
from gdviz.course.hints import word_for
from gdviz.course.lessons import Lesson
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.verdict import judge
from gdviz.figures.html import html_table
from gdviz.figures.player import difference, figure_of
from gdviz.figures.plotly_marks import Spec
from gdviz.scenes.answers import EXACT_ANSWER, without
from gdviz.scenes.handles import START, start_at, start_through
from gdviz.scenes.overview import Axes, View, axes_of, overview
from gdviz.scenes.plane import Plane
from gdviz.scenes.styles import Style
from gdviz.scenes.tables import comparison_table
from gdviz.text import quoted

Question = dict[str, Any]


class LivePicture:
    """The picture of one run. Answers leave it as it is, and carry only what differs from it."""

    def __init__(
        self,
        descent: Descent,
        view: View,
        hidden: tuple[Style, ...] = (),
        is_rate_auto: bool = False,
        axes: Axes | None = None,
        lesson: Lesson | None = None,
    ) -> None:
        """With `axes`, it keeps those even after a drag. In a `lesson`, its words are a beginner's."""
        self.descent, self.view, self.hidden, self.is_rate_auto = descent, view, hidden, is_rate_auto
        self.lesson = lesson
        self.scene, self._kept_axes = without(overview(descent, view, axes), hidden), axes
        self.axes = axes_of(self.scene, axes.pair if axes else view.pair_in(descent))
        data = descent.design.summary.triangle.tobytes()
        self.edition = str(hash((data, descent.settings, replace(view, table_step=None), hidden, not axes)))

    @cached_property
    def figure(self) -> Spec:
        """For the player to show first."""
        numbers = {name: value for name, value in vars(self.descent.settings).items() if _is_number(value)}
        step = None if self.view.table_step is None else self.view.step_in(self.descent)
        return figure_of(self.scene) | {"edition": self.edition, "settings": numbers, "step": step}

    def answer(self, question: Question) -> Spec:
        return difference(self.changed(question), self.figure)

    def changed(self, question: Question) -> Spec:
        """The whole figure that a question asks for."""
        rate = {"learning_rate": None} if self.is_rate_auto else {}
        # A design keeps its latest paths. Those of a drag go with a copy, and push out nobody else's.
        run = Descent(copy(self.descent.design), self.descent.settings).vary(**rate | self.changes(question))
        axes, step = self._kept_axes, None
        if held := question.get("held"):  # a hand on the start sees step 0
            axes = self.axes.with_room_for(run.max_steps) if held == "steps" else self.axes
            step = 0 if "handle" in question else run.steps
        scene = without(overview(run, self.view, axes, step), self.hidden)
        return (
            figure_of(scene)
            | self._outcome(run)
            | {"edition": self.edition, "is_glimpse": bool(held), "step": None}
        )

    def _outcome(self, run: Descent) -> Spec:
        """The verdict, which gives the colour, and the word to show."""
        if not run.steps:
            return {}
        if self.lesson and self.lesson.task and not self.lesson.shortfall(run):
            return {"verdict": "converged", "word": "that does it"}
        verdict = judge(run)
        if not self.lesson:
            return {"verdict": verdict, "word": verdict}
        is_green_for_nothing = verdict == "converged" and self.lesson.task
        return {"verdict": "unfinished" if is_green_for_nothing else verdict, "word": word_for(run, verdict)}

    def table(self, step: Any) -> str:
        shows_exact = EXACT_ANSWER[0] not in self.hidden
        return html_table(comparison_table(self.descent, self.step(step), self.view.units, shows_exact))

    def step(self, step: Any) -> int:
        if type(step) is not int or not 0 <= step <= self.descent.steps:
            raise InputError(f"This run has no step {quoted(step)}.")
        return step

    def changes(self, question: Question) -> dict[str, Any]:
        """The settings that a question asks for."""
        changes = slid(question)
        return changes | {"start": self._start(question["handle"])} if "handle" in question else changes

    def _start(self, handle: Any) -> tuple[float, ...]:
        names = [handle.name for panel in self.scene.panels for handle in panel.handles]
        match handle:
            case {"name": name, "x": x, "y": y} if name in names and _is_number(x) and _is_number(y):
                if name == START:
                    plane = Plane(self.descent.path, [], self.axes.pair, (), self.axes.path, self.view.units)
                    return tuple(start_at(plane, x, y).tolist())
                return tuple(start_through(self.view.fit(self.descent), name, y).tolist())
        raise InputError("This picture has no such handle, or no such place.")


def slid(question: Question) -> dict[str, Any]:
    """The new values of its sliders. `Settings` checks them."""
    changes = question.get("changes", {})
    if not isinstance(changes, dict):
        raise InputError("Changes must be numbers, by the name of their setting.")
    for name, value in changes.items():
        if name not in LABELS or not _is_number(value):
            raise InputError(f"{quoted(name)} cannot slide to {quoted(value)}.")
    return changes


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < sys.float_info.max
