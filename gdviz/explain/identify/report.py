"""What can be concluded from the programs that gave the pasted numbers, without guessing."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.identify import wording
from gdviz.explain.identify.overflow import explain_overflow
from gdviz.explain.identify.pasted import Pasted, read_numbers
from gdviz.explain.identify.search import Search
from gdviz.explain.identify.trial import Fit

MOST_MATCHES = 3


@dataclass(frozen=True)
class Match:
    causes: tuple[str, ...]  # none means the same run
    message: str
    changes: dict[str, Any] = field(default_factory=dict)  # keywords for `descend`, if any can repeat it


@dataclass(frozen=True)
class Report:
    pasted: Pasted
    matches: list[Match]
    not_tried: str = ""


def identify(descent: Descent, text: str) -> list[Match]:
    """The programs that print the numbers in `text`, the simplest first; empty if there are none."""
    return check(descent, text).matches


def check(descent: Descent, text: str) -> Report:
    pasted = read_numbers(text, descent.terms)
    # A program may lack the intercept, or have two.
    surplus = len(pasted.values) - len(descent.terms)
    if abs(surplus) > descent.settings.intercept:
        raise InputError(wording.wrong_count(descent, pasted, text))
    if not np.isfinite(pasted.values).all():
        return Report(pasted, [Match(*explain_overflow(descent))])
    search = Search(descent, pasted)
    if surplus and not search.convincing:
        hint = f" {wording.OR_THE_INTERCEPT}" * bool(search.fits)
        raise InputError(wording.wrong_count(descent, pasted, text) + hint)
    return Report(pasted, _conclude(search), wording.not_tried(descent, search.skipped))


def _conclude(search: Search) -> list[Match]:
    if not search.convincing:
        return _without_proof(search)
    best = search.convincing[0]
    if best.has_converged and best.trial.is_same_descent:
        return [_match(best)]  # any program that works ends here

    others = [fit for fit in search.fits if _is_another_explanation(fit, best)]
    rivals = [fit for fit in others if _is_rival(fit, best)]
    if rivals and not best.is_exact:
        return [Match(("too_few_digits",), wording.cannot_tell_apart([best, *rivals]))]
    if best.trial.is_same_descent:
        hides_a_step = any(fit.trial.stop in ("one_more", "one_fewer") for fit in others)
        return [_match(best, wording.MAY_BE_A_STEP_OFF * hides_a_step)]
    kept = [best]
    for fit in search.convincing:
        if all(_is_another_explanation(fit, simpler) and not _adds_to(fit, simpler) for simpler in kept):
            kept.append(fit)
    return [_match(fit) for fit in kept[:MOST_MATCHES]]


def _without_proof(search: Search) -> list[Match]:
    """Whatever fits could be chance."""
    if search.chosen.path.converged_from is not None and any(map(_is_beside_ols, search.fits)):
        return [Match(("ols",), wording.CONVERGED_ANOTHER_WAY)]
    exact_fits = [fit for fit in search.fits if not fit.trial.assumes_float32]
    could_print_more = any((search.pasted.half_units > fit.blur / 100).any() for fit in exact_fits)
    return [Match(("too_few_digits",), wording.COULD_BE_CHANCE)] if could_print_more else []


def _is_beside_ols(fit: Fit) -> bool:
    """It has converged on the run's own answer, and the digits are fine enough to show what is left."""
    is_another_model = {"scaling", "no_intercept"} & set(fit.trial.program.causes)
    return fit.has_converged and not fit.prints_as_ols and not is_another_model


def _is_another_explanation(fit: Fit, best: Fit) -> bool:
    """Reaching OLS by another road is none, and neither is the same cause again."""
    if best.prints_as_ols and fit.prints_as_ols and (fit.has_converged or fit.trial.stop == "any"):
        return False
    is_as_exact = best.trial.assumes_float32 or not fit.trial.assumes_float32
    return is_as_exact and set(fit.trial.causes) != set(best.trial.causes)


def _adds_to(fit: Fit, simpler: Fit) -> bool:
    return set(fit.trial.causes) > set(simpler.trial.causes)


def _is_rival(fit: Fit, best: Fit) -> bool:
    """It is about as simple as the best, it matters, and more digits would decide between the two."""
    if fit.trial.differences > max(best.trial.differences, 1):
        return False
    if fit.trial.stop == "any" and best.trial.stop != "any":
        return False  # some step count comes close to almost any change of pace
    if best.trial.is_same_descent and _is_minor_difference(fit):
        return False
    return bool((abs(fit.numbers - best.numbers) > best.blur).any())


def _is_minor_difference(fit: Fit) -> bool:
    """One step more or fewer, or the other kind of standard deviation."""
    ours, theirs = fit.trial.program.chosen.settings, fit.trial.program.descent.settings
    is_other_deviation = {ours.scaling, theirs.scaling} == {"standard", "standard_ddof0"}
    return "steps" in fit.trial.causes or (is_other_deviation and ours.scale_target == theirs.scale_target)


def _match(fit: Fit, caveat: str = "") -> Match:
    trial = fit.trial
    changes = trial.program.changes | ({"steps": fit.steps} if "steps" in trial.causes else {})
    is_a_setting = not trial.program.bug and trial.stop != "ols"
    is_allowed = fit.steps <= trial.program.descent.max_steps
    message = f"{wording.describe(fit)} {caveat}".strip()
    return Match(trial.causes, message, changes if is_a_setting and is_allowed else {})
