"""The design of a regression: the chosen columns as terms, over the rows that are fitted."""

from dataclasses import dataclass, replace

import numpy as np

from gdviz import limits
from gdviz.cache import WhileInUse, cached_method
from gdviz.core.arrays import Flags, Floats, Ints
from gdviz.core.holdout import pick_held_out
from gdviz.core.observations import Observations
from gdviz.core.ols import Ols, solve_ols
from gdviz.core.scaling import choose_units
from gdviz.core.summary import Summary
from gdviz.data.chosen import HOLD_OUT_OTHERS, Chosen, Feature
from gdviz.data.classes import split_classes
from gdviz.errors import InputError
from gdviz.text import count, counted, quoted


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

    def __init__(
        self, chosen: Chosen, shape: Shape, relatives: "WhileInUse[Shape, Design] | None" = None
    ) -> None:
        self.chosen, self.shape, self.target = chosen, shape, chosen.target.name
        if chosen.target.levels and not shape.is_classes:
            raise not_numeric(self.target)
        self.classes = split_classes(chosen.target, shape.positive) if shape.is_classes else None
        self.complete_y = np.asarray(
            self.classes.is_positive if self.classes else chosen.target.values, float
        )
        self.features = [replace(feature, degree=shape.degree) for feature in chosen.features]
        self.is_held, self.y = _held_out(chosen.rows, shape), self.complete_y
        self.held_features: list[Feature] = []
        self.unseen_rows = 0  # held out, with a level that no other row has
        if shape.holdout:
            self._hold_out()
        self.rows = len(self.y)
        self._check_term_count()

        self.terms = [term for feature in self.features for term in feature.terms]
        self.columns, held = _columns(self.features), None
        if shape.holdout:
            held = Observations(self.terms, _columns(self.held_features), self.complete_y[self.is_held])
        self.observations = Observations(self.terms, self.columns, self.y, held)
        for rows in filter(None, [self.observations, held]):
            self._check_magnitudes(rows)
        self._relatives = WhileInUse() if relatives is None else relatives  # the same columns in other shapes
        self._relatives[shape] = self

    def reshaped(self, shape: Shape) -> "Design":
        """The same columns of the same table."""
        if shape == self.shape:
            return self
        return self._relatives.get(shape) or Design(self.chosen, shape, self._relatives)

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
    def holdout_rows(self) -> Ints:
        """Their positions in the table."""
        return np.flatnonzero(self.chosen.used)[self.is_held]

    def term_slice(self, feature: Feature) -> slice:
        """Where a feature's terms stand among `terms` and `columns`."""
        position = [other.name for other in self.features].index(feature.name)
        first = sum(len(other.terms) for other in self.features[:position])
        return slice(first, first + len(feature.terms))

    @cached_method(16)
    def ols(self, scaling: str, scale_target: bool, intercept: bool) -> Ols:
        self._check_can_be_fitted(intercept)
        return solve_ols(self.summary, choose_units(self.summary, scaling, scale_target, intercept))

    def _check_term_count(self) -> None:
        sizes = [len(feature.levels) - 1 if feature.levels else feature.degree for feature in self.features]
        widest = self.features[int(np.argmax(sizes))]
        advice = "Choose fewer features or a lower degree."
        if len(widest.levels) > 2:
            advice = f"{quoted(widest.name)} has {len(widest.levels):,} categories: leave it out."
        check_size(self.chosen.rows, sum(sizes), advice)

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


def not_numeric(target: str) -> InputError:
    return InputError(
        f"The target {quoted(target)} is not numeric. Choose a column of numbers, or the "
        "logistic loss to predict a class."
    )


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


def _columns(features: list[Feature]) -> list[Floats]:
    return [column for feature in features for column in feature.expand(feature.values)]


def check_size(rows: int, terms: int, advice: str) -> None:
    if terms > limits.MAX_TERMS:
        raise InputError(
            f"The model would have {terms:,} terms, and the limit is {limits.MAX_TERMS}. {advice}"
        )
    if rows * terms > limits.MAX_CELLS:
        raise InputError(
            f"{rows:,} rows × {terms} terms is past the limit of {count(limits.MAX_CELLS)} numbers. {advice}"
        )
