"""A logistic model as an S-curve between its two classes."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.scenes.fit_view import FitView
from gdviz.scenes.points import Points, class_points_of
from gdviz.text import shortened


class ProbabilityView(FitView):
    """Without a feature, it runs along the score of the unpenalized model, which a drag leaves still."""

    def _points(self, name: str | None) -> Points:
        score = np.zeros(len(self.descent.terms))
        if name is None:
            score = self.descent.in_units(self.descent.unpenalized.objective.exact(score), "original")
        return class_points_of(self.design, name, self.descent.settings.intercept, tuple(score))

    @np.errstate(invalid="ignore")
    def lines(self, thetas: Floats) -> Floats:
        return self.descent.objective.predict(super().lines(thetas)).round(4)  # finer than a pixel

    @property
    def x_title(self) -> str:
        if self.feature:
            return super().x_title
        has_answer = self.descent.unpenalized.objective.has_answer
        return "log-odds by max. likelihood" if has_answer else "a weighted sum of the features"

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
