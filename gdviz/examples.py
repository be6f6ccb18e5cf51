"""The runs of the built-in course, for Python users."""

from gdviz.adapter import descent_on
from gdviz.course.loader import built_in_course
from gdviz.data.loading import load_dataset
from gdviz.run import Run

EXAMPLES = built_in_course().lessons


def example(name: str) -> Run:
    """Return a ready-made run, such as "iris" or "diamonds". The app opens it at `?example=name`."""
    experiment = built_in_course().find(name).experiment
    return Run(descent_on(load_dataset(experiment.dataset), experiment.settings))
