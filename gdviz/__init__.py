"""Gradient descent on a linear regression, beside the exact OLS answer."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gdviz.checking import Report, check
    from gdviz.data.loading import load_dataset
    from gdviz.data.reader.read import read_table
    from gdviz.errors import InputError
    from gdviz.examples import example
    from gdviz.run import Run, descend

__all__ = ["InputError", "Report", "Run", "check", "descend", "example", "load_dataset", "read_table"]
_HOMES = ["errors", "run", "examples", "data.loading", "data.reader.read", "checking"]


def __getattr__(name: str) -> object:
    """Import on first use, so that the app can start the browser's work before it waits for pandas."""
    for home in _HOMES if name in __all__ else []:
        if found := getattr(import_module(f"gdviz.{home}"), name, None):
            return found
    raise AttributeError(f"module 'gdviz' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
