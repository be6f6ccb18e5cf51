"""X and y, as scikit-learn takes them, turned into a table."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from gdviz.errors import InputError
from gdviz.text import counted, quoted

LABELLED = (pd.DataFrame, pd.Series)


def as_table(X: Any, y: Any) -> tuple[pd.DataFrame, Hashable, list[Hashable]]:
    """The table, its target and its features. Columns with no names are called x1, x2, … and y."""
    if np.isscalar(y):
        raise InputError(f"Name the features that predict {quoted(y)}, or give arrays: descend(X, y).")
    features, targets = _frame("X", X), _frame("y", y)
    if targets.shape[1] != 1:
        raise InputError(f"y must be one column, and it has {targets.shape[1]:,}.")
    if len(features) != len(targets):
        raise InputError(
            f"X has {counted(len(features), 'row')} and y has {len(targets):,}. "
            "X needs a row for each value of y, and a column for each feature."
        )
    if isinstance(X, LABELLED) and isinstance(y, LABELLED) and not X.index.equals(y.index):
        raise InputError(
            "X and y have different indexes. Align them, or pass y.to_numpy() to go by position."
        )
    if isinstance(features.columns, pd.RangeIndex):
        features = features.rename(columns=lambda position: f"x{position + 1}")
    target = targets.columns[0]
    if isinstance(targets.columns, pd.RangeIndex):
        target = "y"
        while target in features.columns:
            target += "_"
    named = targets.set_axis([target], axis=1).set_axis(features.index)
    return pd.concat([features, named], axis=1), target, list(features.columns)


def _frame(name: str, values: Any) -> pd.DataFrame:
    try:
        if isinstance(values, (*LABELLED, dict)):
            return pd.DataFrame(values)
        np.shape(values)  # refuses rows of different lengths, which pandas would fill with gaps
        return pd.DataFrame(
            np.asarray(values) if hasattr(values, "__array__") and not np.ma.isMA(values) else values
        )
    except (ValueError, TypeError) as error:
        raise InputError(f"{name} must be a list of values, or of rows that are equally long.") from error
