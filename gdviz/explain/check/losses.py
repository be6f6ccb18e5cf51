"""Losses alone. From any start, plain descent's loss is the least plus a power for each direction."""

from itertools import product

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.objective import Objective
from gdviz.descent import Descent
from gdviz.explain.check.finding import LOG_NEXT, Finding
from gdviz.explain.check.log import rounding
from gdviz.explain.check.methods import STRIDES
from gdviz.explain.check.mistakes import advice
from gdviz.explain.check.theory import holds
from gdviz.losses import MSE
from gdviz.text import number

MOST_LOSSES = 200
OVERFLOWING = 1e100  # the log is cut at the first larger loss
SPARE_LOSSES = 5  # beyond one for each direction, whose share is free and fits any loss
# The largest change in the loss, as a multiple of its rounding.
SHOWS_A_SIGN = 100
SHOWS_NO_BUG = 1e7  # with fewer digits, the losses of some bugs fit too
NEGATIVE_SHARE = 1e-3  # of the largest. No direction's share is negative, but rounding may make it seem so


@np.errstate(all="ignore")
def check_losses(model: Descent, losses: Floats, rate: float | None) -> Finding:
    early = losses[np.logical_and.accumulate((losses > 0) & (losses < OVERFLOWING))][:MOST_LOSSES]
    if rate and len(early) >= len(model.terms) + SPARE_LOSSES:
        printing, round_off = rounding(early[:, None])
        noise = printing[:, 0] + 3 * round_off * (early + np.sqrt(early * early[0]))
        precision = (abs(np.diff(early)) / noise[1:]).max()
        downhill, uphill = (_rate_that_fits(model.objective, early, noise, sign * rate) for sign in (1, -1))
        if uphill and not downhill and precision > SHOWS_A_SIGN and early[-1] > early[0]:
            return Finding(
                "bug", advice("wrong_sign", MSE), model.vary(learning_rate=uphill), ("wrong_sign",)
            )
        if downhill and not uphill and precision > SHOWS_NO_BUG:
            message = f"Your code is right. These are plain descent's losses at the rate {number(downhill)}."
            return Finding("correct", message, model.vary(learning_rate=downhill), learning_rate=downhill)
    seen = f"The loss goes from {number(losses[0])} to {number(losses[-1])}."
    if not losses[-1] <= losses[0]:
        may_be_logistic = np.isin(model.design.y, [0, 1]).all()  # which has no such limit
        too_high = "that is too high" if may_be_logistic else f"above {number(model.max_rate or 0)}"
        seen += f" A wrong sign makes it rise, and so does a rate {too_high}."
    return Finding("unclear", f"{seen} These losses cannot show whether the code is right. {LOG_NEXT}", model)


def _rate_that_fits(objective: Objective, losses: Floats, noise: Floats, stated: float) -> float | None:
    """The loss that is printed and the one that is descended may each have any usual factor."""
    factors = [1, 0.5, objective.rows, objective.rows / 2]
    for stride, factor, printed in product([1, *STRIDES[:6]], factors, factors):
        powers = (1 - stated * factor * objective.curvatures) ** (2 * stride * np.c_[: len(losses)])
        powers, excess = powers / noise[:, None], (losses - printed * objective.least_loss) / noise
        if np.isfinite(powers := powers / powers.max(axis=0)).all():
            shares = np.linalg.lstsq(powers, excess)[0]
            if holds(powers @ shares - excess) and shares.min() > -NEGATIVE_SHARE * shares.max():
                return abs(stated) * factor
    return None
