"""Losses alone. From any start, plain descent's loss is the least plus a power for each direction."""

from itertools import product

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent import Descent
from gdviz.explain.check.finding import LOG_NEXT, Finding
from gdviz.explain.check.log import rounding
from gdviz.explain.check.methods import STRIDES
from gdviz.explain.check.mistakes import advice
from gdviz.explain.check.theory import holds
from gdviz.text import number


@np.errstate(all="ignore")
def check_losses(model: Descent, losses: Floats, rate: float | None) -> Finding:
    early = losses[np.logical_and.accumulate((losses > 0) & (losses < 1e100))][:200]
    if rate and len(early) >= len(model.terms) + 5:
        printing, round_off = rounding(early[:, None])
        noise = printing[:, 0] + 3 * round_off * (early + np.sqrt(early * early[0]))
        precision = (abs(np.diff(early)) / noise[1:]).max()
        downhill, uphill = (_rate_that_fits(model, early, noise, sign * rate) for sign in (1, -1))
        if uphill and not downhill and precision > 100 and early[-1] > early[0]:
            return Finding("bug", advice("wrong_sign"), model.vary(learning_rate=uphill), ("wrong_sign",))
        if downhill and not uphill and precision > 1e7:  # fewer digits could hide a bug
            message = f"Your code is right. These are plain descent's losses at the rate {number(downhill)}."
            return Finding("correct", message, model.vary(learning_rate=downhill), learning_rate=downhill)
    seen = f"The loss goes from {number(losses[0])} to {number(losses[-1])}."
    if not losses[-1] <= losses[0]:
        seen += f" A wrong sign makes it rise, and so does a rate above {number(model.max_rate or 0)}."
    return Finding("unclear", f"{seen} These losses cannot show whether the code is right. {LOG_NEXT}", model)


def _rate_that_fits(model: Descent, losses: Floats, noise: Floats, stated: float) -> float | None:
    """The loss that is printed and the one that is descended may each follow any convention."""
    objective, factors = model.objective, [1, 0.5, model.design.rows, model.design.rows / 2]
    for stride, factor, printed in product([1, *STRIDES[:6]], factors, factors):
        powers = (1 - stated * factor * objective.curvatures) ** (2 * stride * np.c_[: len(losses)])
        powers, excess = powers / noise[:, None], (losses - printed * objective.least_loss) / noise
        if np.isfinite(powers := powers / powers.max(axis=0)).all():
            shares = np.linalg.lstsq(powers, excess)[0]
            if holds(powers @ shares - excess) and shares.min() > -1e-3 * shares.max():
                return abs(stated) * factor
    return None
