"""The loss seen over two coefficients, in original units or the scaled ones that descent works in.

With more than two, the loss is minimized over the others. Its contours are then still exact
ellipses around the exact answer, where a slice through the others would mislead. A loss that is
not quadratic has no ellipses, so it is measured on a grid.
"""

from collections.abc import Sequence

import numpy as np

from gdviz.core.arrays import Flags, Floats
from gdviz.core.contours import effects_on, loss_at
from gdviz.core.objective import Objective
from gdviz.core.path import Path
from gdviz.explain.caption import loss_name
from gdviz.scenes.answers import Answer
from gdviz.scenes.scene import Limits, padded
from gdviz.text import counted, shortened

ANGLES = np.linspace(0, 2 * np.pi, 65)
CIRCLE = np.array([np.cos(ANGLES), np.sin(ANGLES)])
SMALLEST_PATH = 0.02  # of the window; a smaller one is magnified
SMALLEST_BESIDE_OLS = 0.15  # likewise, before the answer without the penalty is left out of view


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
        units: str = "scaled",
    ) -> None:
        self.path, self.objective, self.answers, self.pair = path, path.objective, answers, list(pair)
        self.units, self.effects = units, effects_on(self.objective, self.pair, units)
        self.is_parabola = len(path.start) == 1
        self.centre = self.coefficients(path.exact)
        root = np.sqrt(2) * self.objective.inverse_root @ self.effects
        self.widths = np.linalg.norm(root, axis=0).clip(min=1e-300)
        axes, lengths, _ = np.linalg.svd((root / self.widths).T, full_matrices=False)
        # `stretch` takes the unit circle to the contour on which the loss is 1 above the least.
        self.stretch = np.zeros((2, 2))
        self.stretch[:, : len(lengths)] = self.widths[:, None] * axes * lengths
        self.x_limits, self.y_limits = window or self._window(paths)
        if self.is_parabola and not window:
            self.y_limits = padded(self.objective.least_loss, self.parabola()[1].max(), 0.1)

    def coefficients(self, thetas: Floats) -> Floats:
        """The two that are on view."""
        return self.objective.in_units(thetas, self.units)[..., self.pair]

    def place(self, thetas: Floats) -> tuple[Floats, Floats]:
        """Where coefficients go. Those that have blown up too far to be clipped are left out."""
        x, y = np.moveaxis(self.coefficients(thetas), -1, 0)
        if self.is_parabola:
            y = self.objective.loss(thetas)
        near = (abs(x) < 1e9 * np.abs(self.x_limits).max()) & (abs(y) < 1e9 * np.abs(self.y_limits).max())
        return np.where(near, x, np.nan), np.where(near, y, np.nan)

    def loss(self, x: Floats, y: Floats) -> Floats:
        """The height of the surface."""
        if self.objective.is_quadratic:
            return self.objective.least_loss + self.excess_loss(x, y)
        return loss_at(self.objective, self.path.exact, self.pair, self.units, np.stack([x, y], axis=-1))

    def excess_loss(self, x: Floats, y: Floats) -> Floats:
        """The height above the least loss, by the curvature at the answer."""
        offsets = (np.stack([x, y], axis=-1) - self.centre) / self.widths
        unstretch = np.linalg.pinv(self.stretch / self.widths[:, None], rcond=1e-13)
        return np.asarray(((offsets @ unstretch.T) ** 2).sum(axis=-1))

    def ring(self, radius: float) -> Floats:
        """The x and y of the ellipse on which the loss is radius² above the least."""
        return np.asarray(self.centre[:, None] + radius * self.stretch @ CIRCLE)

    def parabola(self) -> tuple[Floats, Floats]:
        x = np.linspace(*self.x_limits, 60)
        return x, self.objective.loss(x[:, None] / self.effects[0, 0])

    def creases(self) -> tuple[Floats, Floats]:
        """Where a slope is zero, as one line with gaps."""
        (left, right), (bottom, top) = padded(*self.x_limits, 1), padded(*self.y_limits, 1)
        lines = np.array([[[0, 0, np.nan], [bottom, top, np.nan]], [[left, right, np.nan], [0, 0, np.nan]]])
        is_creased = self.objective.is_slope[self.pair] & [True, not self.is_parabola]
        x, y = np.hstack(list(lines[is_creased]))
        return x, y

    @property
    def is_as_descent_sees_it(self) -> bool:
        """In other units the valley has another shape, and a step is not the rate times the gradient."""
        return self.units == "scaled" or self.objective.units.scaling == "none"

    @property
    def has_equal_scales(self) -> bool:
        is_square = np.isclose(np.ptp(self.x_limits), np.ptp(self.y_limits), rtol=1e-6, atol=0)
        return bool(is_square) and self.is_as_descent_sees_it

    @property
    def titles(self) -> tuple[str, str]:
        units = self.objective.units
        names = [f"slope of {shortened(term, 18)}" for term in self.objective.terms]
        if units.intercept:
            names[0] = "intercept"
        note = " (scaled)" if self.units == "scaled" and units.scaling != "none" else ""
        x, y = (names[term] + note for term in self.pair)
        return x, loss_name(self.objective) if self.is_parabola else y

    @property
    def caption(self) -> str:
        if self.is_parabola:
            return "the loss at each slope"
        if not self.objective.has_answer:
            return "no lowest point: the weights grow"
        count = len(self.objective.terms) - 2
        if not count:
            return "contours of the loss"
        is_intercept = count == 1 and self.objective.units.intercept and 0 not in self.pair
        others = "the intercept" if is_intercept else counted(count, "other term")
        return (
            f"loss minimized over {others}"
            if self.objective.is_quadratic
            else f"{others} on the valley floor"
        )

    def _window(self, paths: Sequence[Floats]) -> tuple[Limits, Limits]:
        ends = np.array([self.path.start, self.path.exact, *(thetas[0] for thetas in paths)])
        visited = np.vstack([ends, *paths])
        seen = self.coefficients(visited[is_in_reach(self.objective, visited, ends)])
        # The window stays still while the sliders and the start move, as long as the path suits it.
        usual = np.array([self.coefficients(0 * self.path.start), self.centre])
        choices = [(usual, SMALLEST_PATH), (self.coefficients(ends), SMALLEST_PATH)]
        if self.objective.penalty:
            both = np.vstack([usual, *(self.coefficients(answer.theta) for answer in self.answers)])
            choices[:0] = [(both, SMALLEST_BESIDE_OLS), (np.vstack([both, seen]), SMALLEST_BESIDE_OLS)]
        for places, smallest in choices:
            low, high = np.transpose(window := self._around(places))
            is_inside = ((low < seen) & (seen < high)).all()
            is_too_small = self.path.steps and (np.ptp(seen, axis=0) <= smallest * (high - low)).all()
            if is_inside and not is_too_small:
                return window
        return self._around(seen)

    def _around(self, places: Floats) -> tuple[Limits, Limits]:
        if self.is_parabola:  # both of its arms
            places = np.vstack([places, 2 * self.centre - places])
        low, high = places.min(axis=0), places.max(axis=0)
        reach = np.max((high - low) / self.widths) or np.sqrt(self.objective.least_loss) / 10 or 1
        spans = np.maximum(high - low, 0.3 * reach * self.widths)
        spans = np.maximum(spans, 1e-6 * abs(self.centre))
        if self.is_as_descent_sees_it and spans.max() < 8 * spans.min():  # equal scales show the true shape
            spans[:] = spans.max()
        middle, half = (low + high) / 2, (0.54 if self.is_parabola else 0.68) * spans
        return (middle[0] - half[0], middle[0] + half[0]), (middle[1] - half[1], middle[1] + half[1])
