"""How close a program's numbers must be to the pasted ones, and how likely that is by chance."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent import Descent

FLOAT64_ROUND_OFF = 1e-9  # generous, as sums over the rows may be taken in any order
FLOAT32_EPSILON = 6e-8
ACCEPTED_CHANCE = 1 / 400  # that arbitrary numbers would match any of the programs tried


def round_off(descent: Descent, is_float32: bool) -> float:
    """How far arithmetic may move a coefficient, as a share of its size."""
    if not is_float32:
        return FLOAT64_ROUND_OFF
    # Each step rounds, and an error lasts for as long as the flattest direction takes to close.
    lasts = 1 / max(descent.method.rate * float(descent.objective.curvatures[-1]), 1e-300)
    lasts = (
        lasts if descent.method.is_plain and descent.method.rate < (descent.max_rate or 0) else descent.steps
    )
    return min(FLOAT32_EPSILON * (20 + min(descent.steps / 4, lasts)), 2e-4)


def chance(values: Floats, widths: Floats, spread: float = 1, stride: Floats | None = None) -> float:
    """The chance that one program comes within `widths` of numbers of this size that it did not make.

    `spread` is the share of that size over which such numbers fall. A search over step counts moves
    by `stride` each step, and has another try each time that it reaches new digits.
    """
    sizes = np.maximum(spread * abs(values), 2 * widths)
    shares = 2 * widths / sizes
    tries = 1 if stride is None else max(1 / max(np.nan_to_num(abs(stride) / sizes).max(), shares.min()), 30)
    return float(shares.prod() * tries)
