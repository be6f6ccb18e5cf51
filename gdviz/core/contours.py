"""The true loss over two coefficients, for contours that need not be ellipses."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.objective import Objective


def loss_grid(objective: Objective, exact: Floats, pair: tuple[int, int], xs: Floats, ys: Floats) -> Floats:
    """A row for each of `ys` and a column for each of `xs`."""
    return loss_at(objective, exact, pair, np.stack(np.meshgrid(xs, ys), axis=-1))


def loss_at(objective: Objective, exact: Floats, pair: tuple[int, int], places: Floats) -> Floats:
    """Each of the `places` has the two coefficients, in scaled units.

    Any other coefficients follow the floor of the valley, as its curvature at `exact` gives it: for
    OLS and ridge, they are at their best. Those that l1 holds at zero stay there.
    """
    chosen, root = list(pair), np.sqrt(objective.curvatures)[:, None] * objective.directions
    follows = ~(objective.is_slope & (exact == 0) & bool(objective.penalty.l1))
    follows[chosen] = False
    lengths = np.linalg.norm(root[:, follows], axis=0).clip(min=1e-150)
    moves = np.eye(len(exact))[chosen]
    moves[:, follows] = -np.linalg.lstsq(root[:, follows] / lengths, root[:, chosen])[0].T / lengths
    return objective.loss(exact + (places - exact[chosen]) @ moves)
