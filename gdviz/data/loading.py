"""The table of a named dataset."""

import logging
from pathlib import Path

import pandas as pd

from gdviz.cache import cached_method
from gdviz.data.dataset import DATASETS, Dataset
from gdviz.data.reader.read import bytes_of, check_typed_columns, parse_file
from gdviz.errors import InputError
from gdviz.text import listed, quoted


@cached_method(1)
def table_of(dataset: Dataset) -> pd.DataFrame:
    """Read once and shared, so it must not be changed."""
    if dataset.choices is None:
        return pd.read_csv(Path(__file__).parent / "bundled" / dataset.file)
    parsed = parse_file(bytes_of(dataset.file), dataset.choices, can_ask=False)
    check_typed_columns(parsed.table, dataset.choices)
    for question in parsed.log.unasked:
        logging.getLogger("gdviz").warning("%s: %s", Path(dataset.file).name, question)
    if findings := " ".join(parsed.strays.values()):
        raise InputError(f"{findings} Correct the file, or use as_numbers or as_categories.")
    return parsed.table


def load_dataset(name: str) -> pd.DataFrame:
    """Return "iris", "diamonds" or "penguins", with its original column names."""
    if name not in DATASETS:
        raise InputError(f"There is no dataset {quoted(name)}. Choose from {listed(list(DATASETS))}.")
    return table_of(DATASETS[name]).copy()
