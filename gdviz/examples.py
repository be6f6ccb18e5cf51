"""Ready-made runs on the bundled datasets."""

from dataclasses import dataclass, replace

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
    question: str = ""  # an example with a question is a lesson
    answer: str = ""


IRIS = Settings(
    "Petal.Length",
    ("Sepal.Length",),
    learning_rate=0.01,
    scale_target=True,
    start=(0.32813430461101234, 0.035245876992121339),  # R's runif(2) after set.seed(135)
)
DIAMONDS = Settings(
    "price",
    ("carat", "depth", "table", "x", "y", "z"),
    learning_rate=5e-6,
    steps=2000,
    loss="half_sse",
    scaling="minmax",
    scale_target=True,
)
PETALS = Settings(
    "Sepal.Length", ("Petal.Length", "Petal.Width"), learning_rate=0.1, steps=300, scale_target=True
)

EXAMPLES = {
    "iris": Example("Iris", "iris", IRIS),
    "diamonds": Example("Diamonds", "diamonds", DIAMONDS),
    "too-slow": Example(
        "Too slow",
        "iris",
        replace(IRIS, learning_rate=0.0003),
        question="The loss falls at every step. Why is the line still wrong?",
        answer="Each step closes a share of the distance, and the rate sets that share. This one is so "
        "small that the steps run out first. Nothing is broken: raise the rate, or take more steps.",
    ),
    "zigzag": Example(
        "Zigzag",
        "iris",
        Settings(
            "Petal.Length",
            ("Sepal.Length", "Petal.Width"),
            0.52,
            100,
            scale_target=True,
            start=(0, -0.6, 0.4),
        ),
        question="Why does the path bounce from wall to wall?",
        answer="The gradient points across the valley far more than along it. Above half the stable limit, "
        "a step overshoots the floor and lands on the other wall. It lands lower each time, so it still "
        "arrives.",
    ),
    "blow-up": Example(
        "Blow-up",
        "iris",
        replace(IRIS, learning_rate=1.05, steps=20),
        question="Every step goes downhill. How can the loss go up?",
        answer="A step starts downhill, but this one is so long that it crosses the valley and ends higher "
        "on the far side. It is steeper there, so the next step is longer still. Any rate below the limit "
        "is safe.",
    ),
    "unscaled": Example(
        "Unscaled features",
        "penguins",
        Settings("body_mass_g", ("flipper_length_mm",), learning_rate=1e-5, steps=100_000, scaling="none"),
        units="original",
        question="One feature and 100,000 steps. Why is that not enough?",
        answer="Flippers are about 200 mm long, so a small change of slope moves the line a long way, and "
        "the rate must be tiny. At that rate the intercept hardly moves. Standardizing makes the valley "
        "round.",
    ),
    "flat-loss": Example(
        "Flat loss, wrong answer",
        "diamonds",
        replace(DIAMONDS, scaling="standard", loss="mse", learning_rate=0.1, steps=500),
        question="The loss has stopped falling. Has descent finished?",
        answer="No. What is left lies along the flattest direction, where coefficients can be far off at "
        "almost no cost in loss. Compare the coefficients, or show the loss above OLS on a log scale under "
        "Picture.",
    ),
    "collinear": Example(
        "Collinear columns",
        "iris",
        replace(PETALS, steps=100),
        question="The features are standardized. Why is the valley still so narrow?",
        answer="Petal length and width say almost the same thing, so weight can move from one to the other "
        "with little change in the fit. Descent first shares the weight evenly, then crawls. No scaling "
        "mends that: drop a column, take more steps, or use momentum.",
    ),
    "momentum": Example(
        "Momentum in a narrow valley",
        "iris",
        replace(PETALS, optimizer="momentum"),
        question="Plain descent does not finish at this rate. Why does momentum?",
        answer="Momentum adds up past gradients. Across the valley they alternate and cancel; along it "
        "they agree, and build up to ten times the speed. To see both, open Race and choose “All at my "
        "rate”.",
    ),
    "sgd-noise": Example(
        "The noise of SGD",
        "iris",
        replace(IRIS, learning_rate=0.03, steps=2000, batch_size=5),
        question="With five rows a step, why does the line never settle?",
        answer="Each batch has its own best line and pulls toward it, even when descent is already at OLS. "
        "The jitter grows with the rate, so more steps cannot remove it. A rate that decays can.",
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
