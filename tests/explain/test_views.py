"""The numbers behind the Why, Learning rate and Race tabs."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from gdviz.core.optimizers import OPTIMIZERS
from gdviz.explain import valley
from gdviz.explain.race import Racer, entrant
from gdviz.explain.sweep import sweep_rates
from gdviz.explain.worked_step import work_step
from gdviz.scenes.race import race_table
from gdviz.text import number_below
from tests.descents import example


def test_the_valley_of_the_diamonds_example():
    run = example("diamonds")
    said = " ".join(valley.describe(run))
    assert all(fact in said for fact in ("98,747", "2.21e-5", "0.91%", "298", "“y” and “z”"))
    looped = run.vary(optimizer="momentum", momentum=0)
    assert_allclose(valley.shares_left(looped.path), valley.shares_left(run.path), atol=1e-9)


def test_before_and_after_scaling_start_from_the_same_line():
    before, after = valley.before_and_after_scaling(example("iris"))
    assert (before.settings.scaling, after.settings.scaling) == ("none", "standard")
    assert_allclose(before.start, after.objective.in_units(after.start, "original"))


@pytest.mark.parametrize("change", [{}, {"batch_size": 32}, {"decay": 0.1}], ids=str)
@pytest.mark.parametrize("step", [1, 5, 777])
def test_the_step_by_hand_is_the_step_that_was_taken(change, step):
    run = example("iris").vary(**change)
    before, _, times_rate, after = work_step(run.path, step).columns.values()
    assert_allclose([before - times_rate, after], run.path.at([step, step]), atol=1e-14)


def test_the_step_by_hand_shows_what_the_optimizer_remembers():
    earlier, worked = (work_step(example("momentum").path, step).columns for step in (6, 7))
    velocity = 0.9 * earlier["New v (velocity)"] + worked["Gradient g"]
    assert_allclose(
        [worked["New v (velocity)"], worked["Subtracted, at rate 0.1"] / 0.1], [velocity] * 2, atol=1e-14
    )
    first = work_step(example("iris").vary(optimizer="adam").path, 1).columns
    assert_allclose(first["New m (average)"], 0.1 * first["Gradient g"])
    assert_allclose(first["New s (squares)"], 0.001 * first["Gradient g"] ** 2)


def test_the_sweep_goes_from_a_crawl_to_a_blow_up():
    run = example("collinear")
    trials = sweep_rates(run)
    assert trials[0].steps_needed > run.steps
    assert all((trial.steps_needed is None) == (trial.rate > run.max_rate) for trial in trials)
    assert {run.method.rate, float(number_below(run.best_rate))} <= {trial.rate for trial in trials}


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_a_tuned_racer_beats_a_crawling_one(optimizer):
    run = example("too-slow")
    same, tuned = (entrant(run, optimizer, tuned).descent for tuned in (False, True))
    assert same.method.rate == run.method.rate
    quick, slow = (
        (each.path.converged_from or np.inf, each.objective.loss(each.path.end)) for each in (tuned, same)
    )
    assert quick < slow


def test_passes_count_the_short_batch():
    run = example("iris").vary(batch_size=100, steps=5)  # 100, 50, 100, 50 and 100 rows of 150
    assert "over 2.67" in race_table(run, [Racer("This run", run)]).sections[0][0]
