"""The contours of the loss on a plane. The inner ones are shaded, and the outer ones fill the panel."""

import numpy as np

from gdviz.cache import cached_method
from gdviz.core.arrays import Floats
from gdviz.core.contours import loss_at
from gdviz.core.objective import Objective
from gdviz.scenes import styles
from gdviz.scenes.level_lines import areas_below, joined
from gdviz.scenes.plane import Plane
from gdviz.scenes.scene import Limits, Mark, below_a_pixel

SHADED, MOST_CONTOURS = 7, 30
LAST_SHADED, FIRST = 0.75, 0.08  # as shares of the height of the window's highest corner
# In windows. Equal scales widen one axis to suit the panel, so contours go on past the window.
BEYOND = np.array([0.1, 0.25, 0.45, 0.7, 1.1])
GRID_WORK = 60_000_000  # places on a grid × rows read for each


def landscape(plane: Plane) -> list[Mark]:
    if plane.is_parabola:
        return [Mark(*plane.parabola(), styles.PARABOLA)]
    rings = [below_a_pixel(ring, plane.x_limits, plane.y_limits) for ring in contours(plane)]
    outer = joined(rings[SHADED:])
    return [
        Mark(outer[0], outer[1], styles.CONTOUR),
        *(Mark(x, y, styles.BASIN) for x, y in rings[:SHADED]),
    ]


def contours(plane: Plane) -> list[Floats]:
    """The x and y of each, from the lowest up."""
    beyond = tuple(BEYOND) if plane.has_equal_scales else (BEYOND[0],)
    if not plane.objective.is_quadratic:
        place = tuple(plane.path.exact), tuple(plane.pair), plane.units
        return _measured(plane.objective, *place, plane.x_limits, plane.y_limits, beyond)

    def highest(room: float) -> float:
        corners = np.meshgrid(*(_grid(ends, 2, (room,)) for ends in (plane.x_limits, plane.y_limits)))
        return float(np.sqrt(plane.excess_loss(*corners).max()))

    corner = highest(0)
    end_on = np.ptp(plane.x_limits) / plane.widths[0]  # an ellipse this big spans the window
    radii = _heights(FIRST * min(corner, end_on), corner, highest(beyond[-1]))
    return [joined([plane.ring(radius)]) for radius in radii]


def _heights(first: float, corner: float, highest: float) -> Floats:
    """Roots of the loss above the least. They are even in a round bowl, and crowd the floor of a valley."""
    last_shaded = LAST_SHADED * corner
    power = np.log(last_shaded / first) / np.log(SHADED)
    heights = last_shaded * (np.arange(1, MOST_CONTOURS + 1) / SHADED) ** power
    return np.asarray(heights[heights < highest])


def _grid(limits: Limits, size: int, beyond: tuple[float, ...]) -> Floats:
    (low, high), steps = limits, np.ptp(limits) * np.array(beyond)
    return np.unique([*(low - steps), *np.linspace(low, high, size), *(high + steps)])


@cached_method(4)
def _measured(
    objective: Objective,
    exact: tuple[float, ...],
    pair: tuple[int, ...],
    units: str,
    x_limits: Limits,
    y_limits: Limits,
    beyond: tuple[float, ...],
) -> list[Floats]:
    """The grid has a line at zero, where l1 creases the loss. A root makes the walls nearly straight."""
    size = int(np.clip(np.sqrt(GRID_WORK / objective.rows_read), 21, 57)) - 2 * len(beyond)
    xs, ys = (_grid(limits, size, beyond) for limits in (x_limits, y_limits))
    xs, ys = (np.union1d(line, np.clip(0, line[0], line[-1])) for line in (xs, ys))
    places = np.stack(np.meshgrid(xs, ys), axis=-1)
    excess = loss_at(objective, np.array(exact), list(pair), units, places) - objective.least_loss
    heights = np.sqrt(excess.clip(0, 1e300))
    heights -= heights.min()
    low, high = np.transpose([x_limits, y_limits])
    corner = heights[((low <= places) & (places <= high)).all(axis=-1)].max() or 1.0
    return areas_below(xs, ys, heights, _heights(FIRST * corner, corner, max(heights.max(), corner)))
