"""The default rate never blows up, and stored runs that relied on it stay as they were."""

import pytest

import gdviz
from gdviz.core.optimizers import OPTIMIZERS
from tests.explain.random_runs import random_run


def assert_it_does_not_blow_up(run):
    outset = max(run.loss(0), run._descent.objective.null_loss)
    assert run._descent.path.losses.max() < 100 * outset, run
    assert run.diagnosis.verdict != "diverging", run


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_default_rate_never_blows_up(optimizer):
    runs = (random_run(seed, optimizer=optimizer, steps=500, decay=0) for seed in range(60))
    for run in filter(None, runs):
        assert_it_does_not_blow_up(run)


@pytest.mark.parametrize("optimizer", ["adagrad", "rmsprop", "adam"])
def test_a_far_answer_does_not_make_for_long_steps(iris, optimizer):
    run = gdviz.descend(iris, "Petal.Length", ["Sepal.Length"], degree=10, optimizer=optimizer)
    assert_it_does_not_blow_up(run)
    assert run.loss() < run.loss(0) / 10


@pytest.mark.parametrize(
    ("settings", "rate"),
    [
        ({}, 0.025),
        ({"optimizer": "adam"}, 120),
        ({"optimizer": "adam", "scaling": "none"}, 150),
        ({"optimizer": "adagrad", "scaling": "minmax"}, 800),
        ({"optimizer": "rmsprop", "batch_size": 16}, 12),
        ({"optimizer": "momentum", "batch_size": 341}, 0.0025),
        ({"batch_size": 32, "loss": "sse"}, 0.0006),
    ],
)
def test_a_default_rate_that_works_is_a_stored_format(penguins, settings, rate):
    assert gdviz.descend(penguins, "body_mass_g", ["flipper_length_mm"], **settings).rate == rate


def test_the_rate_is_tried_on_the_batches_of_its_own_seed():
    table = gdviz.load_dataset("diamonds").sample(400, random_state=0)
    settings = {"optimizer": "momentum", "degree": 3, "batch_size": 399, "l2": 0.001, "seed": 3}
    assert_it_does_not_blow_up(gdviz.descend(table, "price", ["depth", "table", "color"], **settings))
