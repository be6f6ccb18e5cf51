"""The design of a regression: the chosen columns of a table, as numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gdviz import limits
from gdviz.cache import cached_method
from gdviz.core.arrays import Flags, Floats, Ints
from gdviz.core.observations import Observations
from gdviz.core.ols import Ols, solve_ols
from gdviz.core.scaling import choose_units
from gdviz.data.columns import is_numeric, numbers_of, select_column, split_levels
from gdviz.data.dates import in_years
from gdviz.data.strays import refuse_strays
from gdviz.errors import InputError
from gdviz.text import count, counted, quoted


@dataclass(frozen=True)
class Feature:
    """A chosen column. Numbers and dates enter the model as powers, and text as indicators of its levels."""

    name: str
    values: Floats | Ints  # dates in years; for text, each row's position in `levels`
    levels: tuple[str, ...] = ()  # the first is the baseline
    degree: int = 1

    @property
    def terms(self) -> list[str]:
        if self.levels:
            return [f"{self.name}[{level}]" for level in self.levels[1:]]
        return [self.name, *(f"{self.name}^{power}" for power in range(2, self.degree + 1))]

    @np.errstate(over="ignore")
    def expand(self, values: Floats | Ints) -> list[Floats]:
        """One column for each term, at these values of the feature."""
        if self.levels:
            return [(values == level).astype(float) for level in range(1, len(self.levels))]
        numbers = np.asarray(values, dtype=float)
        return [numbers, *(numbers**power for power in range(2, self.degree + 1))]


class Design:
    """The target and the terms, over the rows that have a value in every chosen column."""

    def __init__(self, table: pd.DataFrame, target: str, features: Sequence[str], degree: int) -> None:
        if len(table) > limits.MAX_ROWS:
            raise InputError(f"The table has {len(table):,} rows, and the limit is {count(limits.MAX_ROWS)}.")
        _check_size(len(table), len(features), "Choose fewer features.")
        chosen = {name: select_column(table, name) for name in [*features, target]}
        for name, column in chosen.items():
            refuse_strays(name, column)
        if not is_numeric(chosen[target]):
            raise InputError(f"The target {quoted(target)} is not numeric. Choose a column of numbers.")

        self.target = target
        self.gaps = {name: gaps for name, column in chosen.items() if (gaps := _gaps(column)) is not None}
        self.used: Flags = ~np.any([np.zeros(len(table), bool), *self.gaps.values()], axis=0)
        self.rows = int(self.used.sum())
        self._check_rows_are_left()
        # Holding the pandas columns makes pandas copy before anyone writes to the numbers in them.
        self.chosen = {name: column[self.used] if self.gaps else column for name, column in chosen.items()}

        self.features = [_feature(name, self.chosen[name], degree) for name in features]
        self._check_term_count()
        self.terms = [term for feature in self.features for term in feature.terms]
        self.columns = [column for feature in self.features for column in feature.expand(feature.values)]
        self.y = numbers_of(self.chosen[target])
        self._check_magnitudes()
        self.observations = Observations(self.columns, self.y)
        self.summary = self.observations.summary

    def term_names(self, intercept: bool) -> list[str]:
        name = "(intercept)" if "intercept" in self.terms else "intercept"
        return [name, *self.terms] if intercept else self.terms

    def term_slice(self, feature: Feature) -> slice:
        """Where a feature's terms stand among `terms` and `columns`."""
        position = [other.name for other in self.features].index(feature.name)
        first = sum(len(other.terms) for other in self.features[:position])
        return slice(first, first + len(feature.terms))

    @cached_method(16)
    def ols(self, scaling: str, scale_target: bool, intercept: bool) -> Ols:
        self._check_can_be_fitted(intercept)
        return solve_ols(self.summary, choose_units(self.summary, scaling, scale_target, intercept))

    def _check_rows_are_left(self) -> None:
        if self.rows >= 2:
            return
        message = f"A fit needs at least two complete rows, and there {'is 1' if self.rows else 'are none'}."
        if self.gaps:
            worst = max(self.gaps, key=lambda name: self.gaps[name].sum())
            missing = counted(self.gaps[worst].sum(), "row")
            message += f" {quoted(worst)} is missing in {missing}: choose another column."
        raise InputError(message)

    def _check_term_count(self) -> None:
        sizes = [len(feature.levels) - 1 if feature.levels else feature.degree for feature in self.features]
        widest = self.features[int(np.argmax(sizes))]
        advice = "Choose fewer features or a lower degree."
        if len(widest.levels) > 2:
            advice = f"{quoted(widest.name)} has {len(widest.levels):,} categories: leave it out."
        _check_size(self.rows, sum(sizes), advice)

    def _check_magnitudes(self) -> None:
        for name, column in zip([*self.terms, self.target], [*self.columns, self.y], strict=True):
            with np.errstate(over="ignore"):
                too_large = column @ column > limits.LARGEST_VALUE**2 * self.rows
            if too_large:
                raise InputError(
                    f"{quoted(name)} has values beyond {limits.LARGEST_VALUE:g}, too large to square. "
                    "Measure it in larger units, or lower the degree."
                )

    def _check_can_be_fitted(self, intercept: bool) -> None:
        summary = self.summary
        for position, name in enumerate([*self.terms, self.target]):
            low, spread = summary.lows[position], summary.highs[position] - summary.lows[position]
            is_target = position == len(self.terms)
            stands_in_for_intercept = not intercept and not is_target and abs(low) > limits.SMALLEST_SPREAD
            if spread == 0 and not stands_in_for_intercept:
                advice = "Choose another target." if is_target else "Remove it from the features."
                raise InputError(f"{quoted(name)} is constant: it is {low:g} in every row used. {advice}")
            if 0 < spread < limits.SMALLEST_SPREAD:
                raise InputError(
                    f"{quoted(name)} varies by less than {limits.SMALLEST_SPREAD:g}, too little to square. "
                    "Measure it in smaller units, or lower the degree."
                )


def _gaps(column: pd.Series) -> Flags | None:
    """The rows in which a column is missing or infinite, or None if there are none."""
    gaps = ~np.isfinite(numbers_of(column)) if is_numeric(column) else column.isna().to_numpy()
    return gaps if gaps.any() else None


def _feature(name: str, column: pd.Series, degree: int) -> Feature:
    if is_numeric(column):
        return Feature(name, numbers_of(column), degree=degree)
    if (years := in_years(column)) is not None:
        return Feature(name, years, degree=degree)
    return Feature(name, *split_levels(name, column))


def _check_size(rows: int, terms: int, advice: str) -> None:
    if terms > limits.MAX_TERMS:
        raise InputError(
            f"The model would have {terms:,} terms, and the limit is {limits.MAX_TERMS}. {advice}"
        )
    if rows * terms > limits.MAX_CELLS:
        raise InputError(
            f"{rows:,} rows × {terms} terms is past the limit of {count(limits.MAX_CELLS)} numbers. {advice}"
        )
