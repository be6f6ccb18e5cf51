"""Sentences and remedies that could mislead, each beside the figures that they must agree with."""

import pickle

import numpy as np
import pytest

import gdviz
from gdviz.core.path import Visit
from gdviz.core.rounding import round_values
from gdviz.descent import Descent
from gdviz.explain import valley
from gdviz.explain.penalty_path import penalty_range
from gdviz.explain.race import Racer, entrant, result, standing
from gdviz.explain.remedies import find_remedies
from gdviz.explain.sweep import sweep_rates
from tests.descents import example
from tests.explain.test_figures_in_words import assert_the_message_is_true


@pytest.fixture
def wiggly(iris):
    return gdviz.descend(iris, "Petal.Length", ["Sepal.Length"], degree=10, holdout=0.9, seed=1)


def test_terms_that_head_for_another_answer_are_not_quoted(wiggly):
    run = wiggly.vary(steps=113)
    assert_the_message_is_true(run)
    assert "only fitted values can be compared" in run.diagnosis.message


@pytest.mark.parametrize("name", ["collinear", "ridge"])
def test_an_intercept_of_zero_against_zero_is_not_counted_as_off(name):
    run = gdviz.example(name)
    assert run.coefficients(units="scaled")["difference"]["intercept"] == pytest.approx(0, abs=1e-12)
    assert "has the wrong sign. It would take" in run.diagnosis.message


def test_an_exact_copy_is_not_blamed_for_a_long_wait(iris):
    noise = 1e-5 * np.random.default_rng(0).normal(size=150)
    table = iris.assign(copy=2 * iris["Sepal.Length"], twin=iris["Sepal.Width"] + noise)
    run = gdviz.descend(table, "Petal.Length", ["Sepal.Length", "copy", "Sepal.Width", "twin"])
    assert "as “Sepal.Width” and “twin” are nearly collinear" in run.diagnosis.message


@pytest.mark.parametrize(("holdout", "seed"), [(0.8, 1), (0.8, 2), (0.9, 3), (0.9, 4)])
def test_the_penalty_offered_is_near_the_best(wiggly, holdout, seed):
    run = wiggly.vary(holdout=holdout, seed=seed, steps=10**9, learning_rate=None)
    [offered] = [remedy for remedy in run.diagnosis.remedies if "l2" in remedy.changes]
    sizes = round_values(1e-5, penalty_range(run._descent.objective, "l2")[1])
    best = min(run.vary(l2=size, learning_rate=None).holdout_loss() for size in sizes)
    assert run.vary(**offered.changes).holdout_loss() < 1.02 * best


def test_no_remedy_stops_at_the_start():
    random = np.random.default_rng(1)
    run = gdviz.descend(random.normal(size=(20, 8)), random.normal(size=20), holdout=0.5)
    assert (run.diagnosis.verdict, run.diagnosis.best_step) == ("overfitting", 0)
    assert not run.diagnosis.remedies and "without overfitting" in run.diagnosis.why_no_remedy


@pytest.mark.parametrize("offset", [-300, -1, 0, 1, 300])
def test_any_stop_short_of_a_worse_answer_reads_as_early(offset):
    run = gdviz.example("overfitting")
    assert run.vary(steps=run.diagnosis.best_step + offset).diagnosis.headline == "Stopped early."


def test_a_detour_to_a_better_answer_is_not_overfitting(iris):
    settings = {"degree": 2, "scaling": "minmax", "holdout": 0.9, "seed": 8}
    run = gdviz.descend(iris, "Petal.Length", ["Petal.Width"], steps=60, **settings)
    assert run.loss() < run.loss(10) and run.holdout_loss() > 1.1 * run.holdout_loss(10)
    assert run.vary(steps=10**6).holdout_loss() < 0.6 * run.holdout_loss(10)
    assert run.diagnosis.verdict == "unfinished"


def test_a_run_that_more_steps_mend_has_slowed_and_not_stalled(iris):
    run = gdviz.descend(iris, "Petal.Length", ["Sepal.Length"], batch_size=1, learning_rate=0.01, decay=0.01)
    assert "Run 25,000 steps" in [remedy.label for remedy in run.diagnosis.remedies]
    assert "has slowed descent" in run.diagnosis.message


def test_a_race_names_the_first_to_arrive_and_the_first_to_stay():
    made = {"Adam": [Visit(40, 70), Visit(300)], "Momentum": [Visit(100)]}
    said = [standing(made, step, {"Adam": 1, "Momentum": 2}, "OLS") for step in (39, 40, 70, 100)]
    assert said == [
        "lowest loss so far: Adam",
        "first to reach OLS: Adam, at step 40",
        "first to reach OLS: Adam, at step 40, thrown out at 70",
        "first to reach OLS: Adam, at step 40, thrown out at 70; first to stay: Momentum (100)",
    ]


def test_a_racer_that_returns_for_good_is_said_to(monkeypatch):
    monkeypatch.setattr(Racer, "visits", [Visit(40, 70), Visit(90, 150), Visit(300)])
    run = example("iris")
    assert (
        result(Racer("Adam", run), run)["Reaches OLS at step"] == "40, thrown out again at 70, back from 300"
    )


@pytest.mark.parametrize("settings", [{"holdout": 0.9, "degree": 6}, {"loss": "sse", "learning_rate": 1}, {}])
def test_a_side_trial_that_is_refused_is_left_out(iris, monkeypatch, settings):
    run = gdviz.descend(iris, "Petal.Length", ["Sepal.Length"], scaling="none", l2=1e-9, **settings)
    own, vary = run._descent, Descent.vary

    def only_this_model(descent, **changes):
        model = ("scaling", "l2", "degree", "loss")
        if any(changes[name] != getattr(own.settings, name) for name in model if name in changes):
            raise gdviz.InputError("It cannot be computed.")
        return vary(descent, **changes)

    monkeypatch.setattr(Descent, "vary", only_this_model)
    assert_the_message_is_true(run)
    assert run.diagnosis.remedies or run.diagnosis.why_no_remedy
    assert "Standardizing" not in " ".join(valley.describe(own))
    assert valley.before_and_after_scaling(own) is None


def test_long_work_can_be_sent_to_another_process():
    def sent(value):
        return pickle.loads(pickle.dumps(value))

    run = example("momentum").vary(optimizer="adam", learning_rate=None, steps=30)
    assert sent(find_remedies(sent(run), "unfinished")) == find_remedies(run, "unfinished")
    assert sent(sweep_rates(sent(run))) == sweep_rates(run)
    assert (
        sent(entrant(sent(run), "gd", tuned=True)).first_visit == entrant(run, "gd", tuned=True).first_visit
    )


def test_a_short_stay_counts_as_an_arrival():
    race = gdviz.example("diamonds").vary(steps=20_000).race(["momentum", "adam"])
    assert race.arrivals["Adam"] < 5000 < race.arrivals["Momentum"]
    assert "thrown out again" in race.results().loc["Adam", "Reaches OLS at step"]
