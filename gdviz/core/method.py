"""How descent goes about it: the optimizer, its rate, and the rows of each step."""

from dataclasses import dataclass

from gdviz.core.optimizers import Optimizer


@dataclass(frozen=True)
class Method:
    optimizer: Optimizer
    rate: float
    decay: float = 0.0
    batch_size: int | None = None  # None is all rows
    seed: int = 0

    @property
    def is_steady(self) -> bool:
        """Every step sees all rows at the same rate."""
        return not self.batch_size and not self.decay

    @property
    def is_plain(self) -> bool:
        """Every step is θ ← θ − rate × g, on all rows and at the same rate."""
        return self.is_steady and type(self.optimizer) is Optimizer

    @property
    def name(self) -> str:
        label = self.optimizer.label
        return f"{label}, batches of {self.batch_size:,}" if self.batch_size else label
