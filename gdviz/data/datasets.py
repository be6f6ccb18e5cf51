"""Named datasets. `bundled/CREDITS.md` says whose those are that come with gdviz."""

import logging
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from gdviz.cache import cached_property
from gdviz.data.reader.choices import Choices
from gdviz.data.reader.read import bytes_of, check_typed_columns, parse_file
from gdviz.errors import InputError
from gdviz.text import listed, quoted


@dataclass(frozen=True)
class Dataset:
    """A file, and the regression that it opens on."""

    file: str | Path
    target: str
    features: tuple[str, ...]
    choices: Choices | None = None  # how to read a course's own file; None for a bundled one

    @cached_property
    def table(self) -> pd.DataFrame:
        """Read once and shared, so it must not be changed."""
        if self.choices is None:
            return pd.read_csv(Path(__file__).parent / "bundled" / self.file)
        parsed = parse_file(bytes_of(self.file), self.choices, can_ask=False)
        check_typed_columns(parsed.table, self.choices)
        for question in parsed.log.unasked:
            logging.getLogger("gdviz").warning("%s: %s", Path(self.file).name, question)
        if findings := " ".join(parsed.strays.values()):
            raise InputError(f"{findings} Correct the file, or use as_numbers or as_categories.")
        return parsed.table


DATASETS = {
    "iris": Dataset("iris.csv", "Petal.Length", ("Sepal.Length",)),
    "diamonds": Dataset("diamonds.csv.gz", "price", ("carat",)),
    "penguins": Dataset("penguins.csv", "body_mass_g", ("flipper_length_mm",)),
}


def load_dataset(name: str) -> pd.DataFrame:
    """Return "iris", "diamonds" or "penguins", with its original column names."""
    if name not in DATASETS:
        raise InputError(f"There is no dataset {quoted(name)}. Choose from {listed(list(DATASETS))}.")
    return DATASETS[name].table.copy()
