"""The sliders of a run, and where they stop: in the app, a notebook or a static page."""

from dataclasses import dataclass
from typing import Any

from gdviz.core.rounding import round_values
from gdviz.descent import Descent
from gdviz.explain.penalty_path import Kind, penalty_range
from gdviz.text import number_below

LABELS = {  # of the settings that can slide. Any other would make a new design, or is no number
    "learning_rate": "Learning rate",
    "steps": "Steps",
    "momentum": "Momentum",
    "decay": "Decay of the rate",
    "l2": "Ridge penalty",
    "l1": "Lasso penalty",
}
SLACK = 1 + 1e-9  # so that round-off in a limit such as 1 does not decide whether there is a stop
MOMENTA = [percent / 100 for percent in (*range(0, 80, 2), *range(80, 100))]


@dataclass(frozen=True)
class Slider:
    name: str  # of the setting
    label: str
    value: float
    stops: list[float]  # rising, with the value among them
    note: str = ""


def sliders_of(descent: Descent) -> dict[str, Slider]:
    """One for each setting that can slide in this run."""
    scales = {
        "learning_rate": rate_stops(descent),
        "steps": step_stops(descent.max_steps),
        "momentum": MOMENTA,
        "decay": [0, *round_values(1e-5, 1)],
        "l2": penalty_stops(descent, "l2"),
        "l1": penalty_stops(descent, "l1"),
    }
    notes = {"learning_rate": limit_note(descent)}
    values: dict[str, Any] = vars(descent.settings) | {"momentum": None} | descent.method.optimizer.parameters
    return {
        name: Slider(name, LABELS[name], values[name], sorted({*stops, values[name]}), notes.get(name, ""))
        for name, stops in scales.items()
        if values[name] is not None
    }


def rate_stops(descent: Descent) -> list[float]:
    """From a crawl to past the limit, or past where one may be expected."""
    limit = descent.max_rate or max(25 * descent.good_rate, descent.safe_rate or 0)
    return round_values(limit / 1e5 / SLACK, limit * 4 * SLACK)


def step_stops(most: int) -> list[float]:
    return [int(count) for count in round_values(1, most) if count % 1 == 0]


def penalty_stops(descent: Descent, kind: Kind) -> list[float]:
    return [0.0, *round_values(*penalty_range(descent.objective, kind))]


def limit_note(descent: Descent) -> str:
    if descent.max_rate:
        return f"Stable below {number_below(descent.max_rate)}"
    return f"Safe below {number_below(descent.safe_rate)}" if descent.safe_rate else "No fixed limit"
