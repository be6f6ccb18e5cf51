"""The four ways in which courses write the squared-error loss. They differ only by a factor."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Loss:
    label: str
    halved: bool
    averaged: bool

    def weight(self, rows: int) -> float:
        """The loss is `weight * sum(residual ** 2)`."""
        return (0.5 if self.halved else 1.0) / (rows if self.averaged else 1)

    def gradient_factor(self, rows: int) -> float:
        """The gradient is `gradient_factor * X' (X theta - y)`."""
        return 2 * self.weight(rows)


LOSSES = {
    "mse": Loss("MSE", halved=False, averaged=True),
    "half_mse": Loss("half MSE", halved=True, averaged=True),
    "sse": Loss("SSE", halved=False, averaged=False),
    "half_sse": Loss("half SSE", halved=True, averaged=False),
}
