"""The penalty on the size of the slopes: l2 × Σ w² + l1 × Σ |w|. The intercept is never penalized."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats


@dataclass(frozen=True)
class Penalty:
    l2: float = 0.0
    l1: float = 0.0

    def __bool__(self) -> bool:
        return bool(self.l2 or self.l1)

    @property
    def name(self) -> str:
        return "elastic net" if self.l1 and self.l2 else "lasso" if self.l1 else "ridge"

    @np.errstate(over="ignore", invalid="ignore")
    def of(self, slopes: Floats) -> Floats:
        return np.asarray((abs(slopes) * (self.l2 * abs(slopes) + self.l1)).sum(axis=-1))


def soft_threshold(theta: Floats, pull: Floats) -> Floats:
    """Move each coefficient toward zero by `pull`, and stop there. This is what makes exact zeros."""
    return np.asarray(theta - np.minimum(np.maximum(theta, -pull), pull))
