"""Judging a run: converged, unfinished, diverging or noisy."""

from typing import Literal

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.sampling import late_steps
from gdviz.descent import Descent

Verdict = Literal["converged", "unfinished", "diverging", "noisy"]

FEWEST_STEPS = 40  # a shorter run shows no pattern


def judge(descent: Descent) -> Verdict:
    if _diverges(descent):
        return "diverging"
    if descent.path.converged_from is not None:
        return "converged"
    return "noisy" if _hovers(descent) else "unfinished"


def forecast(descent: Descent) -> int | None:
    """The steps that it takes to reach OLS for good. Only a path that jumps is known past its last step."""
    visits = [] if _diverges(descent) else descent.path.visits()
    return next((visit.arrival for visit in visits if visit.departure is None), None)


@np.errstate(over="ignore")
def late_loss(descent: Descent) -> float:
    """The average over the second half of the run."""
    return float(descent.objective.loss(descent.path.at(late_steps(descent.steps))).mean())


def is_mostly_noise(descent: Descent) -> bool:
    """On all rows, the same steps end much closer to OLS."""
    return bool(descent.method.batch_size) and _is_much_closer(_on_all_rows(descent), descent)


def has_stalled(descent: Descent) -> bool:
    """The decay has stopped it short: noise aside, the same steps without decay end much closer to OLS."""
    if not descent.method.decay or descent.steps < FEWEST_STEPS or is_mostly_noise(descent):
        return False
    return _is_much_closer(_on_all_rows(descent).vary(decay=0), descent)


def _diverges(descent: Descent) -> bool:
    """Where no stable limit is known, only what the run has shown counts."""
    objective, method = descent.objective, descent.method
    if descent.max_rate:
        return method.rate >= descent.max_rate * (1 - 1e-12)  # at the limit it bounces for ever
    if not np.isfinite(late := late_loss(descent)):
        return True
    if late <= 2 * max(float(objective.loss(descent.start)), objective.null_loss):
        return False
    if method.optimizer.is_adaptive:  # its first steps may be too long, and yet shrink
        return descent.steps >= FEWEST_STEPS and not _is_closing_in(descent)
    return not (method.decay and _is_closing_in(descent))


def _hovers(descent: Descent) -> bool:
    """In the second half of the run, it jitters around OLS and gets no closer."""
    optimizer = descent.method.optimizer
    if descent.method.decay or optimizer.steps_shrink or descent.steps < FEWEST_STEPS:
        return False
    if not optimizer.is_adaptive:
        return is_mostly_noise(descent)
    if descent.path.visits():
        return True  # it was there and is thrown out again, as Adam is from time to time
    later = _late_misses(descent)[1]
    is_centred = abs(later.mean(axis=0)) <= 1 + 2 * later.std(axis=0)
    return bool(is_centred.all() and not _is_closing_in(descent))


def _on_all_rows(descent: Descent) -> Descent:
    """The run without the noise of its batches, at the same pace."""
    method = descent.method
    share = 1 if method.optimizer.is_adaptive else descent.objective.batch_share(method.batch_size)
    return descent.vary(batch_size=None, learning_rate=max(share * method.rate, 1e-200))


def _is_much_closer(one: Descent, other: Descent) -> bool:
    near, far = (np.mean(np.vstack(_late_misses(descent)) ** 2) for descent in (one, other))
    return bool(near < far / 4)


def _is_closing_in(descent: Descent) -> bool:
    earlier, later = _late_misses(descent)
    return bool(np.mean(later**2) < 0.5 * np.mean(earlier**2))


def _late_misses(descent: Descent) -> list[Floats]:
    """Over the third and the last quarter of the run."""
    misses = descent.path.tolerance.misses(descent.path.at(late_steps(descent.steps)))
    return np.array_split(misses.clip(-1e150, 1e150), 2)
