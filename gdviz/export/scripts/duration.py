"""How long a literal loop takes. gdviz itself has shortcuts that a plain script does not."""

from gdviz.descent import Descent
from gdviz.text import counted

# Rough figures for NumPy or R on a laptop.
SECONDS_A_STEP = 6e-6
SECONDS_A_NUMBER = 2e-9
SPANS = [("year", 365 * 86_400), ("day", 86_400), ("hour", 3600), ("minute", 60)]


def slow_loop_warning(descent: Descent) -> str | None:
    """A sentence, if the loop would take half a minute or more."""
    rows = descent.method.batch_size or descent.design.rows
    seconds = descent.steps * (SECONDS_A_STEP + SECONDS_A_NUMBER * rows * len(descent.terms))
    if seconds <= 30:
        return None
    unit, length = next((span for span in SPANS if seconds >= span[1]), SPANS[-1])
    return (
        f"The script takes all {counted(descent.steps, 'step')} one by one, "
        f"so it will run for roughly {counted(round(seconds / length), unit)}."
    )
