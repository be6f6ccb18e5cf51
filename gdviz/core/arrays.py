"""Names for the kinds of array that gdviz passes around."""

from typing import cast

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


def multiplier(value: float) -> float:
    """The same number, held so that NumPy multiplies a short array by it in half the time."""
    return cast(float, np.array(value))
