"""A run that the user did not ask for, made to compare or to advise. If it is refused, it is left out."""

from typing import Any

from gdviz.descent import Descent
from gdviz.errors import InputError


def side_trial(descent: Descent, **changes: Any) -> Descent | None:
    """As `vary`, or None if that is refused. Another model may have an answer that cannot be computed."""
    try:
        return descent.vary(**changes)
    except InputError:
        return None


def standardized(descent: Descent) -> Descent | None:
    """From zero and at the default rate, as a start and a rate belong to one scaling."""
    return side_trial(descent, scaling="standard", start=None, learning_rate=None)
