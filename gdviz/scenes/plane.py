"""The loss seen over two coefficients, in the scaled units that descent works in.

With more than two, the loss is minimized over the others. Its contours are then still exact
ellipses around the exact answer, where a slice through the others would mislead. A loss that is
not quadratic has no ellipses, so it is measured on a grid.
"""

from collections.abc import Sequence

import numpy as np

from gdviz.cache import cached_method
from gdviz.core.arrays import Flags, Floats
from gdviz.core.contours import loss_at, loss_grid
from gdviz.core.objective import Objective
from gdviz.core.path import Path
from gdviz.scenes.answers import Answer
from gdviz.scenes.level_lines import level_lines
from gdviz.scenes.scene import Limits, padded
from gdviz.text import counted, shortened

ANGLES = np.linspace(0, 2 * np.pi, 65)
CIRCLE = np.array([np.cos(ANGLES), np.sin(ANGLES)])
SMALLEST_PATH = 0.02  # of the window; a smaller one is magnified
SMALLEST_BESIDE_OLS = 0.15  # likewise, before the answer without the penalty is left out of view
GRID_WORK = 60_000_000  # places on a grid × rows read for each


def default_pair(objective: Objective, term: int) -> tuple[int, int]:
    """A term, and the one whose estimate trades off most against it: the narrowest valley."""
    if len(objective.terms) <= 2:
        return 0, len(objective.terms) - 1
    root = objective.inverse_root
    root = root / np.linalg.norm(root, axis=0).clip(min=1e-300)
    correlations = abs(root[:, term] @ root)
    correlations[correlations > 1 - 1e-12] = -1  # itself, and its exact duplicates
    return term, int(correlations.round(9).argmax())


def is_in_reach(objective: Objective, thetas: Floats, starts: Floats) -> Flags:
    """Which are worth making room for. A stable path keeps near or below the loss that it began at."""
    began = objective.excess_loss(starts).max()
    return np.asarray(objective.excess_loss(thetas) <= 6 * began)


class Plane:
    """Its window holds the start, the answer and the given paths. With one coefficient, y is the loss."""

    def __init__(
        self,
        path: Path,
        answers: list[Answer],
        pair: tuple[int, int],
        paths: Sequence[Floats] = (),
        window: tuple[Limits, Limits] | None = None,
    ) -> None:
        self.path, self.objective, self.answers, self.pair = path, path.objective, answers, list(pair)
        self.is_parabola = len(path.start) == 1
        self.centre = path.exact[self.pair]
        root = np.sqrt(2) * self.objective.inverse_root[:, self.pair]
        self.widths = np.linalg.norm(root, axis=0).clip(min=1e-300)
        axes, lengths, _ = np.linalg.svd((root / self.widths).T, full_matrices=False)
        # `stretch` takes the unit circle to the contour on which the loss is 1 above the least.
        self.stretch = np.zeros((2, 2))
        self.stretch[:, : len(lengths)] = self.widths[:, None] * axes * lengths
        self.x_limits, self.y_limits = window or self._window(paths)
        if self.is_parabola and not window:
            self.y_limits = padded(self.objective.least_loss, self.contours()[1].max())

    def place(self, thetas: Floats) -> tuple[Floats, Floats]:
        """Where coefficients go. Those that have blown up too far to be clipped are left out."""
        x = thetas[..., self.pair[0]]
        y = self.objective.loss(thetas) if self.is_parabola else thetas[..., self.pair[1]]
        near = (abs(x) < 1e9 * np.abs(self.x_limits).max()) & (abs(y) < 1e9 * np.abs(self.y_limits).max())
        return np.where(near, x, np.nan), np.where(near, y, np.nan)

    def loss(self, x: Floats, y: Floats) -> Floats:
        """The height of the surface."""
        objective, (across, up) = self.objective, self.pair
        if objective.is_quadratic:
            return objective.least_loss + self.excess_loss(x, y)
        return loss_at(objective, self.path.exact, (across, up), np.stack([x, y], axis=-1))

    def excess_loss(self, x: Floats, y: Floats) -> Floats:
        """The height above the least loss, by the curvature at the answer."""
        offsets = (np.stack([x, y], axis=-1) - self.centre) / self.widths
        unstretch = np.linalg.pinv(self.stretch / self.widths[:, None], rcond=1e-13)
        return np.asarray(((offsets @ unstretch.T) ** 2).sum(axis=-1))

    def ring(self, radius: float) -> Floats:
        """The x and y of the ellipse on which the loss is radius² above the least."""
        return np.asarray(self.centre[:, None] + radius * self.stretch @ CIRCLE)

    def contours(self) -> tuple[Floats, Floats]:
        """Nested rings as one line with gaps."""
        if self.is_parabola:
            x = np.linspace(*self.x_limits, 60)
            return x, self.objective.loss(x[:, None])
        if not self.objective.is_quadratic:
            exact, (across, up) = tuple(self.path.exact), self.pair
            x, y = _true_contours(self.objective, exact, (across, up), self.x_limits, self.y_limits)
            return x, y
        corner_x, corner_y = np.meshgrid(self.x_limits, self.y_limits)
        outermost = np.sqrt(self.excess_loss(corner_x, corner_y).max())
        end_on = np.ptp(self.x_limits) / self.widths[0]  # an ellipse this big spans the window
        radii = np.geomspace(0.85 * outermost, min(outermost, end_on) / 14, 9)
        x, y = np.hstack([np.column_stack([self.ring(radius), [np.nan, np.nan]]) for radius in radii])
        return x, y

    def creases(self) -> tuple[Floats, Floats]:
        """Where a slope is zero, as one line with gaps."""
        (left, right), (bottom, top) = padded(*self.x_limits, 1), padded(*self.y_limits, 1)
        lines = np.array([[[0, 0, np.nan], [bottom, top, np.nan]], [[left, right, np.nan], [0, 0, np.nan]]])
        is_creased = self.objective.is_slope[self.pair] & [True, not self.is_parabola]
        x, y = np.hstack(list(lines[is_creased]))
        return x, y

    @property
    def has_equal_scales(self) -> bool:
        return bool(np.isclose(np.ptp(self.x_limits), np.ptp(self.y_limits), rtol=1e-6, atol=0))

    @property
    def titles(self) -> tuple[str, str]:
        units = self.objective.units
        names = [f"slope of {shortened(term, 18)}" for term in self.objective.terms]
        if units.intercept:
            names[0] = "intercept"
        x, y = (names[term] + ("" if units.scaling == "none" else " (scaled)") for term in self.pair)
        return x, self.objective.loss_function.label if self.is_parabola else y

    @property
    def caption(self) -> str:
        if self.is_parabola:
            return "the loss at each coefficient"
        if not self.objective.has_answer:
            return "no lowest point: the weights grow"
        others = len(self.objective.terms) - 2
        if others and not self.objective.is_quadratic:
            return f"{counted(others, 'other term')} along the valley"
        return f"loss minimized over {counted(others, 'other term')}" if others else "contours of the loss"

    def _window(self, paths: Sequence[Floats]) -> tuple[Limits, Limits]:
        ends = np.array([self.path.start, self.path.exact, *(thetas[0] for thetas in paths)])
        visited = np.vstack([ends, *paths])
        seen = visited[is_in_reach(self.objective, visited, ends)][:, self.pair]
        # The window stays still while the sliders and the start move, as long as the path suits it.
        usual = np.array([0 * self.centre, self.centre])
        choices = [(usual, SMALLEST_PATH), (ends[:, self.pair], SMALLEST_PATH)]
        if self.objective.penalty:
            both = np.vstack([usual, *(answer.theta[self.pair] for answer in self.answers)])
            choices[:0] = [(both, SMALLEST_BESIDE_OLS), (np.vstack([both, seen]), SMALLEST_BESIDE_OLS)]
        for places, smallest in choices:
            low, high = np.transpose(window := self._around(places))
            is_inside = ((low < seen) & (seen < high)).all()
            if is_inside and (np.ptp(seen, axis=0) > smallest * (high - low)).any():
                return window
        return self._around(seen)

    def _around(self, places: Floats) -> tuple[Limits, Limits]:
        if self.is_parabola:  # both of its arms
            places = np.vstack([places, 2 * self.centre - places])
        low, high = places.min(axis=0), places.max(axis=0)
        reach = np.max((high - low) / self.widths) or np.sqrt(self.objective.least_loss) / 10 or 1
        spans = np.maximum(high - low, 0.3 * reach * self.widths)
        spans = np.maximum(spans, 1e-6 * abs(self.centre))
        if spans.max() < 8 * spans.min():  # equal scales show the true shape of the valley
            spans[:] = spans.max()
        middle, half = (low + high) / 2, 0.68 * spans
        return (middle[0] - half[0], middle[0] + half[0]), (middle[1] - half[1], middle[1] + half[1])


@cached_method(4)
def _true_contours(
    objective: Objective, exact: tuple[float, ...], pair: tuple[int, int], x_limits: Limits, y_limits: Limits
) -> Floats:
    """The grid has a line at zero, where l1 creases the loss. A root makes the walls nearly straight."""
    size = int(np.clip(np.sqrt(GRID_WORK / objective.rows_read), 15, 57))
    wider = padded(*x_limits, 0.45), padded(*y_limits, 0.45)  # equal scales widen one of the axes
    xs, ys = (np.union1d(np.linspace(*ends, size), np.clip(0, *ends)) for ends in wider)
    excess = loss_grid(objective, np.array(exact), pair, xs, ys) - objective.least_loss
    heights = np.sqrt(excess.clip(0, 1e300))
    levels = heights.min() + np.ptp(heights) * np.geomspace(0.7, 0.04, 10)
    return level_lines(xs, ys, heights, levels)
