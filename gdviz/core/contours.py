"""The true loss over two coefficients, for contours that need not be ellipses."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.objective import Objective


def loss_at(objective: Objective, exact: Floats, pair: list[int], units: str, places: Floats) -> Floats:
    """Each of the `places` has the two coefficients, in these units.

    Any other coefficients follow the floor of the valley, as its curvature at `exact` gives it: for
    OLS and ridge, they are at their best. Those that l1 holds at zero stay there.
    """
    terms, effects = np.eye(len(exact)), effects_on(objective, pair, units)
    follows = ~(objective.is_slope & (exact == 0) & bool(objective.penalty.l1))
    follows[pair] = False
    moves = np.linalg.solve(effects[pair], terms[pair])  # each takes one of the two up by 1
    in_place = terms[follows] - effects[follows] @ moves  # these change neither

    root = np.sqrt(objective.curvatures)[:, None] * objective.directions
    lengths = np.linalg.norm(root @ in_place.T, axis=0).clip(min=1e-150)
    moves -= np.linalg.lstsq(root @ in_place.T / lengths, root @ moves.T)[0].T / lengths @ in_place
    return objective.loss(exact + (places - objective.in_units(exact, units)[pair]) @ moves)


def effects_on(objective: Objective, pair: list[int], units: str) -> Floats:
    """How far two coefficients move in these units, as each scaled one grows by 1. It has a row for each."""
    terms = np.eye(len(objective.terms))
    return objective.units.convert_change(terms, objective.units_named(units))[:, pair]
