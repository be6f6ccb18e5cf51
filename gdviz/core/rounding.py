"""Round values for the learning rate and the steps, evenly spread on a logarithmic scale."""

import math

MANTISSAS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)


def round_values(low: float, high: float) -> list[float]:
    """The round numbers from `low` to `high`, ten to each power of ten."""
    exponents = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    values = (float(f"{mantissa}e{exponent}") for exponent in exponents for mantissa in MANTISSAS)
    return [value for value in values if low <= value <= high]


def round_down(value: float) -> float:
    return round_values(value / 2, value)[-1]


def round_up(value: float) -> float:
    return round_values(value, value * 2)[0]
