"""The verdict in plain sentences, with the run's own numbers."""

import numpy as np

from gdviz.core.logistic import Logistic
from gdviz.core.loop import decayed
from gdviz.core.rates import settling_limit
from gdviz.core.sampling import late_steps
from gdviz.descent import Descent
from gdviz.explain import held_out
from gdviz.explain.causes import cause_beyond_scaling
from gdviz.explain.distance import can_be_compared, what_is_off
from gdviz.explain.two_values import two_values
from gdviz.explain.verdict import Verdict, cannot_settle, is_mostly_noise, is_slowed_by_decay, late_loss
from gdviz.text import count, counted, exact, listed, number, number_below, quoted

HEADLINES: dict[Verdict, str] = {
    "converged": "Converged.",
    "unfinished": "Not there yet.",
    "diverging": "Diverging.",
    "noisy": "Noisy.",
    "overfitting": "Overfitting.",
    "separable": "No finite answer.",
}


def headline(descent: Descent, verdict: Verdict) -> str:
    is_early = verdict == "unfinished" and descent.steps and held_out.is_worse_ahead(descent)
    return "Stopped early." if is_early else HEADLINES[verdict]


def explain(descent: Descent, verdict: Verdict, steps_needed: int | None) -> str:
    """What follows the headline."""
    if verdict == "separable":
        return " ".join(filter(None, [_separable(descent), held_out.unseen_levels(descent)]))
    if verdict == "converged":
        sentences = [_converged(descent), _zeros(descent), _zigzag(descent), held_out.held_out_loss(descent)]
    elif verdict == "overfitting":
        sentences = [held_out.overfitting(descent)]
    elif verdict == "unfinished" and held_out.is_worse_ahead(descent):
        sentences = [_unfinished(descent), held_out.worse_ahead(descent)]
    elif verdict == "unfinished":
        sentences = [_unfinished(descent), _outlook(descent, steps_needed), _zigzag(descent)]
    else:
        sentences = [_diverging(descent) if verdict == "diverging" else _noisy(descent)]
    sentences += [_collinear(descent), held_out.unseen_levels(descent), two_values(descent.design)]
    return " ".join(filter(None, sentences))


def term_names(descent: Descent, terms: list[int]) -> str:
    is_intercept = [descent.settings.intercept and term == 0 for term in terms]
    names = [quoted(descent.terms[term]) for term in terms]
    return listed(["the intercept" if flag else name for flag, name in zip(is_intercept, names, strict=True)])


def _converged(descent: Descent) -> str:
    matches = "the fitted values match" if _compares_fits(descent) else "every coefficient matches"
    since = f"From step {descent.path.converged_from:,} of {descent.steps:,}"
    since = since if descent.path.converged_from else "From the very start"
    return f"{since}, {matches} {descent.objective.answer}."


def _zeros(descent: Descent) -> str:
    """Those that l1 has set to zero both in the exact answer and at the last step."""
    is_zero = descent.objective.is_slope & (descent.path.exact == 0) & (descent.path.end == 0)
    terms = np.flatnonzero(is_zero).tolist()
    if not descent.settings.l1 or not terms:
        return ""
    return f"The penalty holds {term_names(descent, terms)} at exactly zero."


def _separable(descent: Descent) -> str:
    objective, classes = descent.objective, descent.design.classes
    assert isinstance(objective, Logistic) and classes
    split = f"A boundary splits {quoted(classes.positive)} from the other rows without a mistake"
    if objective.separation == "partial":
        split += ", apart from rows that lie right on it"
    halfway = int(late_steps(descent.steps)[0])
    began, ended = np.hypot.reduce(descent.path.at([halfway, descent.steps]), axis=1).tolist()
    growth = ""
    if began < ended < np.inf:
        units = "" if descent.settings.scaling == "none" else " in scaled units"
        growth = (
            f" Since step {halfway:,} their length{units} has grown from {number(began)} to {number(ended)}."
        )
    return (
        f"{split}, so the classes are separable: larger weights along it always lower the loss, and descent "
        f"has nowhere to arrive.{growth}"
    )


def _unfinished(descent: Descent) -> str:
    steps, thetas = descent.path.samples
    began, midway, ended = descent.objective.loss(
        thetas[[0, int(np.searchsorted(steps, descent.steps // 2)), -1]]
    )
    looks_flat = descent.steps >= 20 and ended < began and abs(midway - ended) < 0.02 * (began - ended)
    flat = " the loss looks flat, but" if looks_flat else ","
    return f"After {counted(descent.steps, 'step')}{flat} {what_is_off(descent)}."


def _outlook(descent: Descent, steps_needed: int | None) -> str:
    if steps_needed and steps_needed < 10**6:
        return f"It would take {counted(steps_needed, 'step')}."
    if descent.path.horizon > descent.steps:
        length = (
            f"about {count(steps_needed)}" if steps_needed else f"more than {count(descent.path.horizon)}"
        )
        return f"It would take {length} steps{_why_so_long(descent)}."
    if descent.safe_rate and descent.method.rate >= descent.safe_rate:
        return f"Only a rate below {number_below(descent.safe_rate)} is sure to get there."
    if is_slowed_by_decay(descent):
        last_rate = number(decayed(descent.method.rate, descent.settings.decay, descent.steps), 2)
        return f"The decay has cut the rate to {last_rate}, which has slowed descent on the way."
    if descent.settings.decay and is_mostly_noise(descent):
        return "What is left is mostly the noise of the batches, which shrinks as the rate decays."
    return ""


def _why_so_long(descent: Descent) -> str:
    """The steps grow with two factors: the condition number, and how far the rate is below its limit."""
    caution = 2 / descent.objective.curvatures[0] / descent.method.rate
    if caution > descent.objective.condition_number:
        return f", as the rate is {number(caution, 2)} times smaller than the stable limit"
    cause = cause_beyond_scaling(descent)
    return f", as {cause.fact}" if cause else ""


def _diverging(descent: Descent) -> str:
    rate, limit = exact(descent.method.rate), descent.max_rate
    began, ended = descent.objective.loss(descent.path.at([0, descent.steps]))
    if limit is None and cannot_settle(descent):
        settles = number_below(settling_limit(descent.objective, descent.method) or 0)
        outcome = "Descent cannot come to rest." if np.isfinite(ended) else "The numbers have overflowed."
        return (
            f"The rate {rate} is too high. Close to {descent.objective.answer}, any rate above {settles} "
            f"overshoots more with each step. {outcome}"
        )
    if limit is None:
        batches = " for these batches" if descent.method.batch_size else ""
        return f"The rate {rate} is too high{batches}. {_growth(descent)}"
    if descent.method.rate <= limit * (1 + 1e-12):
        return f"The rate {rate} is exactly the stable limit, so descent bounces across the valley for ever."
    if not np.isfinite(ended):
        outcome = "The numbers have overflowed."
    elif ended > 1.01 * began:
        outcome = f"The loss has grown from {number(began)} to {number(ended)}."
    else:
        outcome = "It has not blown up yet, but it will."
    return (
        f"The rate {rate} is above the stable limit of {number_below(limit)}, "
        f"so each step overshoots more than the last. {outcome}"
    )


def _growth(descent: Descent) -> str:
    began, late = float(descent.objective.loss(descent.start)), late_loss(descent)
    if not np.isfinite(late):
        return "The numbers have overflowed."
    hope = " The decay is lowering the rate, so a longer run may come back." if descent.settings.decay else ""
    return f"The loss began at {number(began)}, and averages {number(late)} in the second half.{hope}"


def _noisy(descent: Descent) -> str:
    answer = descent.objective.answer
    cause = f"{descent.method.optimizer.label}'s steps do not shrink as it gets close"
    if not descent.method.batch_size and (visits := descent.path.visits()):
        arrival, departure = visits[0].arrival, visits[0].departure
        assert departure  # or it would have converged
        is_thrown = "is thrown" if departure <= descent.steps else "would be thrown"
        return f"{cause}: it reaches {answer} at step {arrival:,}, but {is_thrown} out at step {departure:,}."
    if descent.method.batch_size:
        cause = f"Each batch of {counted(descent.method.batch_size, 'row')} pulls its own way"
    return (
        f"{cause}, so descent hovers around {answer} and more steps will not help. "
        f"Now {what_is_off(descent)}."
    )


def _zigzag(descent: Descent) -> str:
    overshoots_from = 1 / descent.objective.curvatures[0]
    if not descent.best_rate or not descent.steps or descent.method.rate <= 1.05 * overshoots_from:
        return ""
    return f"It zigzags, because any rate above {number(overshoots_from, 3)} overshoots the valley floor."


def _compares_fits(descent: Descent) -> bool:
    """It may end at another of many answers, or is seen to be heading for one."""
    may_end_elsewhere = descent.method.optimizer.is_adaptive or bool(descent.settings.l1)
    return bool(descent.objective.collinear.any()) and (
        may_end_elsewhere or not can_be_compared(descent).all()
    )


def _collinear(descent: Descent) -> str:
    terms = np.flatnonzero(descent.objective.collinear).tolist()
    if not terms:
        return ""
    names, way = term_names(descent, terms), descent.path.exact - descent.start
    leaves_out = "this one leaves out the later terms, as R does"
    is_nearest = np.linalg.norm(way - descent.objective.visible(way)) <= 1e-6 * np.linalg.norm(way)
    shown = "this is the one nearest the start" if is_nearest else leaves_out
    if _compares_fits(descent):
        shown = "only fitted values can be compared"
        if not is_nearest and descent.objective.is_quadratic:
            shown = f"{leaves_out}, and {shown}"
    many = "OLS has many answers" if descent.objective.is_ols else "the exact answer need not be unique"
    if descent.design.rows < len(descent.terms):
        return f"With fewer rows than terms, {many}: {shown}."
    return f"{names[0].upper()}{names[1:]} are collinear, so {many}: {shown}."
