"""The fit panel for two classes and two features: the boundary at which the probability is a half."""

import numpy as np

from gdviz.cache import cached_method
from gdviz.core.arrays import Floats
from gdviz.core.sampling import key_steps
from gdviz.data.design import Design
from gdviz.scenes import styles
from gdviz.scenes.answers import Answer
from gdviz.scenes.fit_view import FitView
from gdviz.scenes.groups import Group, backdrops, dot_marks, groups_of, jittered, legend_of, row_sets
from gdviz.scenes.level_lines import areas_below, level_lines, stacked
from gdviz.scenes.probability_view import ProbabilityView
from gdviz.scenes.scene import Axis, Limits, Mark, Panel, below_a_pixel, padded

BOTH = "(both features)"  # stands in for a feature's name
CURVED_GRID = 40
SHADED_FROM = -np.log([1.5, 3, 9])  # the log-odds against a class whose probability is 0.6, 0.75 and 0.9


def has_boundary(design: Design) -> bool:
    return design.classes is not None and [feature.levels for feature in design.features] == [(), ()]


class BoundaryPanel:
    def __init__(self, across: ProbabilityView, up: ProbabilityView) -> None:
        self.across, self.up, self.path, design = across, up, across.path, across.design
        self.groups, *limits = _scatter(design)
        self.x, self.y = _axis(self.across, limits[0]), _axis(self.up, limits[1])

        size = CURVED_GRID if design.shape.degree > 1 else 2  # the corners fix a straight boundary
        grid = np.meshgrid(*(np.linspace(*ends, size) for ends in limits))
        self.grid = self.across.to_x(grid[0]), self.up.to_x(grid[1])
        sides = zip(design.features, grid, strict=True)
        columns = [column for feature, values in sides for column in feature.expand(values.ravel())]
        self.basis = across.objective.units.scale_rows(columns, np.zeros(size**2))[0]

    @np.errstate(over="ignore", invalid="ignore")
    def _scores(self, thetas: Floats) -> Floats:
        return np.asarray((thetas @ self.basis.T).reshape(-1, *self.grid[0].shape))

    def boundaries(self, thetas: Floats) -> Floats:
        """The x and the y, with a row for each set of coefficients."""
        return stacked([level_lines(*self.grid, each, [0.0]) for each in self._scores(thetas)])

    def chances(self, thetas: Floats) -> list[Mark]:
        """Nested areas for each class, so the shade deepens with its probability."""
        marks, limits = [], (self.x.limits, self.y.limits)
        for sign, style in [(1, styles.AGAINST), (-1, styles.CHANCE)]:
            frames = [areas_below(*self.grid, each, SHADED_FROM) for each in sign * self._scores(thetas)]
            moving = [below_a_pixel(stacked(areas), *limits) for areas in zip(*frames, strict=True)]
            marks += [Mark(x, y, style) for x, y in moving]
        return marks

    def moving(self, thetas: Floats) -> Mark:
        x, y = self.boundaries(thetas)
        return Mark(x, y, styles.GD_LINE, name="descent")

    @np.errstate(over="ignore", invalid="ignore")
    def on_screen(self, thetas: Floats) -> Floats:
        """The boundary holds still while the scores only grow, so this is their direction."""
        scores = thetas @ self.basis[:: 1 + len(self.basis) // 20].T
        return np.asarray(np.nan_to_num(scores / abs(scores).max(axis=1, keepdims=True).clip(min=1e-300)))

    def equations(self, thetas: Floats) -> list[str]:
        return self.across.equations(thetas, range(len(self.across.design.terms)))

    def panel(self, played: Floats, exact: list[Answer]) -> Panel:
        keys = key_steps(self.path.steps)
        x, y = self.boundaries(self.path.at(keys))
        marks = [*self.chances(played), *dot_marks(self.groups, self.across.to_x, self.up.to_x)]
        marks += [Mark(x.ravel(), y.ravel(), styles.GHOST, name="earlier", steps=np.repeat(keys, x.shape[1]))]
        marks.append(self.moving(played))
        for answer in exact:
            x, y = self.boundaries(answer.theta[None])[:, 0]
            marks.append(Mark(x, y, answer.line, name=answer.label))
        legend = {"descent": styles.GD_LINE} | {answer.label: answer.line for answer in exact[::-1]}
        caption = "" if self.across.objective.held_rows else "shade: probability"
        clouds = backdrops(self.groups, self.x.limits, self.y.limits)
        return Panel("Fit", caption, self.x, self.y, marks, clouds, legend | legend_of(self.groups), 1.6)


def _axis(view: FitView, limits: Limits) -> Axis:
    low, high = view.to_x(np.array(limits)).tolist()
    return Axis(view.x_title, (low, high))


@cached_method(1)
def _scatter(design: Design) -> tuple[list[Group], Limits, Limits]:
    places = [np.array(list(map(jittered, features))) for features, _ in row_sets(design)]
    x_limits, y_limits = (padded(values.min(), values.max()) for values in np.hstack(places))
    return groups_of(design, places, x_limits, y_limits), x_limits, y_limits
