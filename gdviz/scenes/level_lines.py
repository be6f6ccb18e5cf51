"""The lines along which heights on a grid are level, and the areas that they enclose."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator

from gdviz.core.arrays import Floats

GAP = np.full((1, 2), np.nan)


def level_lines(x: Floats, y: Floats, heights: Floats, levels: Iterable[float]) -> Floats:
    """The x and y of one line, with a gap after each piece. With no pieces it is a single gap."""
    generator = contour_generator(x, y, heights, line_type="Separate")
    return joined([np.asarray(piece).T for level in levels for piece in generator.lines(level)])


def areas_below(x: Floats, y: Floats, heights: Floats, levels: Iterable[float]) -> list[Floats]:
    """For each level, the outline of all that is lower, as `level_lines` gives a line."""
    generator: Any = contour_generator(x, y, heights, fill_type="OuterOffset")
    return [
        joined([_outline(*area) for area in zip(*generator.filled(-np.inf, level), strict=True)])
        for level in levels
    ]


def joined(pieces: Sequence[Floats]) -> Floats:
    return np.hstack([part for piece in pieces for part in (piece, GAP.T)] or [GAP.T])


def stacked(lines: Sequence[Floats]) -> Floats:
    """The x and the y, with a row for each line. Gaps fill the shorter rows."""
    rows = np.full((2, len(lines), max(line.shape[1] for line in lines)), np.nan)
    for row, line in enumerate(lines):
        rows[:, row, : line.shape[1]] = line
    return rows


def _outline(points: Floats, starts: Any) -> Floats:
    """One stroke: around the area, and from its first point to each hole and back."""
    if len(starts) > 2:
        points = np.insert(points, starts[2:].astype(int), points[0], axis=0)
    is_needless = ((points[:-2] == points[1:-1]) & (points[1:-1] == points[2:])).any(axis=1)  # along an edge
    return np.asarray(points[~np.r_[False, is_needless, False]].T)
