"""Gradient descent on a linear regression, beside the exact OLS answer."""

from gdviz.data.datasets import load_dataset
from gdviz.data.reader.read import read_table
from gdviz.errors import InputError
from gdviz.examples import example
from gdviz.run import Run, descend

__all__ = ["InputError", "Run", "descend", "example", "load_dataset", "read_table"]
