"""What gdviz needs to know of a loss. Each file in `gdviz/losses/` fills this in for one.

A row's score is its value of X θ. The loss is `factor` times the sum of the rows' values.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.factor import Factor
from gdviz.core.library_calls import Equivalent
from gdviz.core.observations import Observations
from gdviz.core.ols import Ols
from gdviz.core.penalty import Penalty
from gdviz.core.scaling import Units

if TYPE_CHECKING:
    from gdviz.core.objective import Objective


@dataclass(frozen=True)
class Loss(ABC):
    name: str  # in `Settings`, and so in links
    label: str  # on axes and in tables
    factor: Factor

    predicts_classes: ClassVar[bool] = False  # y is 1 for the positive class, and 0 for the rest
    is_quadratic: ClassVar[bool] = False  # so a few rows stand in for all. With l1, its objective is not
    is_likelihood: ClassVar[bool] = False  # so its curvature at the answer gives standard errors
    most_curvature: ClassVar[float]  # of a row, at any score
    cost: ClassVar[int]  # a row's value or derivative takes at most as long as so many products

    # The mathematics. `scores` may be a stack, with a row for each set of coefficients.

    @abstractmethod
    def value(self, scores: Floats, y: Floats) -> Floats:
        """The loss of each row."""

    @abstractmethod
    def derivative(self, scores: Floats, y: Floats) -> Floats:
        """How fast that changes with the row's score."""

    @abstractmethod
    def curvature(self, scores: Floats, y: Floats) -> Floats:
        """How fast the derivative changes. Newton's method needs it to be positive for enough rows."""

    @abstractmethod
    def objective(self, observations: Observations, ols: Ols, penalty: Penalty) -> "Objective":
        """This loss on these rows, with its exact answer."""

    @abstractmethod
    def predict(self, scores: Floats) -> Floats: ...

    def total(self, thetas: Floats, X: Floats, y: Floats) -> Floats:
        """The sum of the rows' values. One that overrides this is given at most 1,000 rows at once."""
        return np.asarray(self.value(thetas @ X.T, y).sum(axis=-1))

    def parabola(self, scores: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
        """All that Newton's method needs of each row."""
        return self.value(scores, y), self.derivative(scores, y), self.curvature(scores, y)

    @abstractmethod
    def without_features(self, y: Floats, intercept: bool) -> float:
        """A row's average value if the mean is predicted for all, or with no intercept the score is zero."""

    @abstractmethod
    def measures(self, objective: "Objective", theta: Floats, units: Units) -> dict[str, float]:
        """How well it fits, by name."""

    # The words. Under a penalty, the exact answer goes by the penalty's name.

    summary: ClassVar[str]  # a sentence for the menu's help
    answer_label: ClassVar[str] = "exact"  # for a legend or a column
    answer: ClassVar[str] = "the exact answer"  # within a sentence

    @property
    def in_a_menu(self) -> str:
        return self.label

    @property
    def in_a_sentence(self) -> str:
        """What follows "the"."""
        return self.label

    @property
    def averaged_form(self) -> str:
        """The name of the same loss as a mean. It mends a sum that is too steep for its rate."""
        return self.name

    def why_no_minimum(self, least_loss: float, positive: str) -> str:
        """A sentence. `positive` is the positive class, in quotes, if there is one."""
        return "The loss falls for ever as the weights grow, so descent has nowhere to arrive."

    # The formulas, in TeX.

    definitions_tex: ClassVar[tuple[str, ...]] = ()  # of any letters in the others
    curvature_tex: ClassVar[str]  # what stands between X' and X in the Hessian

    @abstractmethod
    def value_tex(self, rows: str) -> str:
        """The whole loss, on so many rows."""

    @abstractmethod
    def derivative_tex(self, scores: str, y: str) -> str: ...

    # The lines of an exported script. Formulas are in NumPy, and keep to arithmetic that R reads too.

    functions_code: ClassVar[dict[str, list[str]]] = {"python": [], "r": []}  # that the formulas call
    derivative_code: ClassVar[str]  # of {scores} and {y}
    # `measures` again: what they are made of, and then each by its name.
    totals_code: ClassVar[dict[str, str]]
    measures_code: ClassVar[dict[str, str]]

    @abstractmethod
    def value_code(self, X: str, y: str, theta: str, rows: str) -> str:
        """The whole loss."""

    def library_calls(self, objective: "Objective") -> dict[str, Equivalent]:
        """By library, the call that fits the same model. A library that has none is left out."""
        return {}
