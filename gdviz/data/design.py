"""The design of a regression: the chosen columns of a table, as numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from gdviz import limits
from gdviz.cache import WhileInUse, cached_method
from gdviz.core.arrays import Flags, Floats, Ints
from gdviz.core.holdout import pick_held_out
from gdviz.core.observations import Observations
from gdviz.core.ols import Ols, solve_ols
from gdviz.core.scaling import choose_units
from gdviz.core.summary import Summary
from gdviz.data.classes import split_classes
from gdviz.data.columns import is_numeric, numbers_of, select_column, split_levels
from gdviz.data.dates import in_years
from gdviz.data.strays import refuse_strays
from gdviz.errors import InputError
from gdviz.text import count, counted, quoted

HOLD_OUT_OTHERS = "Hold out fewer rows, or change the seed."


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

    def split(self, kept: Ints, held: Ints) -> tuple["Feature", "Feature", Flags]:
        """Over the kept rows, over the held-out ones, and which of those have a level that no kept row has.

        Such a level gets no term, so it counts as the baseline.
        """
        values, levels, is_unseen = self.values, self.levels, np.zeros(len(held), bool)
        if levels:
            is_seen = np.isin(np.arange(len(levels)), values[kept])
            levels = tuple(level for level, seen in zip(levels, is_seen, strict=True) if seen)
            if len(levels) == 1:
                raise InputError(
                    f"{quoted(self.name)} is {quoted(levels[0])} in every row not held out. {HOLD_OUT_OTHERS}"
                )
            codes = values.astype(np.int64)
            values, is_unseen = np.where(is_seen, is_seen.cumsum() - 1, 0)[codes], ~is_seen[codes[held]]
        one, other = (replace(self, values=values[rows], levels=levels) for rows in (kept, held))
        return one, other, is_unseen


@dataclass(frozen=True)
class Shape:
    """What a design makes of its columns."""

    degree: int
    is_classes: bool = False  # the target is 1 for the positive class, and 0 for the rest
    positive: str | None = None
    holdout: float = 0.0
    seed: int = 0


class Design:
    """The target and the terms, over the rows that are complete in the chosen columns and not held out."""

    def __init__(self, table: pd.DataFrame, target: str, features: Sequence[str], shape: Shape) -> None:
        if len(table) > limits.MAX_ROWS:
            raise InputError(f"The table has {len(table):,} rows, and the limit is {count(limits.MAX_ROWS)}.")
        _check_size(len(table), len(features), "Choose fewer features.")
        chosen = {name: select_column(table, name) for name in [*features, target]}
        for name, column in chosen.items():
            refuse_strays(name, column)

        # These describe all complete rows, held out or not.
        self.target = target
        self.gaps = {name: gaps for name, column in chosen.items() if (gaps := _gaps(column)) is not None}
        self.used: Flags = ~np.any([np.zeros(len(table), bool), *self.gaps.values()], axis=0)
        self.complete_rows = int(self.used.sum())
        self._check_rows_are_left()
        self.chosen = {
            name: column[self.used] if self.gaps else _own(column) for name, column in chosen.items()
        }
        self.complete_features = [_feature(name, self.chosen[name]) for name in features]
        self._relatives: WhileInUse[Shape, Design] = WhileInUse()  # the same columns in other shapes
        self._take(shape)

    def reshaped(self, shape: Shape) -> "Design":
        """The same columns of the same table."""
        design = self if shape == self.shape else self._relatives.get(shape) or self._reshaped(shape)
        if not shape.is_classes and not is_numeric(self.chosen[self.target]):
            raise InputError(
                f"The target {quoted(self.target)} is not numeric. Choose a column of numbers, or the "
                "logistic loss to predict a class."
            )
        return design

    def _reshaped(self, shape: Shape) -> "Design":
        other = Design.__new__(Design)
        shared = ("target", "gaps", "used", "complete_rows", "chosen", "complete_features", "_relatives")
        vars(other).update({name: getattr(self, name) for name in shared})
        other._take(shape)
        return other

    def _take(self, shape: Shape) -> None:
        self.shape, target = shape, self.chosen[self.target]
        self.classes = split_classes(self.target, target, shape.positive) if shape.is_classes else None
        if self.classes:
            self.complete_y = self.classes.is_positive.astype(float)
        else:  # text has no use until it is reshaped into classes
            self.complete_y = numbers_of(target) if is_numeric(target) else np.zeros(len(target))
        self.features = [replace(feature, degree=shape.degree) for feature in self.complete_features]
        self.is_held, self.y = _held_out(self.complete_rows, shape), self.complete_y
        self.held_features: list[Feature] = []
        self.unseen_rows = 0  # held out, with a level that no other row has
        if shape.holdout:
            self._hold_out()
        self.rows = len(self.y)
        self._check_term_count()

        self.terms = [term for feature in self.features for term in feature.terms]
        self.columns, held_columns = _columns(self.features), _columns(self.held_features)
        held = Observations(held_columns, self.complete_y[self.is_held]) if shape.holdout else None
        self.observations = Observations(self.columns, self.y, held)
        for rows in filter(None, [self.observations, held]):
            self._check_magnitudes(rows)
        self._relatives[shape] = self

    def _hold_out(self) -> None:
        kept, held = np.flatnonzero(~self.is_held), np.flatnonzero(self.is_held)
        parts = [feature.split(kept, held) for feature in self.features]
        self.features, self.held_features = [part[0] for part in parts], [part[1] for part in parts]
        self.unseen_rows = int(np.any([part[2] for part in parts], axis=0).sum())
        self.y = self.complete_y[kept]
        if self.classes and self.y.min() == self.y.max():
            raise InputError(f"The rows that are not held out have only one class. {HOLD_OUT_OTHERS}")

    @property
    def column_names(self) -> tuple[str, tuple[str, ...]]:
        """The target's, and the features'."""
        return self.target, tuple(feature.name for feature in self.features)

    @property
    def summary(self) -> Summary:
        return self.observations.summary

    @property
    def complete_target(self) -> Feature:
        """As the table has it: numbers, or the names of the classes."""
        column = self.chosen[self.target]
        if is_numeric(column):
            return Feature(self.target, numbers_of(column))
        return Feature(self.target, *split_levels(self.target, column))

    @property
    def holdout_rows(self) -> Ints:
        """Their positions in the table."""
        return np.flatnonzero(self.used)[self.is_held]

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
        if self.complete_rows >= 2:
            return
        found = "is 1" if self.complete_rows else "are none"
        message = f"A fit needs at least two complete rows, and there {found}."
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
        _check_size(self.complete_rows, sum(sizes), advice)

    def _check_magnitudes(self, rows: Observations) -> None:
        for name, column in zip([*self.terms, self.target], [*rows.columns, rows.y], strict=True):
            with np.errstate(over="ignore"):
                too_large = column @ column > limits.LARGEST_VALUE**2 * len(column)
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
                if self.shape.holdout:
                    advice += f" If it varies in the held-out rows: {HOLD_OUT_OTHERS.lower()}"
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


def _held_out(rows: int, shape: Shape) -> Flags:
    if not shape.holdout:
        return np.zeros(rows, bool)
    held = round(shape.holdout * rows)
    if not 1 <= held <= rows - 2:
        raise InputError(
            f"Holding out {shape.holdout:g} of {counted(rows, 'row')} takes {held:,} of them. "
            "At least one must be held out, and two left to fit."
        )
    return pick_held_out(rows, held, shape.seed)


def _own(column: pd.Series) -> pd.Series:
    """Safe from edits of the table. Unlike `copy`, this lets pandas 3 put off copying until there is one."""
    return column.astype(column.dtype)


def _columns(features: list[Feature]) -> list[Floats]:
    return [column for feature in features for column in feature.expand(feature.values)]


def _feature(name: str, column: pd.Series) -> Feature:
    if is_numeric(column):
        return Feature(name, numbers_of(column))
    if (years := in_years(column)) is not None:
        return Feature(name, years)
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
