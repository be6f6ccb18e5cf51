"""A target with only two values, which a line suits badly."""

from gdviz.cache import cached_method
from gdviz.data.design import Design


@cached_method(1)
def is_line_through_classes(design: Design) -> bool:
    """Two rows have two values, whatever they measure."""
    y, low, high = design.complete_y, design.summary.lows[-1], design.summary.highs[-1]
    return not design.classes and len(y) > 2 and bool(((y == low) | (y == high)).all())


def two_values(design: Design) -> str:
    if not is_line_through_classes(design):
        return ""
    return "The target has only two values, and a line can predict beyond them. Logistic regression cannot."
