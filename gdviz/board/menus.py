"""Menus, for the settings that do not slide."""

from dataclasses import dataclass
from typing import Any

from gdviz import limits
from gdviz.core.optimizers import OPTIMIZERS
from gdviz.core.rounding import round_values
from gdviz.core.scaling import SCALINGS
from gdviz.descent import Descent
from gdviz.losses import LOSSES
from gdviz.text import counted, exact


@dataclass(frozen=True)
class Menu:
    name: str  # of the setting
    label: str
    value: Any
    options: list[tuple[Any, str]]  # each value with its label. That of the run is among them
    takes_several: bool = False  # its value is then a list


def menus_of(descent: Descent) -> dict[str, Menu]:
    settings, design = descent.settings, descent.design
    values = vars(settings) | descent.method.optimizer.parameters
    values["positive"] = design.classes.positive if design.classes else None
    sizes = [int(size) for size in round_values(1, design.rows - 1) if size % 1 == 0]
    losses = [loss for loss in LOSSES.values() if loss.predicts_classes == settings.predicts_classes]
    kinds: dict[str, tuple[str, dict[Any, str]]] = {
        "scaling": ("Scaling", SCALINGS),
        "scale_target": ("Scale the target", {True: "Yes", False: "No"}),
        "optimizer": ("Optimizer", {name: kind.label for name, kind in OPTIMIZERS.items()}),
        "loss": ("Loss", {loss.name: loss.in_a_menu for loss in losses}),
        "intercept": ("Intercept", {True: "Yes", False: "No"}),
        "degree": ("Degree", _numbers(*range(1, limits.MAX_DEGREE + 1))),
        "batch_size": ("Batch", {size: counted(size, "row") for size in sizes} | {None: "All rows"}),
        "holdout": ("Held out", {tenths / 10: f"{10 * tenths}%" for tenths in range(10)}),
        "seed": ("Seed", _numbers(*range(10))),
        "smoothing": ("Smoothing", _numbers(0.5, 0.9, 0.99, 0.999, 0.9999)),
        "epsilon": ("Epsilon", _numbers(1e-10, 1e-8, 1e-6, 1e-4, 0.01, 1)),
        "positive": ("Positive class", {level: level for level in design.chosen.target.levels}),
    }
    return {
        name: Menu(
            name, label, value, [*options.items(), *([] if value in options else [(value, str(value))])]
        )
        for name, (label, options) in kinds.items()
        if (value := values[name]) is not None or None in options
    }


def _numbers(*values: float) -> dict[Any, str]:
    return {value: exact(value) for value in values}
