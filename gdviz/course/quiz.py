"""A question that gdviz can mark: its answer is one of some choices, or a number."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass

from gdviz.errors import InputError
from gdviz.text import quoted


@dataclass(frozen=True)
class Quiz:
    lowest: float  # of the responses that are right. Choices are counted from 1
    highest: float
    choices: tuple[str, ...] = ()  # in HTML

    def is_right(self, response: float | None) -> bool:
        return response is not None and self.lowest <= response <= self.highest


def number_in(typed: str) -> float:
    """A comma is a decimal comma, unless it could also group thousands."""
    if re.fullmatch(r"\s*[-−+]?[1-9]\d{0,2},\d{3}\s*", typed):
        raise InputError(f"{quoted(typed)} can be read in two ways. Type it with a point, or with no comma.")
    with suppress(ValueError):
        if math.isfinite(number := float(typed.replace("−", "-").replace(",", "."))):
            return number
    raise InputError(f"{quoted(typed)} is not a number. Type one such as 2000 or 0.25.")
