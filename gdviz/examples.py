"""Ready-made runs on the bundled datasets."""

from dataclasses import dataclass

from gdviz.data.datasets import load_dataset
from gdviz.errors import InputError
from gdviz.run import Run, run_on
from gdviz.settings import Settings
from gdviz.text import listed, quoted


@dataclass(frozen=True)
class Example:
    title: str
    dataset: str
    settings: Settings
    units: str = "scaled"


EXAMPLES = {
    "iris": Example(
        "Iris",
        "iris",
        Settings(
            "Petal.Length",
            ("Sepal.Length",),
            learning_rate=0.01,
            scale_target=True,
            start=(0.32813430461101234, 0.035245876992121339),  # R's runif(2) after set.seed(135)
        ),
    ),
    "diamonds": Example(
        "Diamonds",
        "diamonds",
        Settings(
            "price",
            ("carat", "depth", "table", "x", "y", "z"),
            learning_rate=5e-6,
            steps=2000,
            loss="half_sse",
            scaling="minmax",
            scale_target=True,
        ),
    ),
}


def find_example(name: str) -> Example:
    if name not in EXAMPLES:
        raise InputError(f"There is no example {quoted(name)}. Choose from {listed(list(EXAMPLES), 20)}.")
    return EXAMPLES[name]


def example(name: str) -> Run:
    """Return a ready-made run, such as "iris" or "diamonds". The app opens it at `?example=name`."""
    found = find_example(name)
    return run_on(load_dataset(found.dataset), found.settings)
