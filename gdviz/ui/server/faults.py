"""Telling a visitor of an error."""

import logging
import traceback

from gdviz.errors import InputError


def explained(error: Exception, part: str) -> str:
    """What to tell the visitor. The log gets a fault's place, but not its message, which may quote data."""
    if isinstance(error, InputError):
        return str(error)
    place = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("gdviz").error("%s stopped %s:\n%s", type(error).__name__, part, place)
    return f"A fault in gdviz stopped {part} ({type(error).__name__}). Your data and settings are kept."
