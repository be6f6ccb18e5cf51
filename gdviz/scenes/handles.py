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
    start, count = plane.path.start.copy(), 1 if plane.is_parabola else 2
    terms = plane.pair[:count]
    wanted = (np.array([x, y]) - plane.coefficients(start))[:count]
    spans = np.ptp([plane.x_limits, plane.y_limits], axis=1)[:count]
    start[terms] = _moved(start[terms], plane.effects[terms, :count], wanted, spans)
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
    wanted = np.array([height - handle.y if handle.name == name else 0 for handle in handles])
    start[terms] = _moved(start[terms], rises, wanted, np.diff(view.to_y(np.array(view.points.y_limits))))
    return start


def _moved(values: Floats, effects: Floats, wanted: Floats, spans: Floats) -> list[float]:
    """Terms that make the wanted moves, without the digits finer than a pixel. `spans` cross the panel."""
    moved = values + np.linalg.solve(effects.T, wanted)
    decimals = 3 + np.ceil(np.log10(abs(effects / spans).max(axis=1)))
    return [round(float(value), int(count)) + 0.0 for value, count in zip(moved, decimals, strict=True)]
