"""Which steps an animation shows, and for how long."""

import numpy as np

from gdviz.core.arrays import Floats, Ints

FRAMES = 220
TICK = 16  # milliseconds: one frame at 60 a second


def choose_frames(steps: Ints, screen: Floats, required: list[int]) -> tuple[Ints, list[int]]:
    """Positions in `steps` that make the picture move evenly, and how long to hold each.

    `screen` has a row for each step: where the things that move are, in panel widths.
    """
    moves = np.abs(np.diff(screen, axis=0)).max(axis=1, initial=0)
    travelled = np.concatenate([[0], np.cumsum(np.minimum(moves, 0.2))])
    even = np.searchsorted(travelled, np.linspace(0, travelled[-1], FRAMES)).clip(max=len(steps) - 1)
    frames = np.unique(np.concatenate([even, np.searchsorted(steps, [0, *required])]))
    # A big leap, as in a zigzag, is held long enough to be seen.
    leaps = np.diff(travelled[frames], append=travelled[-1])
    extra = np.where(leaps > 0.04, 1500 * leaps, 0)
    extra *= min(1, 4000 / max(extra.sum(), 1))
    return frames, (TICK + extra).astype(int).tolist()


def step_jumps(steps: Ints, key_steps: list[int]) -> dict[str, int]:
    labels = [*map(str, key_steps[:-1]), "Final"]
    return dict(zip(labels, np.searchsorted(steps, key_steps).tolist(), strict=True))
