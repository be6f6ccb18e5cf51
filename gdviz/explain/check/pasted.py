"""Reading the numbers out of what a program printed. The text is only ever searched, never run."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.errors import InputError
from gdviz.text import quoted

MAX_CHARACTERS = 20_000

NUMBER = re.compile(
    r"""(?<![\w.^])  # not the end of a name, as in x1 or carat^2
    [-+]?(?: (?P<mantissa>[0-9]++\.?+[0-9]*+|\.[0-9]++) (?:e(?P<exponent>[-+]?[0-9]{1,3}))?+
           | nan | inf(?:inity)? )
    (?!\w|\.[0-9]|[ \t]*[:=])  # nor a label, as in "theta 0:" """,
    re.VERBOSE | re.IGNORECASE,
)
DECORATION = re.compile(
    r"""\b(?:shape|size)=\([0-9, ]*\) | \bdevice='\w+:[0-9]+' | \bVariable\ '\w+:[0-9]+'  # tensors
    | ^(?:Name|Length):.*  # the last line of a pandas Series
    | ^[ \t]*\[[0-9]+\](?=[ \t]+[^\s,]) | \[[0-9]+,\] | \[,[0-9]+\] | ^\[\[[0-9]+\]\](?=\n\[1\])  # R
    | \b(?:poly|factor|I|log)\([^()\n]*\)\w*  # R's names for terms, as in factor(cyl)6
    | (?<=\w)\[[0-9, ]+\]  # a subscript, as in theta[0]""",
    re.VERBOSE | re.MULTILINE,
)
LOSS_WORDS = ("loss", "cost", "mse", "sse", "error", "j")
COUNT_WORDS = ("epoch", "iteration", "iter", "step")
OTHER_WORDS = ("rate", "lr", "rmse", "mae", r"r\^?[2²]", "accuracy")
ROW_NUMBER = re.compile(r"^ *([0-9]{1,3})(?= +\S)", re.MULTILINE)


@dataclass(frozen=True)
class Pasted:
    values: Floats
    half_units: Floats  # half a unit in the last place: how far printing may have moved each value
    is_float32: bool
    may_be_float32: bool


@np.errstate(over="ignore")
def read_numbers(text: str, names: Sequence[str] = ()) -> Pasted:
    """`names` are those of the terms, whose digits are not to be taken for numbers."""
    if not isinstance(text, str):
        raise InputError(f"Give the text that your program printed, not a {type(text).__name__}.")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"That is {len(text):,} characters; the limit for numbers is {MAX_CHARACTERS:,}.")
    found = list(NUMBER.finditer(_without_labels(text, names)))
    if not found:
        raise InputError(f"There are no numbers in {quoted(text)}. Paste what your program printed.")
    values = np.array([float(number[0]) for number in found])
    mantissas = [number["mantissa"] or "0" for number in found]
    places = np.array([int(number["exponent"] or 0) for number in found]) - _decimals(mantissas)
    half_units = np.array([float(f"5e{place - 1}") for place in places])

    is_long = max(len(mantissa.replace(".", "").strip("0")) for mantissa in mantissas) > 9  # for a float32
    was_widened = is_long and bool((values.astype(np.float32) == values).all())  # as by .item()
    says_so = "float32" in text or ("tensor(" in text and "float64" not in text)
    return Pasted(values, half_units, is_float32=says_so or was_widened, may_be_float32=not is_long)


def tidied(text: str) -> str:
    text = "\n".join(text.replace("−", "-").replace("–", "-").replace("\xa0", " ").splitlines())
    text = re.sub(r"\bNA\b", "nan", text)
    return re.sub(r"(?<=\d)(?=x)|(?<=\S [-+]) (?=[\d.])", lambda gap: "" if gap[0] else " ", text)  # 2x - 1


def _without_labels(text: str, names: Sequence[str]) -> str:
    text = tidied(text)
    if re.search(r"\bdtype: ", text):  # a Series: each line is a label, a gap and a value
        text = re.sub(r"(?m)^(?!Name:|Length:|dtype:)\S.*  (?=\S+$)", "", text)
    for name in sorted(names, key=len, reverse=True):
        if NUMBER.search(name) and re.search(r"[^\W\d_eE]", name):
            text = re.sub(rf"(?<![\w.]){re.escape(name)}(?![\w.])", "name", text)
    # Leave out "loss: 4.48" and "after 1500 steps", unless a term has such a word in its name.
    taken = re.sub(r"[\W_]", " ", " ".join(names).lower()).split()
    words = "|".join(word for word in LOSS_WORDS + COUNT_WORDS + OTHER_WORDS if word not in taken)
    labelled = rf"\b(?:{words})s?[ \t:=\[]++(?:[-+]?[0-9][0-9.e+/-]*|nan|inf)"
    progress = re.compile(rf"\bafter [0-9,]+ (?:{words})s?\b|{labelled}", re.IGNORECASE)
    return _without_row_numbers(progress.sub(" ", DECORATION.sub(" ", text)))


def _without_row_numbers(text: str) -> str:
    """A data frame numbers its rows from 0 or from 1, and may call its one column 0."""
    rows = [int(row) for row in ROW_NUMBER.findall(text)]
    if len(rows) < 2 or rows not in (list(range(len(rows))), list(range(1, len(rows) + 1))):
        return text
    return ROW_NUMBER.sub("", re.sub(r"\A\s*0\n", "", text))


def _decimals(mantissas: list[str]) -> list[int]:
    """NumPy and Python trim zeros, so "2." and "2.0" are as precise as the numbers beside them."""
    written = [len(mantissa.partition(".")[2]) for mantissa in mantissas]
    trimmed = [mantissa.endswith((".", ".0")) for mantissa in mantissas]
    others = min((count for count, flag in zip(written, trimmed, strict=True) if not flag), default=0)
    return [max(count, others) if flag else count for count, flag in zip(written, trimmed, strict=True)]
