"""A loop's steps beside the true gradients, and how far rounding may have moved them."""

from dataclasses import dataclass, replace

import numpy as np

from gdviz.cache import cached_method, cached_property
from gdviz.core.arrays import Floats
from gdviz.explain.check.mistakes import Rows

FLOAT32, FLOAT64 = 2e-7, 1e-11  # what one step's arithmetic may lose, as a share of a number


@dataclass(frozen=True, eq=False)
class Log:
    rows: Rows  # may be stand-ins
    table: Rows  # the rows themselves, for batches
    layout: Floats  # takes the user's order of the coefficients to ours, with the intercept first
    round_off: float
    thetas: Floats  # before each step
    moves: Floats
    noise: Floats  # of the moves

    @cached_property
    def gradients(self) -> Floats:
        return self.rows.gradient(self.thetas)

    @cached_method(8)
    def first(self, count: int) -> "Log":
        return replace(self, thetas=self.thetas[:count], moves=self.moves[:count], noise=self.noise[:count])

    @cached_property
    def shaken(self) -> list["Log"]:
        """Logs that could have been printed alike. What a theory makes of them shows its precision."""
        lengths = np.linalg.norm(self.rows.X, axis=0)
        summed = np.linalg.norm(self.rows.y) + abs(self.thetas) @ lengths  # the size of what was added up
        blurs = np.array([self.noise / 2 + self.round_off * np.outer(summed, 1 / lengths), self.noise / 2])
        draws = np.random.default_rng(0).normal(size=(6, *blurs.shape)) * blurs
        return [replace(self, thetas=self.thetas + a, moves=self.moves + b) for a, b in draws]


def rounding(values: Floats) -> tuple[Floats, float]:
    """How far printing may have moved each value of a table, and the round-off of its arithmetic."""
    if (values.astype(np.float32) == values)[1:].all():
        values = values.astype(np.float32).astype(str).astype(float)
    leading, digits = np.floor(np.log10(abs(values).clip(min=1e-290))), np.full(values.shape, 16)
    for count in range(15, 0, -1):
        whole = values / 10 ** (leading - count + 1)
        digits[abs(whole - whole.round()) <= 1e-15 * abs(whole)] = count
    # Trailing zeros are not seen, so a column is as fine as its finest value: in decimals, or in digits.
    last, varies = np.where(values == 0, np.inf, leading - digits + 1), np.ptp(values, axis=0) > 0
    decimals = np.where(varies, last.min(axis=0), last.min())
    unit = 10 ** np.maximum(decimals, leading - np.where(varies, digits.max(axis=0), digits.max()) + 1)
    if digits.max() > 9:
        return unit / 2, FLOAT64
    return np.where(
        (digits == 5) & (leading >= 3), 10**last, unit
    ) / 2, FLOAT32  # PyTorch turns to 1.2345e+03
