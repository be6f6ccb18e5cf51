"""What a check has found."""

from dataclasses import dataclass

from gdviz.core.arrays import Floats
from gdviz.descent import Descent

LOG_NEXT = "Log all the digits of the coefficients after each of 20 plain steps on all rows, and check that."


@dataclass(frozen=True, eq=False)
class Finding:
    verdict: str
    message: str
    descent: Descent  # a correct run, as like the user's as is known
    causes: tuple[str, ...] = ()
    wrong_terms: tuple[int, ...] = ()
    first_wrong_step: int | None = None
    learning_rate: float | None = None
    thetas: Floats | None = None  # the user's path, in the order and units of `descent`
    stride: int = 1  # steps from one of those to the next
    is_same_run: bool = False  # so the diagnosis of `descent` is that of the user's loop
