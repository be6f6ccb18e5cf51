"""What descent minimizes: a loss, its gradient, its curvature, and the exact answer.

Coefficients are in `units`, the scaled ones that descent works in. `thetas` is one set or a stack of them.
"""

from abc import ABC, abstractmethod

from gdviz.core.arrays import Flags, Floats
from gdviz.core.losses import Convention
from gdviz.core.observations import Observations
from gdviz.core.scaling import Units

Batch = tuple[Floats, Floats, float]  # X, y, and the gradient factor of the loss on so many rows


class Objective(ABC):
    observations: Observations
    units: Units
    convention: Convention
    all_rows: Batch
    least_loss: float  # that of the exact answer
    null_loss: float  # that of a model without features

    # The shape of the valley at the exact answer. Directions that are exactly flat are left out.
    curvatures: Floats  # the eigenvalues of the Hessian, the steepest first
    directions: Floats  # its eigenvectors, one a row
    inverse_root: Floats  # R, for which R' R is the inverse of the Hessian
    collinear: Flags  # the terms that have a part in the flat directions

    @abstractmethod
    def gradient(self, theta: Floats, batch: Batch) -> Floats:
        """The slope of the loss on these rows."""

    @abstractmethod
    def excess_loss(self, thetas: Floats) -> Floats:
        """The loss above the least. It keeps its digits however small it gets, and is never NaN."""

    @abstractmethod
    def exact(self, start: Floats) -> Floats:
        """The coefficients of least loss. If there are many, those that descent would reach from `start`."""

    @abstractmethod
    def visible(self, changes: Floats) -> Floats:
        """The part of a change in coefficients that changes the predictions."""

    @abstractmethod
    def error_root(self) -> Floats:
        """R, for which R' R is the covariance of the exact coefficients."""

    @abstractmethod
    def standard_errors(self, units: Units) -> Floats:
        """NaN where there is none."""

    @abstractmethod
    def measures(self, theta: Floats, units: Units) -> dict[str, float]:
        """How well it fits, by name."""

    @abstractmethod
    def closeness(self) -> tuple[float, Floats]:
        """The excess loss that counts as none, and a root like `error_root` for mere round-off."""

    def loss(self, thetas: Floats) -> Floats:
        return self.least_loss + self.excess_loss(thetas)

    @property
    def rows(self) -> int:
        return self.observations.summary.rows

    @property
    def condition_number(self) -> float:
        return float(self.curvatures[0] / self.curvatures[-1])

    def batch_share(self, size: int | None) -> float:
        """How steep the loss of a batch is on average, as a share of the loss of all rows."""
        return size / self.rows if size and not self.convention.averaged else 1.0
