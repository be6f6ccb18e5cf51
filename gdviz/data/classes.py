"""A target as two classes: the positive one, and the rest."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Flags
from gdviz.data.chosen import Feature
from gdviz.errors import InputError
from gdviz.text import exact, listed, quoted

TRUTHS = {"False": 0.0, "True": 1.0}
MOST_NAMED = 6


@dataclass(frozen=True, eq=False)
class Classes:
    positive: str
    negative: str  # the other class, or "not" and the positive one if there are more
    is_positive: Flags  # for each row


def split_classes(target: Feature, positive: str | None) -> Classes:
    """Of two classes, the later in sorted order is the positive one, unless `positive` names the other."""
    name, values = target.name, np.unique(target.values)
    levels = target.levels or tuple(
        str(bool(value)) if target.is_true_or_false else exact(value) for value in values
    )
    if len(levels) == 1:
        raise InputError(f"{quoted(name)} has only one class, {quoted(levels[0])}. Choose another target.")
    names = listed([*map(quoted, levels[:MOST_NAMED]), *levels[MOST_NAMED:]], MOST_NAMED)
    if positive is None and len(levels) > 2:
        raise InputError(
            f"The logistic loss needs two classes, and {quoted(name)} has {len(levels):,} values: {names}. "
            "Name the positive class, and the rest will count as the other. Or choose another loss or target."
        )
    chosen = 1 if positive is None else _position(positive, levels)
    if chosen is None:
        raise InputError(
            f"The positive class {quoted(positive)} is not in {quoted(name)}, which has {names}."
        )
    negative = levels[1 - chosen] if len(levels) == 2 else f"not {levels[chosen]}"
    return Classes(levels[chosen], negative, target.values == values[chosen])


def _position(positive: str, levels: tuple[str, ...]) -> int | None:
    """By its spelling, or else by its value, as 1, 1.0 and True are the same class."""
    if positive in levels:
        return levels.index(positive)
    wanted = _value(positive)
    return next((position for position, level in enumerate(levels) if _value(level) == wanted), None)


def _value(text: str) -> float:
    try:
        return float(TRUTHS.get(text, text))
    except ValueError:
        return np.nan
