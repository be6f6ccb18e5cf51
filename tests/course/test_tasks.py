import re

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
    assert "the lesson's own seed" in lesson.shortfall(done.vary(seed=1))


def test_what_the_tasks_claim():
    momentum = example("momentum")
    plain = momentum.vary(optimizer="gd")
    assert plain.max_rate < 0.6 and momentum.max_rate == pytest.approx(1.9 * plain.max_rate)


def test_a_run_that_has_overflowed_has_not_met_a_goal():
    blown = example("blow-up").vary(steps=10**6)
    assert "overflow" in Task("", (), {"loss_within": 0.1}).shortfall(blown)


@pytest.mark.parametrize(
    ("name", "change", "says"),
    [
        ("one-step", {"learning_rate": 0.02}, "stops short of the bottom. The loss is 0.1591"),
        ("one-step", {"learning_rate": 0.04}, "jumps past the bottom"),
        ("one-step", {"learning_rate": 0.1}, "too far to come to rest"),
        ("too-slow", {"learning_rate": 0.002}, "Close, but descent is still creeping"),
        ("unscaled", {"scaling": "standard"}, "The rate could be far higher."),
        ("zigzag", {"learning_rate": 0.3}, "still bounces across the valley. Try a lower rate."),
        ("zigzag", {"learning_rate": 0.003}, "stops short"),
        ("sgd-noise", {"learning_rate": 0.05}, "keeps jittering"),
        ("sgd-noise", {"decay": 1.5e-5}, "keeps jittering"),
        ("sgd-noise", {"learning_rate": 0.0005}, "stops short"),
        ("separable", {}, "no lowest point"),
    ],
)
def test_a_hint_says_what_the_run_did(name, change, says):
    assert says in EXAMPLES[name].shortfall(example(name).vary(**change))


WORDS = "error loss OLS gradient tangent descent rate intercept scaled feature contour standardi coefficient"
WORDS += " collinear momentum SGD batch decay training held penalty ridge lasso overfitting logistic class"


@pytest.mark.parametrize("word", WORDS.split())
def test_a_word_is_introduced_where_it_is_first_used(word):
    lessons = [lesson for lesson in EXAMPLES.values() if lesson.task]
    course = " ".join(
        each.text + each.question + each.task.text + each.task.done + each.answer for each in lessons
    )
    first = re.search(rf"\b{word}", course, re.IGNORECASE)
    assert re.search(r"<(em|strong)>[^<]*$", course[: first.start()])
