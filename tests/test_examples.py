import pytest

import gdviz
from gdviz.examples import EXAMPLES
from gdviz.explain.causes import find_causes

TAUGHT = {
    "start": ("converged", "matches OLS"),
    "welcome": ("converged", "matches OLS"),
    "by-hand": ("unfinished", ""),
    "parabola": ("unfinished", ""),
    "one-step": ("unfinished", ""),
    "iris": ("converged", "matches OLS"),
    "diamonds": ("unfinished", "looks flat"),
    "too-slow": ("unfinished", "short of its OLS value"),
    "zigzag": ("converged", "zigzags"),
    "blow-up": ("diverging", "The loss has grown"),
    "unscaled": ("unfinished", "the intercept"),
    "flat-loss": ("unfinished", "looks flat"),
    "collinear": ("unfinished", "Petal.Width"),
    "momentum": ("converged", "matches OLS"),
    "sgd-noise": ("noisy", "hovers"),
    "overfitting": ("overfitting", "held-out rows"),
    "ridge": ("unfinished", "Petal.Width"),
    "lasso": ("converged", "matches the lasso answer"),
    "separable": ("separable", "setosa"),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_gets_the_verdict_that_it_teaches(name):
    diagnosis = gdviz.example(name).diagnosis
    assert diagnosis.verdict == TAUGHT[name][0] and TAUGHT[name][1] in diagnosis.message


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("too-slow", {"learning_rate": 0.01}),
        ("unscaled", {"scaling": "standard", "learning_rate": None}),
        ("collinear", {"optimizer": "momentum", "steps": 300}),
        ("sgd-noise", {"decay": 0.02, "steps": 20_000}),
    ],
)
def test_the_cure_in_the_answer_works(name, change):
    assert gdviz.example(name).vary(**change).diagnosis.verdict == "converged"


def test_what_the_answers_claim():
    assert gdviz.example("momentum").vary(optimizer="gd").diagnosis.verdict == "unfinished"
    assert [cause.title for cause in find_causes(gdviz.example("collinear")._descent.objective)] == [
        "Correlated columns"
    ]
    assert gdviz.example("ridge").coefficients().loc["Petal.Width", "exact"] < 0
    assert gdviz.example("lasso").vary(l1=0.05).coefficients().loc["Petal.Width", "gd"] == 0
    assert (gdviz.example("overfitting").rows_used, len(gdviz.example("overfitting").terms)) == (15, 9)
    flat = gdviz.example("flat-loss")
    assert flat.loss() < 1.01 * flat._descent.objective.least_loss
    assert "Decay the rate" in [remedy.label for remedy in gdviz.example("sgd-noise").diagnosis.remedies]
