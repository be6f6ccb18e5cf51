"""Named datasets. `bundled/CREDITS.md` says whose those are that come with gdviz."""

from dataclasses import dataclass
from pathlib import Path

from gdviz.data.reader.choices import Choices


@dataclass(frozen=True)
class Dataset:
    """A file, and the regression that it opens on."""

    file: str | Path
    target: str
    features: tuple[str, ...]
    choices: Choices | None = None  # how to read a course's own file; None for a bundled one
    may_publish: bool = False  # its lecturer lets a site hold its rows, however many


DATASETS = {
    "iris": Dataset("iris.csv", "Petal.Length", ("Sepal.Length",)),
    "diamonds": Dataset("diamonds.csv.gz", "price", ("carat",)),
    "penguins": Dataset("penguins.csv", "body_mass_g", ("flipper_length_mm",)),
}
