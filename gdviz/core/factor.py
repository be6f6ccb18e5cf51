"""The constant in front of a sum over the rows, such as 2/n: as a number, in TeX and in a script."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Factor:
    above: int = 1
    below: int = 1
    is_averaged: bool = True  # it also divides by the number of rows

    def on(self, rows: int) -> float:
        return self.above / self.below / (rows if self.is_averaged else 1)

    @property
    def half(self) -> "Factor":
        return replace(self, below=2 * self.below) if self.above % 2 else replace(self, above=self.above // 2)

    def divisors(self, rows: str) -> list[str]:
        """What is written below the line."""
        return [*([str(self.below)] if self.below > 1 else []), *([rows] if self.is_averaged else [])]

    def tex(self, rows: str) -> str:
        if divisors := self.divisors(rows):
            return rf"\frac{{{self.above}}}{{" + r" \cdot ".join(divisors) + "}"
        return "" if self.above == 1 else str(self.above)

    def times(self, code: str, rows: str) -> str:
        return " / ".join([code if self.above == 1 else f"{self.above} * {code}", *self.divisors(rows)])
