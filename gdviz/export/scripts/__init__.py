"""Short scripts that redo a run from `data.csv`, with a literal loop and without gdviz."""

from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.export.scripts.in_python import python_script
from gdviz.export.scripts.in_r import r_script
from gdviz.export.scripts.recipe import Recipe
from gdviz.text import quoted

WRITERS = {"python": python_script, "r": r_script}


def script(descent: Descent, language: str, units: str) -> str:
    write = WRITERS.get(str(language).lower())
    if write is None:
        raise InputError(f"There is no script in {quoted(language)}. Choose python or r.")
    return write(Recipe(descent, units))
