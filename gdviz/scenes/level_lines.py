"""The lines along which heights on a grid are level."""

from collections.abc import Iterable

import numpy as np
from contourpy import contour_generator

from gdviz.core.arrays import Floats


def level_lines(x: Floats, y: Floats, heights: Floats, levels: Iterable[float]) -> Floats:
    """The x and y of one line, with a gap after each piece. With no pieces it is a single gap."""
    generator, gap = contour_generator(x, y, heights, line_type="Separate"), np.full((1, 2), np.nan)
    pieces = [np.vstack([np.asarray(piece), gap]) for level in levels for piece in generator.lines(level)]
    return np.vstack(pieces or [gap]).T
