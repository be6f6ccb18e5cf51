"""What a step costs. Every limit on work, and every estimate of a duration, starts from this."""

from dataclasses import dataclass

from gdviz.core.loss import Loss

# Rough, and fixed so that every machine makes the same choices.
SECONDS_A_STEP = 1e-5  # in Python, however few the rows
SECONDS_A_PRODUCT = 1e-9


@dataclass(frozen=True)
class Cost:
    """Of one gradient, or one value of the loss, on so many rows."""

    loss: Loss
    rows: int
    terms: int

    @property
    def products(self) -> int:
        """Those of X θ. The limits on steps count these."""
        return self.rows * self.terms

    @property
    def seconds(self) -> float:
        return SECONDS_A_STEP + SECONDS_A_PRODUCT * self.products

    @property
    def most_work(self) -> int:
        """In products, with the most that the loss itself takes."""
        return self.products + self.rows * self.loss.cost
