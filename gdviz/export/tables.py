"""CSV files that a spreadsheet opens safely: text stays text, and numbers keep every digit."""

import codecs
import io
import re
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa  # type: ignore[import-untyped]
from pyarrow import csv

from gdviz.core.arrays import Floats
from gdviz.core.objective import Objective
from gdviz.core.path import Path
from gdviz.data.design import Design

EVERY_STEP_UP_TO = 10_000
MOST_WORK = 10**9  # on the steps of a path that the pictures do not show
# Text that a spreadsheet would run. Counting earlier apostrophes in lets the guard be undone exactly.
FORMULA = r"'* *[-=+@\t\r\n]"


def guarded(text: str) -> str:
    """An apostrophe in front keeps a spreadsheet from running the text as a formula."""
    return f"'{text}" if re.match(FORMULA, text) else text


def coefficients_csv(coefficients: pd.DataFrame) -> bytes:
    terms = coefficients.index.tolist()
    columns = [_text(terms), *map(_numbers, coefficients.to_numpy().T)]
    return _csv(["term", *coefficients.columns], columns, terms)


def path_csv(path: Path, units: str) -> bytes:
    """Every early step, and then those that the pictures are drawn from."""
    objective, (sampled, sampled_thetas) = path.objective, path.samples
    early = np.arange(min(path.steps, _every_step_up_to(objective)) + 1)
    is_late = sampled > early[-1]
    steps = np.append(early, sampled[is_late])
    thetas = np.vstack([path.at(early), sampled_thetas[is_late]])
    losses = {"loss": objective.loss(thetas)}
    if objective.held_rows:
        losses["holdout_loss"] = objective.holdout_loss(thetas)
    columns = [*losses.values(), *objective.in_units(thetas, units).T]
    return _csv(["step", *losses, *objective.terms], [pa.array(steps), *map(_numbers, columns)])


def _every_step_up_to(objective: Objective) -> int:
    """A step that the pictures do not show must be taken again, and its loss worked out."""
    rows = None if objective.loss_function.is_quadratic else objective.rows + objective.held_rows
    return min(EVERY_STEP_UP_TO, MOST_WORK // objective.cost(rows).most_work)


def data_csv(design: Design) -> bytes:
    """The chosen columns over the complete rows, then the target, then 1 for each row that is held out."""
    columns = [
        _text(feature.levels).take(feature.values) if feature.levels else pa.array(feature.values)
        for feature in design.chosen.columns
    ]
    if not design.shape.holdout:
        return _csv(design.chosen.names, columns, levels_of(design))
    held = pa.array(design.is_held.astype(np.int8))
    return _csv([*design.chosen.names, held_out_name(design)], [*columns, held], levels_of(design))


def held_out_name(design: Design) -> str:
    name = "held_out"
    while name in design.chosen.names:
        name += "_"
    return name


def levels_of(design: Design) -> list[str]:
    return [level for feature in design.chosen.columns for level in feature.levels]


def _text(cells: Iterable[str]) -> pa.Array:
    return pa.array([guarded(cell) for cell in cells], pa.large_string())


def _numbers(values: Floats) -> pa.Array:
    """What has overflowed is left empty, as a spreadsheet would take -inf for a formula."""
    return pa.array(values, mask=~np.isfinite(values))


def _csv(header: Sequence[str], columns: Sequence[pa.Array], text_cells: Sequence[str] = ()) -> bytes:
    """Arrow writes numbers many times faster than pandas does."""
    file = io.BytesIO()
    if not all(map(str.isascii, [*header, *text_cells])):
        file.write(codecs.BOM_UTF8)  # without this mark, Excel assumes a local encoding
    csv.write_csv(pa.table(columns, names=[guarded(name) for name in header]), file)
    return file.getvalue()
