"""The handles by which the start is dragged: where they are, and the start that a new place means."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.scenes.fit_view import FitView
from gdviz.scenes.plane import Plane
from gdviz.scenes.scene import Handle

START = "Start of the path"
LEFT, RIGHT = "Starting line, left", "Starting line, right"


def start_handle(plane: Plane) -> Handle:
    x, y = np.nan_to_num(plane.place(plane.path.start))
    return Handle(START, float(x), float(y), "x" if plane.is_parabola else "xy")


def start_at(plane: Plane, x: float, y: float) -> Floats:
    """Terms that are not on view keep their values."""
    start = plane.path.start.copy()
    start[plane.pair[0]] = _rounded(x, np.ptp(plane.x_limits))
    if not plane.is_parabola:
        start[plane.pair[1]] = _rounded(y, np.ptp(plane.y_limits))
    return start


def line_handles(view: FitView) -> list[Handle]:
    """One for the intercept and one for the slope, if a line runs along a numeric feature."""
    if view.feature is None or view.levels or view.design.classes:
        return []
    places = {name: view.x[0] + share * np.ptp(view.x) for name, share in [(LEFT, 0.15), (RIGHT, 0.85)]}
    if not view.measure.intercept:  # the line turns about the origin, so take the longer arm
        del places[min(places, key=lambda name: abs(places[name]))]
    heights = np.nan_to_num(view.lines_at(view.path.start, np.array([*places.values()])))
    return [
        Handle(name, float(x), float(y), "y") for (name, x), y in zip(places.items(), heights, strict=True)
    ]


def start_through(view: FitView, name: str, height: float) -> Floats:
    """The start whose line has this height at one handle, and stays where it is at the other."""
    handles, start = line_handles(view), view.path.start.copy()
    terms = [0, view.own.start + 1] if view.measure.intercept else [view.own.start]
    x = np.array([handle.x for handle in handles])
    # How far each handle rises when each of these terms grows by one.
    rises = view.lines_at(np.eye(len(start))[terms], x) - view.lines_at(0 * start, x)
    wanted = [height - handle.y if handle.name == name else 0 for handle in handles]
    moved = start[terms] + np.linalg.solve(rises.T, wanted)
    spans = np.ptp(view.to_y(np.array(view.points.y_limits))) / abs(rises).max(axis=1)
    start[terms] = list(map(_rounded, moved, spans))
    return start


def _rounded(value: float, span: float) -> float:
    """Without the digits that are finer than a pixel, where `span` crosses the panel."""
    return round(float(value), 3 - int(np.floor(np.log10(span)))) + 0.0
