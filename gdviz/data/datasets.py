"""The datasets that come with gdviz. `bundled/CREDITS.md` says whose they are."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from gdviz.errors import InputError
from gdviz.text import listed, quoted


@dataclass(frozen=True)
class Dataset:
    """A bundled file, and the regression that it opens on."""

    file: str
    target: str
    features: tuple[str, ...]


DATASETS = {
    "iris": Dataset("iris.csv", "Petal.Length", ("Sepal.Length",)),
    "diamonds": Dataset("diamonds.csv.gz", "price", ("carat",)),
    "penguins": Dataset("penguins.csv", "body_mass_g", ("flipper_length_mm",)),
}


def load_dataset(name: str) -> pd.DataFrame:
    """Return "iris", "diamonds" or "penguins", with its original column names."""
    if name not in DATASETS:
        raise InputError(f"There is no dataset {quoted(name)}. Choose from {listed(list(DATASETS))}.")
    return pd.read_csv(Path(__file__).parent / "bundled" / DATASETS[name].file)
