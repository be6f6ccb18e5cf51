"""Every figure in a verdict is one that the table or the run has, and every remedy does what it says."""

import re
from decimal import Decimal

import numpy as np
import pytest

from gdviz.core.sampling import late_steps
from gdviz.text import count
from tests.explain.random_runs import at_a_random_rate, random_run

FIGURE = r"(-?\d[\d,]*(?:\.\d+)?(?:e-?\d+)?(?: [mbtr]+illion)?)"
TERM = r"(“[^”]+”|the intercept)"
CLAIMS = {}


def claim(pattern):
    """Its function is given the run and the groups, of which # is a figure and @ a term."""
    return lambda check: CLAIMS.setdefault(pattern.replace("#", FIGURE).replace("@", TERM), check)


def whole(text):
    return int(text.replace(",", ""))


def reads_as(text, value, within=0.501):
    """To the last digit that is printed."""
    printed = Decimal(text.replace(",", ""))
    return abs(float(printed) - value) <= within * 10.0 ** printed.as_tuple().exponent + 1e-9 * abs(value)


def row(run, term, units="scaled"):
    """The exact value, and descent's."""
    return run.coefficients(units=units).loc[term.strip("“”").removeprefix("the ")].iloc[:2]


def matches(run, step):
    path = run._descent.vary(steps=step).path
    return path.tolerance.is_met(path.end[None]).all()


def at_the_answer(run):
    return run.vary(start=run.coefficients(units="scaled").iloc[:, 0], steps=0)


@claim(r"After # steps?")
def steps(run, text):
    return text == count(run.steps)


@claim(r"From step # of #")
def arrival(run, first, last):
    return whole(last) == run.steps and matches(run, whole(first))


@claim(r"every coefficient matches")
def all_match(run):
    table = run.coefficients(units="scaled")
    return (abs(table["difference"]) <= 2 * run._descent.path.tolerance.widths[: len(table)]).all()


@claim(r"@ is #% (short of|past) its")
def percentage(run, term, text, side):
    exact, ours = row(run, term)
    return reads_as(text, 100 * (ours / exact - 1) * (1 if side == "past" else -1))


@claim(r"@ is # times its")
def multiple(run, term, text):
    exact, ours = row(run, term)
    return reads_as(text, ours / exact)


@claim(r"@ has the wrong sign")
def sign(run, term):
    return row(run, term).prod() < 0


@claim(r"@ is #(?: in (\w+) units)? where [\w -]+? has #")
def values(run, term, our_text, units, their_text):
    exact, ours = row(run, term, units or "original")
    return our_text != their_text and reads_as(our_text, ours) and reads_as(their_text, exact)


@claim(r"# more slopes? (?:is|are) off")
def others(run, text):
    slopes = run.coefficients(units="scaled").drop("intercept", errors="ignore")
    return whole(text) + 2 <= (abs(slopes["difference"]) > 0.001 * abs(slopes.iloc[:, 0])).sum()


@claim(r"(R²[^\d:]*?) is # where OLS has #")
def r_squared(run, name, ours, theirs):
    objective, path = run._descent.objective, run._descent.path
    both = [objective.measures(theta, objective.units)[name] for theta in (path.end, path.exact)]
    return all(map(reads_as, [ours, theirs], both))


@claim(r"the loss is # above")
def excess(run, text):
    return reads_as(text, run.loss() - run._descent.objective.least_loss)


@claim(r"It would take (?:about )?# steps?")
def forecast(run, text):
    needed = run.diagnosis.steps_needed
    return text == count(needed) and needed > run.steps and (needed > 10**9 or matches(run, needed))


@claim(r"It would take more than 1e15 steps")
def no_forecast(run):
    return run.diagnosis.steps_needed is None


@claim(r"the rate is # times smaller")
def caution(run, text):
    return reads_as(text, run.diagnosis.max_learning_rate / run.rate)


@claim(r"“([^”]+)” and “([^”]+)” have a correlation of #")
def correlation(run, one, other, text):
    design = run._descent.design
    return reads_as(text, design.summary.correlations[design.terms.index(one), design.terms.index(other)])


@claim(r"the penalty adds # to")
def added_curvature(run, text):
    return reads_as(text, 2 * run._descent.settings.l2)


@claim(r"The rate # is")
def rate(run, text):
    return float(text) == run.rate


@claim(r"stable limit of #")
def stable_limit(run, text):
    return (
        reads_as(text, run.diagnosis.max_learning_rate, within=1) and float(text.replace(",", "")) < run.rate
    )


@claim(r"Only a rate below # is sure")
def safe_limit(run, text):
    return reads_as(text, run.diagnosis.safe_learning_rate, within=1)


@claim(r"any rate above # overshoots more")
def settling_limit(run, text):
    descent = run._descent
    return reads_as(
        text, descent.method.optimizer.stable_limit(descent.objective.steepest_at_answer), within=1
    )


@claim(r"any rate above # overshoots the valley")
def zigzag(run, text):
    return reads_as(text, 1 / run._descent.objective.curvatures[0])


@claim(r"cut the rate to #")
def last_rate(run, text):
    return reads_as(text, run.rate / (1 + run._descent.settings.decay * (run.steps - 1)))


@claim(r"The loss has grown from # to #")
def growth(run, began, ended):
    return reads_as(began, run.loss(0)) and reads_as(ended, run.loss())


@claim(r"The loss began at #, and averages #")
def average(run, began, late):
    losses = [run.loss(step) for step in late_steps(run.steps)]
    return reads_as(began, run.loss(0)) and reads_as(late, np.mean(losses))


@claim(r"Since step # their length(?: in (\w+) units)? has grown from # to #")
def length(run, step, units, began, ended):
    lengths = [np.hypot.reduce(run.coefficients(at, units or "original")["gd"]) for at in (whole(step), None)]
    return all(map(reads_as, [began, ended], map(abs, lengths)))


@claim(r"Each batch of # rows?")
def batch(run, text):
    return whole(text) == run._descent.settings.batch_size


@claim(r"at step #, but (is|would be) thrown out at step #")
def thrown_out(run, first, verb, last):
    is_past = whole(last) <= run.steps
    return matches(run, whole(first)) and not matches(run, whole(last)) and is_past == (verb == "is")


@claim(r"the # held-out rows?")
def held_rows(run, text):
    return whole(text) == len(run.holdout_rows)


@claim(r"In # held-out rows?, a category")
def unseen_rows(run, text):
    return whole(text) == run._descent.design.unseen_rows


@claim(r"rows? is #")
def held_loss(run, text):
    return reads_as(text, run.holdout_loss())


@claim(r"here, and # at")
def held_loss_ahead(run, text):
    return reads_as(text, at_the_answer(run).holdout_loss())


@claim(r"its lowest of # at step #")
def lowest(run, text, step):
    return whole(step) == run.diagnosis.best_step and reads_as(text, run.holdout_loss(whole(step)))


@claim(r"lowest at step #, at #, and has risen to #\. Meanwhile the training loss fell from # to #")
def overfitting(run, step, *texts):
    losses = [run.holdout_loss(whole(step)), run.holdout_loss(), run.loss(whole(step)), run.loss()]
    return all(map(reads_as, texts, losses)) and losses[0] < losses[1] and losses[2] > losses[3]


@claim(r"” and # more are collinear")
def collinear(run, text):
    return whole(text) + 3 == run._descent.objective.collinear.sum()


@claim(r"” and # more at exactly zero")
def zeros(run, text):
    return whole(text) + 3 == (run.coefficients(units="scaled").iloc[:, :2] == 0).all(axis=1).sum()


def assert_the_message_is_true(run):
    message = run.diagnosis.message
    unchecked = list(re.sub("“[^”]+”", lambda name: " " * len(name[0]), message))
    for pattern, check in CLAIMS.items():
        for found in re.finditer(pattern, message):
            assert check(run, *found.groups()), f"{found[0]!r} in {message}"
            unchecked[found.start() : found.end()] = " " * len(found[0])
    assert not re.search("[0-9]", "".join(unchecked)), message


def assert_the_remedy_is_true(run, remedy):
    mended, label = run.vary(**remedy.changes), remedy.label
    before, after = run._descent, mended._descent
    assert mended.steps and mended.diagnosis.headline in ("Converged.", "Stopped early.", "No finite answer.")
    figures = {
        "rate #": mended.rate,
        "at step #": mended.steps,
        "l2 = #": after.settings.l2,
        "degree to #": after.settings.degree,
        "momentum of #": after.settings.momentum,
    }
    for pattern, value in figures.items():
        for text in re.findall(pattern.replace("#", FIGURE), label):
            assert float(text.replace(",", "")) == value, label
    assert re.findall(f"{FIGURE} steps?", label) in ([], [count(mended.steps)])
    assert ("all rows" in label) == (before.method.batch_size != after.method.batch_size), label
    assert ("decay" in label.lower()) == (before.method.decay != after.method.decay), label
    assert ("standardize" in label.lower()) == (before.settings.scaling != after.settings.scaling), label
    if before.settings.optimizer != after.settings.optimizer:
        assert after.method.optimizer.label.lower() in label.lower()


def runs(seeds, **fixed):
    return [at_a_random_rate(run, seed) for seed in seeds if (run := random_run(seed, **fixed))]


@pytest.mark.parametrize("first", range(0, 300, 50))
def test_every_figure_in_a_verdict_is_one_that_the_run_has(first):
    for run in runs(range(first, first + 50)):
        assert_the_message_is_true(run)


def test_a_label_names_what_its_remedy_changes():
    remedies = [(run, each) for run in runs(range(14), loss="mse", l1=0) for each in run.diagnosis.remedies]
    assert len(remedies) > 12
    for run, remedy in remedies:
        assert_the_remedy_is_true(run, remedy)
