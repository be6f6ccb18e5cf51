"""A model as a call of another library."""

from dataclasses import dataclass, field

import numpy as np

Arguments = dict[str, float | bool | str]


@dataclass(frozen=True)
class Equivalent:
    function: str
    arguments: Arguments
    data: tuple[str, ...] = ()  # what comes before the arguments
    advice: str = field(default="", repr=False)  # a sentence, if this call needs one

    def __str__(self) -> str:
        is_r = self.function == "glmnet"
        values = [f"{name}={_written(value, is_r)}" for name, value in self.arguments.items()]
        return f"{self.function}({', '.join([*self.data, *values])})"


def _written(value: float | bool | str, is_r: bool) -> str:
    if isinstance(value, bool):
        return str(value).upper() if is_r else str(value)
    if isinstance(value, str):
        return f'"{value}"'
    return f"{value:.12g}" if np.isfinite(value) else 'float("inf")'
