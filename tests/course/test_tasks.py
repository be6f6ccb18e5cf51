import pytest

from gdviz.course.tasks import Task
from gdviz.examples import EXAMPLES
from tests.descents import example

# For each task, a change that does it and a near miss. Rates and steps are stops of the sliders.
TRIES = {
    "by-hand": ({"start": (3.9, 1.4)}, {"start": (3.9, 1.1)}),
    "parabola": ({"start": (0.33,)}, {"start": (0.3,)}),
    "one-step": ({"learning_rate": 0.03}, {"learning_rate": 0.025}),
    "too-slow": ({"learning_rate": 0.01}, {"learning_rate": 0.002}),
    "zigzag": ({"learning_rate": 0.25}, {"learning_rate": 0.3}),
    "blow-up": ({"learning_rate": 0.8}, {"learning_rate": 1}),
    "unscaled": ({"steps": 10**8}, {"steps": 10**7}),
    "flat-loss": ({"steps": 10_000}, {"steps": 3000}),
    "collinear": ({"learning_rate": 0.4, "steps": 300}, {"steps": 3000}),
    "momentum": ({"learning_rate": 0.6}, {"learning_rate": 0.5}),
    "sgd-noise": ({"learning_rate": 0.004}, {"learning_rate": 0.0005}),
    "overfitting": ({"steps": 10_000}, {"steps": 100}),
    "ridge": ({"l2": 0.3}, {"l2": 0.2}),
    "lasso": ({"l1": 0.05}, {"l1": 2}),
    "separable": ({"l2": 0.003}, {"l2": 0.0003}),
}


@pytest.mark.parametrize("name", [name for name, lesson in EXAMPLES.items() if not lesson.is_example])
def test_a_task_is_open_at_first_and_can_be_done(name):
    lesson, run = EXAMPLES[name], example(name)
    done, missed = (run.vary(**change) for change in TRIES[name])
    assert lesson.shortfall(run) and lesson.shortfall(missed) and lesson.shortfall(done) is None
    assert "with the seed changed" in lesson.shortfall(done.vary(seed=1))


def test_what_the_tasks_claim():
    momentum = example("momentum")
    plain = momentum.vary(optimizer="gd")
    assert plain.max_rate < 0.6 and momentum.max_rate == pytest.approx(1.9 * plain.max_rate)


def test_a_run_that_has_overflowed_has_not_met_a_goal():
    blown = example("blow-up").vary(steps=10**6)
    assert "overflow" in Task("", (), {"loss_within": 0.1}).shortfall(blown)
