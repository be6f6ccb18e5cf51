"""Judging a run: converged, unfinished, diverging or noisy."""

from typing import Literal

import numpy as np

from gdviz.core.loop import decayed
from gdviz.core.optimizers import stable_limit
from gdviz.core.sampling import late_steps
from gdviz.descent import Descent

Verdict = Literal["converged", "unfinished", "diverging", "noisy"]

BLOWN_UP = 1000  # times the loss that the run began with


def judge(descent: Descent) -> Verdict:
    if _diverges(descent):
        return "diverging"
    if descent.converged_from is not None:
        return "converged"
    return "noisy" if _hovers(descent) else "unfinished"


def forecast(descent: Descent) -> int | None:
    """The steps that it takes to reach OLS. Only plain descent can be foreseen past its last step."""
    if _diverges(descent):
        return None
    if descent.converged_from is not None or not descent.can_jump:
        return descent.converged_from
    needed = descent.arrival
    return needed and max(needed, descent.steps + 1)


def _diverges(descent: Descent) -> bool:
    if descent.max_rate:
        return descent.rate >= descent.max_rate * (1 - 1e-12)  # at the limit it bounces for ever
    if not np.isfinite(descent.at([descent.steps])).all():
        return True
    if descent.optimizer.is_adaptive:  # its steps cannot grow
        return False
    # A batch's loss is on average as steep as its share of all the rows.
    rows = descent.batch_size or descent.design.rows
    share = rows * descent.convention.weight(rows) / (descent.design.rows * descent.loss_weight)
    limit = stable_limit(descent.settings.optimizer, descent.knobs.momentum, share * descent.curvatures[0])
    began, ended = descent.losses(descent.at([0, descent.steps]))
    has_blown_up = ended / BLOWN_UP > max(began, descent.losses(0 * descent.start))
    return bool(has_blown_up or decayed(descent.rate, descent.settings.decay, descent.steps + 1) > limit)


def _hovers(descent: Descent) -> bool:
    """In the second half of the run, it jitters around OLS and gets no closer."""
    can_hover = descent.batch_size or descent.optimizer.is_adaptive
    rate_shrinks = descent.settings.decay or descent.settings.optimizer == "adagrad"
    if not can_hover or rate_shrinks or descent.steps < 40:
        return False
    misses = descent.tolerance.misses(descent.at(late_steps(descent.steps))).clip(-1e100, 1e100)
    earlier, later = np.array_split(misses, 2)
    is_centred = abs(later.mean(axis=0)) <= 1 + 2 * later.std(axis=0)
    is_closing_in = np.linalg.norm(later) < 0.7 * np.linalg.norm(earlier)
    if not descent.batch_size and (abs(earlier) <= 1).all(axis=1).mean() > 0.2:
        return True  # it was there and was thrown out again, as Adam is from time to time
    return bool(is_centred.all() and not is_closing_in)
