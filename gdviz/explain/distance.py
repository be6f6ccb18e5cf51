"""How far the last step is from the exact answer, in words. Each figure is one that the table has."""

import numpy as np

from gdviz.core.arrays import Flags
from gdviz.core.path import Path
from gdviz.text import listed, number, quoted

MOST_NAMED = 2
ROUND_OFF = 1e-9  # as a share of the tolerance: a value below it is called 0


def what_is_off(path: Path) -> str:
    """Two terms by name, the one in the picture and then the furthest off, and a count of other slopes.

    The intercept may be off in one kind of units only, so it is named with its units or not at all.
    """
    misses, has_intercept = abs(path.tolerance.misses(path.end)), path.objective.units.intercept
    is_off = (misses > 1) & can_be_compared(path)
    off = [gauge for gauge in np.argsort(-misses).tolist() if is_off[gauge]]
    intercepts = [len(path.end), 0] if has_intercept else []  # original, then scaled
    slopes = [gauge for gauge in off if gauge not in intercepts]
    slopes.sort(key=lambda gauge: gauge != int(has_intercept))
    named = (slopes + [gauge for gauge in intercepts if gauge in off][:1])[:MOST_NAMED]
    if not named:
        return _how_the_fit_is_off(path)
    phrases = [_how_far(path, gauge) for gauge in named]
    if (more := len(slopes) - MOST_NAMED) > 0:
        phrases.append(f"{more} more {'slope is' if more == 1 else 'slopes are'} off")
    return listed(phrases)


def can_be_compared(path: Path) -> Flags:
    """For each gauge of the tolerance. A collinear term cannot, if it heads for another of the answers."""
    return np.asarray(abs(path.tolerance.unseen_misses(path.end)) <= 1)


def _how_the_fit_is_off(path: Path) -> str:
    objective = path.objective
    if path.tolerance.is_met(path.end[None]).all():
        return f"it is only passing through {objective.answer}, and does not stay there"
    is_close = can_be_compared(path).all() and (abs(path.tolerance.misses(path.end)) <= 1).all()
    close = "the coefficients are close, yet " if is_close else ""
    if not objective.is_ols:
        excess = number(float(objective.excess_loss(path.end)), 2)
        return f"{close}the loss is {excess} above that of {objective.answer}"
    ours, theirs = (objective.measures(line, objective.units) for line in (path.end, path.exact))
    name = next(name for name in ours if name.startswith("R²"))
    our_figure, their_figure = number(ours[name], 5), number(theirs[name], 5)
    facts = f": {name} is {our_figure} where OLS has {their_figure}" if our_figure != their_figure else ""
    return f"{close}the line is off the OLS line{facts}"


def _how_far(path: Path, gauge: int) -> str:
    objective, tolerance = path.objective, path.tolerance
    value, target = float(tolerance.readings(path.end)[gauge]), float(tolerance.targets[gauge])
    width = float(tolerance.widths[gauge])
    is_intercept = objective.units.intercept and gauge in (0, len(objective.terms))
    name = "the intercept" if is_intercept else quoted(objective.terms[gauge])
    if is_intercept or abs(target) < width:  # a percentage would mean nothing
        units = "original" if gauge == len(objective.terms) else "scaled"
        note = "" if objective.units.scaling == "none" else f" in {units} units"
        ours, theirs = (number(side * (abs(side) > ROUND_OFF * width)) for side in (value, target))
        return f"{name} is {ours}{note} where {objective.answer} has {theirs}"
    ratio, its_value = value / target, "its OLS value" if objective.is_ols else "its exact value"
    if ratio < 0:
        return f"{name} has the wrong sign"
    if ratio >= 3:
        return f"{name} is {number(ratio, 2)} times {its_value}"
    return f"{name} is {number(100 * abs(ratio - 1), 2)}% {'short of' if ratio < 1 else 'past'} {its_value}"
