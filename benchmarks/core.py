"""The Python interface against the alternatives."""

import numpy as np

import gdviz
from benchmarks.timing import report_faster, side_by_side
from gdviz.examples import EXAMPLES
from tests.reference import literal_loop, matrices


def diamonds_example() -> None:
    table, settings = gdviz.load_dataset("diamonds"), EXAMPLES["diamonds"].settings

    def ours() -> object:
        return gdviz.descend(table, **vars(settings)).coefficients(units="scaled")["gd"]

    def literal() -> object:
        X, y = matrices(table, settings.target, settings.features, settings.scaling, scale_target=True)
        return literal_loop(X, y, settings.learning_rate, settings.steps, settings.loss)

    np.testing.assert_allclose(ours(), literal())
    report_faster("diamonds example against a literal NumPy loop", *side_by_side(ours, literal), at_least=20)


def main() -> None:
    diamonds_example()
