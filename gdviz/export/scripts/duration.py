"""How long a literal loop takes. gdviz itself has shortcuts that a plain script does not."""

from gdviz.core.path import Path
from gdviz.text import counted

SPANS = [("year", 365 * 86_400), ("day", 86_400), ("hour", 3600), ("minute", 60)]


def slow_loop_warning(path: Path) -> str | None:
    """A sentence, if the loop would take half a minute or more."""
    seconds = path.steps * path.objective.cost(path.method.batch_size or path.objective.rows).seconds
    if seconds <= 30:
        return None
    unit, length = next((span for span in SPANS if seconds >= span[1]), SPANS[-1])
    return (
        f"The script takes all {counted(path.steps, 'step')} one by one, "
        f"so it will run for roughly {counted(round(seconds / length), unit)}."
    )
