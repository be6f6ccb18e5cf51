"""Which columns can be predicted as classes, and the loss that a new target calls for."""

from dataclasses import replace

import numpy as np

from gdviz.cache import cached_method
from gdviz.data.columns import is_numeric, numbers_of, split_levels
from gdviz.losses import LOGISTIC, MSE
from gdviz.settings import Settings
from gdviz.text import exact, quoted
from gdviz.ui.state.sources import Source

MOST_CLASSES = 12
FIRST_ROWS = 200  # these rule out most columns, and quickly


@cached_method(64)
def classes_of(source: Source, name: str) -> tuple[str, ...]:
    """In sorted order. Empty, if the column has one value or many."""
    column = source.table[name]
    if column.dtype.kind == "M" or name in source.strays or column.head(FIRST_ROWS).nunique() > MOST_CLASSES:
        return ()
    values = column.dropna().drop_duplicates()
    if is_numeric(column):
        values = values[np.isfinite(numbers_of(values))]
    if not 2 <= len(values) <= MOST_CLASSES:
        return ()
    if column.dtype.kind == "b":
        return "False", "True"
    return (
        tuple(map(exact, sorted(numbers_of(values)))) if is_numeric(column) else split_levels(name, values)[1]
    )


@cached_method(1)
def possible_targets(source: Source) -> list[str]:
    numeric = set(source.numeric_columns)
    return [name for name in source.columns if name in numeric or classes_of(source, name)]


def suited_to_target(settings: Settings, source: Source) -> tuple[Settings, list[str]]:
    """With a loss and a positive class that its target can have, and a notice for each that changed."""
    classes, target, notices = classes_of(source, settings.target), quoted(settings.target), []
    if settings.predicts_classes and not classes:
        notice = f"{target} does not have 2 to {MOST_CLASSES} classes, so the loss is now MSE."
        return replace(settings, loss=MSE.name, positive=None), [notice]
    if not settings.predicts_classes and classes and settings.target not in source.numeric_columns:
        settings = replace(settings, loss=LOGISTIC.name)
        notices.append(f"{target} holds classes, so this is now logistic regression.")
    if settings.predicts_classes and settings.positive not in classes:
        positive = classes[0] if len(classes) > 2 else None
        if positive != settings.positive:
            notices.append(
                f"The positive class is {quoted(positive or classes[1])}. Choose another under Model."
            )
        settings = replace(settings, positive=positive)
    return settings, notices
