"""Varied runs on the bundled data, the same for each seed."""

from functools import cache
from random import Random

import gdviz
from gdviz.core.optimizers import OPTIMIZERS


@cache
def datasets():
    """Each with its target, its features, and a column of classes with some of its values."""
    iris, penguins = gdviz.load_dataset("iris"), gdviz.load_dataset("penguins").dropna()
    iris = iris.assign(inches=iris["Sepal.Length"] / 2.54, narrowness=10 - iris["Sepal.Width"])
    diamonds = gdviz.load_dataset("diamonds").sample(300, random_state=0)
    flowers = ["Sepal.Length", "inches", "Sepal.Width", "narrowness", "Petal.Width"]
    birds = ["flipper_length_mm", "bill_length_mm", "bill_depth_mm", "island"]
    return [
        (iris, "Petal.Length", flowers, "Species", ["setosa", "versicolor", "virginica"]),
        (penguins, "body_mass_g", birds, "species", ["Adelie", "Gentoo"]),
        (diamonds, "price", ["carat", "x", "depth", "table"], "cut", ["Ideal"]),
    ]


def random_run(seed, **fixed):
    """At the default rate, or None if its exact answer is refused."""
    random = Random(seed)
    table, target, features, classes, values = random.choice(datasets())
    choices = {
        "optimizer": ["gd", "gd", "gd", *OPTIMIZERS],
        "loss": ["mse", "mse", "half_mse", "sse", "logistic"],
        "scaling": ["standard", "standard", "minmax", "none"],
        "scale_target": [False, False, True],
        "intercept": [True, True, True, False],
        "degree": [1, 1, 1, 2, 3, 6, 10],
        "batch_size": [None, None, None, None, 1, 16, len(table) - 1],
        "decay": [0, 0, 0, 0, 0.01, 1],
        "l2": [0, 0, 0, 0, 0.001, 1],
        "l1": [0, 0, 0, 0, 0, 0.02],
        "holdout": [0, 0, 0.3, 0.9],
        "steps": [0, 3, 60, 300, 1000],
        "seed": range(9),
    }
    settings = {name: random.choice(options) for name, options in choices.items()} | fixed
    if settings["loss"] == "logistic":
        target, settings = classes, settings | {"positive": random.choice(values), "scale_target": False}
    try:
        return gdviz.descend(table, target, random.sample(features, random.randint(1, 3)), **settings)
    except gdviz.InputError:
        assert settings["loss"] == "logistic" or settings["l1"] or settings["l2"]
        return None


def at_a_random_rate(run, seed):
    return run.vary(learning_rate=run.rate * Random(seed).choice([0.03, 1, 1, 1, 1.9, 30]))
