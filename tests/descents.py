"""The inside of a run, for tests of the parts."""

import gdviz


def example(name):
    return gdviz.example(name)._descent


def descend(*arguments, **keywords):
    return gdviz.descend(*arguments, **keywords)._descent
