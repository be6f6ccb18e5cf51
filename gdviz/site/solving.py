"""Finding the sliders with which a lesson's task can be done on a static page."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from gdviz.board.sliders import Slider, sliders_of
from gdviz.course.lessons import Lesson
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.export.stops import run_seconds

RATE = "learning_rate"
LONGEST_STOP = 0.11  # seconds, unless the lesson's own run takes longer
LONGEST_SEARCH = 10  # seconds, for each choice of sliders


def usable_sliders(descent: Descent, names: Collection[str]) -> dict[str, Slider]:
    """Without the stops that this run refuses, or that would loop for long."""

    def is_usable(name: str, value: float) -> bool:
        with suppress(InputError):
            return run_seconds(descent.vary(**{name: value})) <= max(LONGEST_STOP, 2 * run_seconds(descent))
        return False

    return {
        name: replace(slider, stops=[stop for stop in slider.stops if is_usable(name, stop)])
        for name, slider in sliders_of(descent).items()
        if name in names
    }


def solution(lesson: Lesson, descent: Descent) -> dict[str, float] | None:
    """Stops that do the task: of one slider, in the task's order, or else of the rate and another."""
    may_change = lesson.task.change if lesson.task else ()
    sliders = usable_sliders(descent, may_change)
    names = [name for name in may_change if name in sliders]
    pairs = [[RATE, name] for name in names if name != RATE and RATE in names]
    for choice in [[name] for name in names] + pairs:
        spent = 0.0
        for changes in _nearest_first([sliders[name] for name in choice]):
            with suppress(InputError):
                run = descent.vary(**changes)
                if lesson.shortfall(run) is None:
                    return changes
                spent += run_seconds(run)
            if spent > LONGEST_SEARCH:
                break
    return None


def _nearest_first(sliders: list[Slider]) -> Iterator[dict[str, float]]:
    moves = [
        [(abs(place - each.stops.index(each.value)), stop) for place, stop in enumerate(each.stops)]
        for each in sliders
    ]
    for move in sorted(product(*moves), key=lambda move: sum(distance for distance, _ in move)):
        yield {each.name: stop for each, (_, stop) in zip(sliders, move, strict=True)}
