"""A question that gdviz can mark: its answer is one of some choices, or a number."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Quiz:
    lowest: float  # of the responses that are right. Choices are counted from 1
    highest: float
    choices: tuple[str, ...] = ()  # in HTML

    def is_right(self, response: float | None) -> bool:
        return response is not None and self.lowest <= response <= self.highest
