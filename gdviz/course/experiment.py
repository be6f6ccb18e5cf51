"""What a visitor is looking at: all that a link needs in order to show it again."""

from collections.abc import Collection
from dataclasses import dataclass, field

from gdviz.scenes.overview import View
from gdviz.settings import Settings

UPLOAD = "your data"  # stands in for a dataset's name
SCREENS = PRESENT, WORKBENCH = "present", "workbench"


@dataclass(frozen=True)
class Experiment:
    dataset: str
    settings: Settings  # a learning rate of None is Auto: gdviz picks one for each run
    view: View = field(default_factory=View)
    example: str | None = None  # the example that it began as
    reading: dict[str, str] = field(default_factory=dict)  # choices made in reading an upload
    content: str = ""  # the fingerprint of that upload, if it is known
    screen: str | None = None  # one of SCREENS. Otherwise a lesson is presented, and nothing else is

    @property
    def columns(self) -> tuple[str, ...]:
        return self.settings.target, *self.settings.features

    def fits(self, columns: Collection[str]) -> bool:
        """Whether a table has the model's columns."""
        return set(self.columns) <= set(columns)
