"""The exact answer at many sizes of a penalty."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from gdviz import limits
from gdviz.cache import cached_method
from gdviz.core.arrays import Floats
from gdviz.core.objective import Objective
from gdviz.data.design import Design
from gdviz.descent import Descent, objective_of
from gdviz.settings import Settings
from gdviz.stopping import checkpoint, long_work

Kind = Literal["l2", "l1"]


@dataclass(frozen=True)
class PenaltyPath:
    sizes: Floats  # rising evenly on a logarithmic scale, less any whose answer cannot be computed
    thetas: Floats  # a row for each size, in scaled units
    holdout_losses: Floats | None


def penalty_range(objective: Objective, kind: Kind) -> tuple[float, float]:
    """From a penalty that changes little to one that leaves the slopes at or near zero."""
    A, z, factor, loss = objective.ols.A, objective.ols.z, objective.factor, objective.loss_function
    if objective.units.intercept:  # what is left once the intercept is fitted
        A, z = A[1:, 1:], z[1:]
    else:  # what is left of the prediction at zero
        z = z - objective.observations.summary.triangle[:, 0] * loss.predict(np.zeros(1))
    if kind == "l1":
        high = 1.2 * factor * abs(z @ A).max() or 1.0  # from five sixths of this, every slope is zero
        low = high / 1e4
    else:
        sizes = loss.most_curvature * factor / 2 * np.linalg.svd(A, compute_uv=False) ** 2
        low, high = max(sizes[-1], 1e-7 * sizes[0]) / 1000, 100 * sizes[0]
    low, high = np.clip([low, high], 10 / limits.MAX_PENALTY, limits.MAX_PENALTY / 10)
    return float(low), float(high)


def penalty_path(descent: Descent, kind: Kind, count: int = 60) -> PenaltyPath:
    """The other penalty stays as it is. The result is kept, so changing this one costs nothing."""
    names = (
        "target",
        "features",
        "loss",
        "scaling",
        "scale_target",
        "intercept",
        "l1" if kind == "l2" else "l2",
    )
    settings = Settings(**{name: getattr(descent.settings, name) for name in names})
    sizes, thetas = _answers(descent.design, settings, kind, penalty_range(descent.objective, kind), count)
    if not sizes.size:  # its own answer is the only one known
        sizes, thetas = (
            np.array([getattr(descent.settings, kind)]),
            descent.objective.exact(descent.start)[None],
        )
    held = descent.objective.holdout_loss(thetas) if descent.settings.holdout else None
    return PenaltyPath(sizes, thetas, held)


@cached_method(4)
def _answers(
    design: Design, settings: Settings, kind: Kind, ends: tuple[float, float], count: int
) -> tuple[Floats, Floats]:
    return long_work(_solve_each, design, settings, kind, np.geomspace(*ends, count).tolist())


def _solve_each(design: Design, settings: Settings, kind: Kind, sizes: list[float]) -> tuple[Floats, Floats]:
    answers = {}
    for done, size in enumerate(sizes):
        checkpoint(done, len(sizes))
        objective = objective_of(
            design, replace(settings, l2=size) if kind == "l2" else replace(settings, l1=size)
        )
        if objective.has_answer:
            answers[size] = objective.exact(np.zeros(len(objective.is_slope)))
    return np.array(list(answers)), np.array(list(answers.values()))
