"""The target and features that a new table opens on."""

import re

import numpy as np
import pandas as pd

from gdviz.data.columns import is_numeric, numbers_of

ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|idx|key|code|zip|zipcode|postcode|phone|uuid|serial|unnamed: \d+)\)?$)"
    r"|(?i:^(#|no|nr|n°|\(?index\)?|row|rownames?|obs|number)\.?$"
    r"|^id[\W_]|\w[ _.](no|nr|number)\.?$)|[a-z]I[dD]$"
)
TARGET_NAME = re.compile(
    r"(?i)(^|[\W_]|sale)(target|outcome|response|price|sales|profit|salary|charges|quality|mpg)($|[\W_])"
)
SAMPLE_ROWS = 20_000
MOST_FEATURES = 3


def suggest_columns(table: pd.DataFrame) -> tuple[str, tuple[str, ...]] | None:
    """A numeric target, and the few features that go with it best and least with each other."""
    sample = table.sample(SAMPLE_ROWS, random_state=0).sort_index() if len(table) > SAMPLE_ROWS else table
    varying = [str(name) for name, column in sample.items() if column.nunique() > 1]
    likely = [name for name in varying if not ID_NAME.search(name) and sample[name].notna().mean() >= 0.5]
    return _choose_among(likely, sample, table) or _choose_among(varying, sample, table)


def _choose_among(
    usable: list[str], sample: pd.DataFrame, table: pd.DataFrame
) -> tuple[str, tuple[str, ...]] | None:
    numeric = [name for name in usable if is_numeric(sample[name])]
    if not numeric:
        return None
    numbers = pd.DataFrame({name: numbers_of(sample[name]) for name in numeric})
    numbers = numbers.where(numbers.abs() < 1e30)
    counters = [name for name in numeric if _counts_rows(table[name])]

    def fitness_as_target(name: str) -> tuple[int, ...]:
        variety = min(numbers[name].nunique(), 11, len(numbers) // 2)
        is_named_so = 2 if TARGET_NAME.search(name) else name in ("y", "Y")
        return name not in counters, is_named_so, variety, numeric.index(name)

    target = max(numeric, key=fitness_as_target)
    measures = [name for name in numeric if name != target and name not in counters]
    dates = [name for name in usable if sample[name].dtype.kind == "M"]
    categories = [name for name in usable if name not in numeric and _has_few_levels(sample[name])]
    # A column that counts 1, 2, 3 may be the x of a small exercise, so it is the last resort.
    others = dates + categories + [name for name in counters if name != target]
    features = _best_features(numbers, target, measures) or others[:1]
    return (target, tuple(features)) if features else None


def _counts_rows(column: pd.Series) -> bool:
    """Whole numbers that go up by one, apart from a few deleted rows, in this or any order."""
    if column.dtype.kind not in "iu" or len(column) < 5:
        return False
    return bool(column.max() - column.min() < 1.1 * len(column) and column.is_unique)


def _has_few_levels(column: pd.Series) -> bool:
    return column.nunique() <= min(30, column.count() - 1)


def _best_features(numbers: pd.DataFrame, target: str, candidates: list[str]) -> list[str]:
    def correlation(one: str, other: str) -> float:
        return abs(numbers[one].corr(numbers[other], min_periods=2))

    with np.errstate(all="ignore"):
        strengths = pd.Series({name: correlation(name, target) for name in candidates}, dtype=float).dropna()
        strengths *= numbers[strengths.index].notna().mean()
        chosen: list[str] = []
        for name in strengths.sort_values(ascending=False, kind="stable").index[:20]:
            is_new = all(correlation(name, other) < 0.7 for other in chosen)
            has_rows = numbers[name].notna().mean() > 0.95 and len(numbers) >= 5 * (len(chosen) + 1)
            if not chosen or (is_new and has_rows and strengths[name] > 0.2):
                chosen.append(name)
    return chosen[:MOST_FEATURES]
