"""Reading the numeric columns, each with the decimal mark that the file gives evidence for."""

from gdviz.core.arrays import Floats
from gdviz.data.reader.choices import Ambiguity
from gdviz.data.spelling import Spelling
from gdviz.text import quoted


def read_numbers(
    spellings: dict[str, Spelling], separator: str | None, decimal: str | None, notes: list[str]
) -> dict[str, Floats]:
    """A column's own cells decide, then `decimal`, then the other columns and the separator."""
    is_programs = separator in (",", " ") and decimal != ","
    if is_programs and all(each.plain is not None for each in spellings.values()):
        return {name: spelling.numbers(".") for name, spelling in spellings.items()}

    proven = {spelling.mark for spelling in spellings.values() if spelling.mark}
    numbers = {}
    for name, spelling in spellings.items():
        mark = spelling.mark or "."
        if spelling.doubt:
            mark = decimal or _infer(name, spelling, proven, separator)
            if mark == "," or "," in spelling.doubt:  # anything but the usual 1.234
                role = "three decimals" if mark in spelling.doubt else "a mark between thousands"
                notes.append(f"In {quoted(name)}, {quoted(spelling.doubt)} is read with {role}.")
        numbers[name] = spelling.numbers(mark)
    if "," in proven:
        notes.append("Decimal commas are read as decimal points.")
    return numbers


def _infer(name: str, spelling: Spelling, proven: set[str], separator: str | None) -> str:
    doubt = str(spelling.doubt)
    evidence = set(proven)
    if separator in (",", " ") and "." in doubt and (separator == "," or not proven):
        evidence.add(".")  # those who write 1.234 for a thousand do not separate cells with commas
    if spelling.unit in ("$", "£") and "," in doubt and not proven:
        evidence.add(".")
    if len(evidence) == 1:
        return evidence.pop()
    raise Ambiguity(
        f"{quoted(name)} has numbers such as {quoted(doubt)}, in which the mark may set off decimals or "
        "thousands. What is the decimal mark?",
        "decimal",
    )
