"""Verdicts and words where a single step, or a single rule, would mislead."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gdviz
from gdviz.explain.race import Racer, entrant
from gdviz.explain.sweep import sweep_rates
from gdviz.scenes.overview import View, overview
from gdviz.scenes.race import race_scene, race_table
from gdviz.scenes.tables import comparison_table
from gdviz.text import exact, number_below
from tests.descents import descend, example


def verdicts(run, steps):
    return {run.vary(steps=count).diagnosis.verdict for count in steps}


@pytest.mark.parametrize("offset", [1013, 1.7e9])
def test_converged_means_that_the_line_is_on_the_data(offset):
    x = np.arange(50.0)
    y = offset + 0.05 * x + np.random.default_rng(0).normal(0, 0.3, 50)
    run = gdviz.descend(pd.DataFrame({"x": x, "y": y}), "y", ["x"], steps=100)
    needed = run.diagnosis.steps_needed
    gaps = [(run.vary(steps=k).loss() - run.vary(steps=10**6).loss()) / y.var() for k in (needed, needed - 1)]
    assert gaps[0] <= 1e-4 < gaps[1]
    assert "the line is off the OLS line" in run.vary(steps=needed - 1).diagnosis.message


@given(st.floats(0.3, 0.55))
def test_from_step_k_holds_on_a_zigzag(rate):
    run = gdviz.example("zigzag").vary(learning_rate=rate, steps=2000)
    matches = run._descent.path.tolerance.is_met(run._descent.path.at(np.arange(2001)))
    assert run.diagnosis.steps_needed == np.flatnonzero(~matches)[-1] + 1


def test_a_step_that_only_passes_through_ols_has_not_converged():
    diagnosis = gdviz.example("zigzag").vary(learning_rate=0.498, steps=33).diagnosis
    assert (diagnosis.verdict, diagnosis.steps_needed) == ("unfinished", 37)
    assert "passing through" in diagnosis.message


@pytest.mark.parametrize("name", ["unscaled", "diamonds", "iris"])
def test_a_rate_that_is_shown_as_best_is_stable_as_printed(name):
    run = gdviz.example(name)
    stable = [trial for trial in sweep_rates(run._descent) if trial.steps_needed is not None]
    best = min(stable, key=lambda trial: trial.steps_needed).rate
    assert float(exact(best)) <= float(number_below(run.diagnosis.max_learning_rate))


def test_batches_that_make_the_loss_grow_are_diverging():
    diagnosis = gdviz.example("flat-loss").vary(batch_size=32, steps=10_000).diagnosis
    assert diagnosis.verdict == "diverging" and "began at 1," in diagnosis.message


def test_neighbouring_step_counts_agree_on_noise():
    assert verdicts(gdviz.example("iris").vary(batch_size=32), range(790, 811)) == {"noisy"}
    assert verdicts(gdviz.example("sgd-noise"), range(200, 2000, 50)) == {"noisy"}


def test_a_run_that_settles_is_not_said_to_blow_up():
    run = gdviz.example("blow-up").vary(batch_size=50, decay=0.001)
    assert verdicts(run, [5, 20, 50, 2000]) == {"unfinished"}


@pytest.mark.parametrize(("decay", "is_slowed"), [(1, True), (0.1, True), (0.01, False)])
def test_a_dying_rate_is_named_and_noise_is_not_blamed(decay, is_slowed):
    run = gdviz.example("sgd-noise").vary(decay=decay)
    message, remedy = run.diagnosis.message, run.diagnosis.remedies[0]
    assert ("slowed" in message, "noise" in message) == (is_slowed, not is_slowed)
    assert (remedy.changes.get("decay", decay) < decay) == is_slowed


def test_the_first_to_reach_ols_wins_the_race():
    run = example("diamonds").vary(scaling="standard", loss="mse", learning_rate=0.1, steps=4000)
    racers = [entrant(run, name, tuned=True) for name in ("gd", "momentum", "adam")]
    first, adam = min(racers, key=lambda racer: racer.first_visit.arrival), racers[2].first_visit
    assert first.name != "Plain descent"
    last_words = race_scene(run, racers, View()).frames.readouts[-1]
    assert last_words.endswith(f"first to reach OLS: {first.name}, at step {first.first_visit.arrival:,}")
    [rows] = race_table(run, racers).sections
    assert rows[2][3] == f"{adam.arrival:,}, thrown out again at {adam.departure:,}"
    for row, racer in zip(rows, racers, strict=True):
        assert float(row[-1]) == pytest.approx(run.objective.excess_loss(racer.descent.path.end), rel=0.01)


def test_the_lowest_loss_leads_until_one_has_arrived():
    run = example("iris").vary(steps=20)
    racers = [Racer("slow", run), Racer("quick", run.vary(learning_rate=0.03))]
    assert race_scene(run, racers, View()).frames.readouts[-1].endswith("lowest loss so far: quick")


def test_pins_are_told_apart():
    run = example("iris")
    table = race_table(run, [Racer("Pinned 1", run.vary(decay=0.01)), Racer("Pinned 2", run.vary(steps=70))])
    assert all(fact in str(table) for fact in ("decay 0.01", "70 steps", "different numbers of steps"))


def test_the_equation_has_the_intercept_and_names_its_units():
    def equation(run, units="original"):
        return overview(run, View(units)).frames.readouts[-1].split("  ·  ")[-1]

    run = example("diamonds")
    assert equation(run).startswith(f"price = {run.objective.in_units(run.path.end, 'original')[0]:.1f} + ")
    assert re.fullmatch(r"price \(scaled\) = .* carat \(scaled\) \+ …", equation(run, "scaled"))
    assert re.fullmatch(r"price = [\d,]+ × carat \+ …", equation(run.vary(intercept=False)))


def test_a_very_long_wait_has_its_cause(iris):
    table = iris.assign(twin=iris["Sepal.Length"] + 1e-6 * np.random.default_rng(0).normal(size=150))
    message = gdviz.descend(table, "Petal.Length", ["Sepal.Length", "twin"]).diagnosis.message
    assert "trillion steps, as “Sepal.Length” and “twin” are nearly collinear" in message
    assert "smaller than the stable limit" in gdviz.example("iris").vary(learning_rate=1e-8).diagnosis.message


@pytest.mark.parametrize("optimizer", ["gd", "rmsprop"])
def test_a_parameter_that_would_be_ignored_is_refused_except_by_vary(iris, optimizer):
    model = {"table": iris, "target": "Petal.Length", "features": ["Sepal.Length"], "momentum": 0.8}
    with pytest.raises(gdviz.InputError, match="has no momentum"):
        gdviz.descend(**model, optimizer=optimizer)
    assert gdviz.descend(**model, optimizer="adam").vary(optimizer=optimizer).loss() < 2


def test_a_remedy_that_changes_the_optimizer_is_accepted_by_descend(iris):
    model = {"table": iris, "target": "Petal.Length", "features": ["Sepal.Length"], "batch_size": 4}
    model |= {"optimizer": "adam", "momentum": 0.8}
    remedy = gdviz.descend(**model).diagnosis.remedies[-1]
    assert remedy.changes["optimizer"] == "gd"
    assert gdviz.descend(**model | remedy.changes).diagnosis.verdict == "converged"


def test_the_baseline_is_named_under_the_table(penguins):
    run = descend(penguins, "body_mass_g", ["species", "bill_depth_mm"])
    assert "baseline: “Adelie” for “species”" in comparison_table(run, 1, "original").note


@given(st.floats(0.9995, 1.0005), st.integers(0, 99))
def test_from_step_k_holds_on_a_long_zigzag_beside_a_slow_crawl(share, seed):
    run = example("collinear").vary(start=np.random.default_rng(seed).normal(size=3), steps=30_000)
    run = run.vary(learning_rate=run.best_rate * share)
    matches = run.path.tolerance.is_met(run.path.at(np.arange(30_001)))
    assert run.path.converged_from == np.flatnonzero(~matches)[-1] + 1


def test_noise_is_recognized_under_a_summed_loss():
    averaged = gdviz.example("sgd-noise")
    summed = averaged.vary(loss="sse", learning_rate=averaged.rate / 5)
    assert summed.loss() == pytest.approx(150 * averaged.loss())
    assert summed.diagnosis.message == averaged.diagnosis.message
    assert summed.diagnosis.remedies[0].changes["decay"] == averaged.diagnosis.remedies[0].changes["decay"]
