"""Numbers as people write them: 1,234.5 or 1.234,5 or ($12) or 7 kg."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from gdviz.cache import cached_property
from gdviz.core.arrays import Flags, Floats
from gdviz.data.columns import fully_match

MARKS = (".", ",")  # that may stand before the decimals
SPACES = " \u00a0\u202f\u2009"
EXPONENT = "(?:[eE][-+]?[0-9]+)?"
DIGITS = f"[.,]?[0-9]+(?:[.,'’][0-9]+|[{SPACES}][0-9]{{3}})*[.]?{EXPONENT}"
CURRENCY = "(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪฿￥]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|kr[.]?|Rs[.]?)"
# These may touch their number. Any other unit needs a space: 3G, 1Bed and 2nd are labels.
SYMBOL = (
    f"(?:{CURRENCY}|[%‰℃℉㎡]|°[CF]?|[kcmµμn]?m[²³23]?|[kmµμ]?g|m?[slL]|[kMG](?:Wh?|Hz|B)"
    "|[kKMB]|bn|h|min|yrs?|lbs?|oz|ft|in|mi|mph|km/h|m/s|sqft|hp|cc|kcal|[一-龥]{1,2})"
)
WORD = "[A-Za-zµμΩÀ-žА-я][A-Za-zÀ-žА-я°²³/.]{0,11}[23]?"
MINUS = "[-−–]"
_GAP = f"[{SPACES}]*"
_OPENING = f"(?:[+(]|{MINUS})?{_GAP}"
BEFORE = f"{_OPENING}(?:({CURRENCY}){_GAP}{_OPENING})?"
AFTER = f"(?:[)]|{MINUS})?(?:{_GAP}({SYMBOL})|[{SPACES}]+({WORD}))?[)]?"
NUMBER = f"{BEFORE}{DIGITS}{AFTER}"
NO_NUMBER = "[:.*?…]+"  # how statistical offices write a missing number. A dash may mean zero.
MULTIPLIERS = {"%", "‰", "k", "K", "m", "M", "B", "bn", "mn", "million", "万"}  # 2k is not on 900's scale


class Spelling:
    """A column of text, read as numbers. Cells that are not numbers read as NaN."""

    def __init__(self, cells: pd.Series, plain: Floats | None = None) -> None:
        self.plain = plain_numbers(cells) if plain is None else plain
        self.cells = narrow_digits(cells) if self.plain is None else cells

    @cached_property
    def is_number(self) -> Flags:
        """The cells that are numbers with one decimal mark or the other."""
        return self._fits["."] | self._fits[","]

    @cached_property
    def unit(self) -> str:
        """The unit or currency that the column is written in."""
        return "" if self.plain is not None else self._parts[2]

    @cached_property
    def mark(self) -> str | None:
        """The decimal mark that most cells prove. 1,5 proves a comma, but 1,500 proves nothing."""
        if self.plain is not None and self.cells.iloc[:100].str.contains(r"\.(?:\d\d?|\d{4,})$").any():
            return "."
        if not self._has_marks:
            return None
        point, comma = (int(self._fits[mark].sum()) for mark in MARKS)
        return None if point == comma else "." if point > comma else ","

    @cached_property
    def doubt(self) -> str | None:
        """A cell whose value hangs on a decimal mark that the column does not prove."""
        if self.mark or not self._has_marks:
            return None
        doubtful = self._fits["."] & self._fits[","] & self._digits.str.contains("[.,]", na=False).to_numpy()
        return str(self.cells[doubtful].iloc[0]) if doubtful.any() else None

    def numbers(self, mark: str) -> Floats:
        if self.plain is not None and (mark == "." or not self._has_marks):
            return self.plain
        digits = self._digits.where(self._fits[mark]).str.replace("," if mark == "." else ".", "")
        if digits.str.contains(f"['’{SPACES}]").any():
            digits = digits.str.replace(f"['’{SPACES}]", "", regex=True)
        numbers = to_floats(digits.str.replace(",", "."))
        if self.plain is not None:
            return np.copysign(numbers, self.plain)
        infinite = fully_match(self.cells, "[-+]?(?:inf|Inf|INF|[Ii]nfinity)")
        return np.where(infinite, np.inf, numbers * self._parts[1])

    @cached_property
    def _has_marks(self) -> bool:
        return any(self.cells.str.contains(mark, regex=False).any() for mark in MARKS)

    @cached_property
    def _digits(self) -> pd.Series:
        return self.cells.str.lstrip("+-") if self.plain is not None else self._parts[0]

    @cached_property
    def _fits(self) -> dict[str, Flags]:
        return {mark: fully_match(self._digits, _grammar(mark)) for mark in MARKS}

    @cached_property
    def _parts(self) -> tuple[pd.Series, Floats, str]:
        """Each cell's digits and sign, and the column's unit. A cell in another unit has no digits."""
        cells = self.cells.where(fully_match(self.cells, NUMBER))
        # Without their digits a million cells come down to a few frames, such as "$#" and "-$#".
        codes, frames = cells.str.replace(DIGITS, "#", n=1, regex=True).factorize()
        signs, units = zip(*map(_sign_and_unit, frames), (np.nan, ""), strict=True)  # the last is for NaN
        usage: Counter[str] = Counter()
        for unit, uses in zip(units, np.bincount(codes[codes >= 0]).tolist(), strict=False):
            usage[unit] += uses
        usual = max(usage, key=lambda unit: (usage[unit], not unit), default="")
        if not usual:  # a currency sign on only some cells changes nothing
            usual = next((unit for unit, _ in usage.most_common() if re.fullmatch(CURRENCY, unit)), "")
        accepted = {usual} if usual in MULTIPLIERS else {usual, ""}
        sign = np.where([unit in accepted for unit in units], signs, np.nan)[codes]
        sign[(cells == "0").to_numpy()] = 1  # zero needs no unit

        digits = cells.mask(np.isnan(sign))
        if len(frames) == 1:  # the quicker way to the same digits
            before, _, after = str(frames[0]).partition("#")
            digits = digits.str.removeprefix(before)
            return digits.str.removesuffix(after) if after else digits, sign, usual
        return digits.str.replace(f"^{BEFORE}({DIGITS}).*", r"\2", regex=True), sign, usual


def narrow_digits(cells: pd.Series) -> pd.Series:
    """１２．５ is 12.5."""
    return cells.str.normalize("NFKC") if cells.str.contains("[０-９]").any() else cells


def look_like_numbers(cells: pd.Series) -> Flags:
    return fully_match(narrow_digits(cells), NUMBER)


def plain_numbers(cells: pd.Series) -> Floats | None:
    """The numbers, if all are written as a program writes them. This is the quick and usual case."""
    try:
        to_floats(cells.iloc[:100])  # failing on a whole column is slow
        to_floats(cells.iloc[-1:])
        return to_floats(cells)
    except ValueError:
        return None


def to_floats(cells: pd.Series) -> Floats:
    return np.asarray(cells.astype("float64[pyarrow]").to_numpy(dtype=float, na_value=np.nan))


def _grammar(mark: str) -> str:
    """Digits with this decimal mark, and with any other mark only between thousands or lakhs."""
    group = f"[{',' if mark == '.' else '.'}'’{SPACES}]"
    lakhs = "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if mark == "." else ""
    whole = f"(?:[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+{lakhs})"
    return f"(?:{whole}(?:[{mark}][0-9]*)?|(?:[0-9]+(?:[{mark}][0-9]*)?|[{mark}][0-9]+){EXPONENT})"


def _sign_and_unit(frame: str) -> tuple[float, str]:
    """Accountants write −5 as (5) or 5-. The sign is NaN if the frame is not that of a number."""
    parts = re.fullmatch(f"{BEFORE}#{AFTER}", frame)
    negations = len(re.findall(f"[(]|{MINUS}", frame))
    if not parts or negations > 1 or frame.count("(") != frame.count(")"):
        return np.nan, ""
    if parts[2] in ("K", "M", "B") and not parts[1]:  # $4K is an amount, but 4K may be a label
        return np.nan, ""
    unit = "".join(filter(None, parts.groups()))
    return (-1) ** negations, unit.removesuffix("s") if len(unit) > 3 else unit  # 1 year, 2 years
