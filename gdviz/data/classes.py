"""A target as two classes: the positive one, and the rest."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gdviz.core.arrays import Flags
from gdviz.data.columns import is_numeric, numbers_of, split_levels
from gdviz.errors import InputError
from gdviz.text import exact, listed, quoted

TRUTHS = {"False": 0.0, "True": 1.0}
MOST_NAMED = 6


@dataclass(frozen=True, eq=False)
class Classes:
    positive: str
    negative: str  # the other class, or "not" and the positive one if there are more
    is_positive: Flags  # for each row


def split_classes(name: str, column: pd.Series, positive: str | None) -> Classes:
    """Of two classes, the later in sorted order is the positive one, unless `positive` names the other."""
    if (column == column.iloc[0]).all():
        raise InputError(
            f"{quoted(name)} has only one class, {quoted(column.iloc[0])}. Choose another target."
        )
    if is_numeric(column):
        codes, values = pd.factorize(numbers_of(column), sort=True)
        levels = tuple(TRUTHS) if column.dtype.kind == "b" else tuple(map(exact, values))
    else:
        codes, levels = split_levels(name, column)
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
    return Classes(levels[chosen], negative, codes == chosen)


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
