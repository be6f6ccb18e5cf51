"""A seeded sample of models on the bundled data."""

import random
from urllib.parse import urlencode

MODELS = [
    {"data": "iris", "target": "Sepal.Width", "feature": ["Petal.Length", "Species"]},
    {
        "data": "iris",
        "target": "Species",
        "feature": ["Sepal.Width"],
        "loss": "logistic",
        "positive": "versicolor",
    },
    {"data": "penguins", "target": "body_mass_g", "feature": ["bill_depth_mm", "sex", "island"]},
    {"data": "penguins", "target": "sex", "feature": ["bill_depth_mm", "body_mass_g"], "loss": "logistic"},
    {"data": "penguins", "target": "bill_length_mm", "feature": ["flipper_length_mm"]},
    {"data": "diamonds", "target": "price", "feature": ["carat", "cut"]},
]
CHOICES = {
    "optimizer": ["gd", "gd", "momentum", "adam", "adagrad"],
    "scaling": ["standard", "standard", "minmax"],
    "steps": [1, 40, 300],
    "degree": [1, 1, 2],
    "batch": ["all", "all", 16],
    "l2": [0, 0, 0.1],
    "l1": [0, 0, 0.02],
    "holdout": [0, 0, 0.3],
    "units": ["original", "scaled"],
}


def sample(count):
    chance = random.Random(0)
    queries = [
        {
            "v": 2,
            **MODELS[at % len(MODELS)],
            **{key: chance.choice(values) for key, values in CHOICES.items()},
        }
        for at in range(count)
    ]
    return [urlencode(query, doseq=True) for query in queries]
