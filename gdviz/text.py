"""Numbers and names as people read them."""

import math
import sys
from collections.abc import Sequence
from decimal import Decimal


def number(value: float, digits: int = 4) -> str:
    """A number to so many significant digits: 10,686 or 0.8718 or 2.215e-5."""
    if not math.isfinite(value):
        return "overflow"
    if 10 ** min(digits, 3) <= abs(value) < 1e7:
        whole_digits = len(str(int(abs(value))))
        return f"{value:,.{max(digits - whole_digits, 0)}f}"
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return f"{float(f'{value + 0.0:.{digits}g}'):.15g}"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return f"{float(mantissa):.15g}e{int(exponent)}"


def rounded_down(limit: float) -> float:
    """A limit to three digits, so that whatever is below the result is below the limit."""
    unit = 10.0 ** (math.floor(math.log10(limit)) - 2)
    return float(f"{math.floor(limit / unit + 1e-10) * unit:.3g}")


def number_below(limit: float) -> str:
    return number(rounded_down(limit), 3)


def exact(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value)).removesuffix(".0").replace("e-0", "e-").replace("e+", "e")


def count(amount: float) -> str:
    """A count, in words once it is large: 2,000 or 1.2 million."""
    if amount >= 1e15:
        return number(amount, 2)
    for size, word in [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")]:
        if amount >= size:
            return f"{number(amount / size, 3)} {word}"
    return f"{round(amount):,}"


def counted(amount: float, noun: str) -> str:
    """1 step, or 2,000 steps."""
    return f"{count(amount)} {noun}{'' if amount == 1 else 's'}"


def quoted(name: object) -> str:
    """Mark a user's name or cell inside a sentence, on one line and at a readable length."""
    if isinstance(name, int) and abs(name) > sys.float_info.max:  # Python refuses to write the largest
        name = f"{Decimal(name):.3g}"
    return f"“{shortened(' '.join(str(name).split()), 60)}”"


def shortened(name: str, most: int) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


def listed(items: Sequence[str], most: int = 4) -> str:
    """a, b and c. Past `most`, the rest are counted."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
