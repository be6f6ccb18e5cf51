"""The constant in front of each loss. Courses write the squared error in four ways."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Convention:
    label: str
    divisor: int
    averaged: bool

    def weight(self, rows: int) -> float:
        """The loss is `weight * sum(residual ** 2)`."""
        return 1 / self.divisor / (rows if self.averaged else 1)

    def gradient_factor(self, rows: int) -> float:
        """The gradient is `gradient_factor * X' (X theta - y)`."""
        return 2 * self.weight(rows)

    def fraction(self, numerator: int, rows: str) -> tuple[int, list[str]]:
        """`numerator * weight` as it is written: the number above the line, and the factors below it."""
        below = [rows] if self.averaged else []
        if numerator % self.divisor:
            return numerator, [str(self.divisor), *below]
        return numerator // self.divisor, below


LOSSES = {
    "mse": Convention("MSE", 1, averaged=True),
    "half_mse": Convention("half MSE", 2, averaged=True),
    "sse": Convention("SSE", 1, averaged=False),
    "half_sse": Convention("half SSE", 2, averaged=False),
}
# The gradient of the mean cross-entropy is that of the half MSE, with probabilities as the predictions.
ALL_LOSSES = {**LOSSES, "logistic": Convention("log loss", 2, averaged=True)}
