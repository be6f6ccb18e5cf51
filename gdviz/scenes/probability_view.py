"""A model of classes as an S-curve between its two classes."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.objective import Objective
from gdviz.core.path import Path
from gdviz.data.design import Design
from gdviz.scenes.fit_view import FitView
from gdviz.scenes.points import Points, class_points_of
from gdviz.text import shortened


class ProbabilityView(FitView):
    """Without a feature, it runs along the score of the unpenalized model, which a drag leaves still."""

    def __init__(
        self, design: Design, path: Path, unpenalized: Objective, units: str, feature: str | None
    ) -> None:
        self.unpenalized = unpenalized
        super().__init__(design, path, units, feature)

    def _points(self, name: str | None) -> Points:
        score = np.zeros(len(self.objective.terms))
        if name is None:
            score = self.objective.in_units(self.unpenalized.exact(score), "original")
        return class_points_of(self.design, name, self.measure.intercept, tuple(score))

    @np.errstate(invalid="ignore")
    def lines(self, thetas: Floats) -> Floats:
        return self.objective.loss_function.predict(super().lines(thetas)).round(4)  # finer than a pixel

    @property
    def x_title(self) -> str:
        if self.feature:
            return super().x_title
        has_answer = self.unpenalized.has_answer
        return f"log-odds by {self.unpenalized.label}" if has_answer else "a weighted sum of the features"

    @property
    def y_title(self) -> str:
        return f"probability of {self._positive}"

    @property
    def left_side(self) -> str:
        return f"log-odds of {self._positive}"

    @property
    def _positive(self) -> str:
        assert self.design.classes
        return shortened(self.design.classes.positive, 18)
