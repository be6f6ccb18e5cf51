"""The chosen columns of a table, as plain arrays. `gdviz/adapter.py` takes them out of a DataFrame."""

from dataclasses import dataclass, field, replace

import numpy as np

from gdviz.core.arrays import Flags, Floats, Ints
from gdviz.errors import InputError
from gdviz.text import counted, quoted

HOLD_OUT_OTHERS = "Hold out fewer rows, or change the seed."


@dataclass(frozen=True)
class Feature:
    """A chosen column. Numbers and dates enter the model as powers, and text as indicators of its levels."""

    name: str
    values: Floats | Ints  # dates in years; for text, each row's position in `levels`
    levels: tuple[str, ...] = ()  # the first is the baseline
    degree: int = 1
    is_true_or_false: bool = False  # the table has its 1 and 0 as True and False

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


@dataclass(frozen=True, eq=False)
class Chosen:
    """Over the rows that are complete in all of them."""

    features: list[Feature]
    target: Feature
    used: Flags  # for each row of the table, whether it is complete
    with_gaps: tuple[str, ...] = ()  # the columns that made others incomplete
    lenders: list[object] = field(default_factory=list)  # whatever must live on, for the arrays not to change

    @property
    def columns(self) -> list[Feature]:
        return [*self.features, self.target]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def rows(self) -> int:
        return len(self.target.values)


@dataclass(frozen=True)
class Column:
    """One of a table, before a model is chosen. It has values only for the rows that are not `gaps`."""

    as_target: Feature
    as_feature: Feature  # the same, unless it holds dates
    gaps: Flags
    classes: tuple[str, ...]


def complete_rows(count: int, gaps: dict[str, Flags]) -> Flags:
    """Those that have no gap in any of these columns."""
    used: Flags = ~np.any([np.zeros(count, bool), *gaps.values()], axis=0)
    if (rows := used.sum()) >= 2:
        return used
    message = f"A fit needs at least two complete rows, and there {'is 1' if rows else 'are none'}."
    if gaps:
        worst = max(gaps, key=lambda name: gaps[name].sum())
        message += (
            f" {quoted(worst)} is missing in {counted(gaps[worst].sum(), 'row')}: choose another column."
        )
    raise InputError(message)


def varying(feature: Feature) -> Feature:
    if len(feature.levels) == 1:
        raise InputError(
            f"{quoted(feature.name)} is constant: it is {quoted(feature.levels[0])} in every row used. "
            "Remove it from the features."
        )
    return feature
