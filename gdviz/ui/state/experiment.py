"""What a visitor is looking at: all that a link needs in order to show it again."""

from dataclasses import dataclass, field

from gdviz.examples import find_example
from gdviz.scenes.overview import View
from gdviz.settings import Settings
from gdviz.ui.state.sources import Source

UPLOAD = "your data"  # stands in for a dataset's name


@dataclass(frozen=True)
class Experiment:
    dataset: str
    settings: Settings
    view: View = field(default_factory=View)
    example: str | None = None  # the example that it began as
    reading: dict[str, str] = field(default_factory=dict)  # choices made in reading an upload
    is_rate_suggested: bool = False  # gdviz picked the rate, so it may pick another for another model

    def fits(self, source: Source) -> bool:
        """Whether the table has the model's columns."""
        return {self.settings.target, *self.settings.features} <= set(source.columns)


def example_experiment(name: str) -> Experiment:
    example = find_example(name)
    return Experiment(
        example.dataset, example.settings, View(units=example.units), name, is_rate_suggested=True
    )
