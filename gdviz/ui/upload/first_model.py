"""The model that a new table opens on. A table that has none is refused."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from gdviz import limits
from gdviz.board.choosing import suited_to_target
from gdviz.core.rounding import round_up
from gdviz.data.reader.choices import Ambiguity
from gdviz.data.suggestion import suggest_columns
from gdviz.errors import InputError
from gdviz.explain.verdict import forecast
from gdviz.settings import Settings
from gdviz.text import listed, quoted
from gdviz.ui.server.upload_budget import NoRoom
from gdviz.ui.state.sources import Source

MOST_TRIES = 30  # each reads two columns from top to bottom


class Unfit(InputError):
    """The table was read, but no model can be made of its columns."""


def first_settings(source: Source) -> Settings:
    """The first model that runs, or that waits only for an answer about one of its columns."""
    models, reasons = _models(source), []
    for settings in islice(models, MOST_TRIES):
        if source.strays_in(settings):
            return settings
        try:
            return _with_steps_enough(settings, source)
        except (Ambiguity, NoRoom):
            return settings
        except InputError as error:
            reasons.append(str(error))
    if untried := next(models, None):
        return untried
    raise Unfit(f"No two columns of this table can be fitted. {reasons[0]}")


def _models(source: Source) -> Iterator[Settings]:
    """The suggestion, and then each pair of columns from the right, where a target usually is."""
    if len(source.columns) == 1:
        name = quoted(source.columns[0])
        raise Unfit(f"The table has only one column, {name}. A fit needs a target and a feature.")
    if len(source.table) == 1:
        raise Unfit("The table has only one row of data. A fit needs at least two.")
    if suggested := suggest_columns(source.table.drop(columns=list(source.strays))):
        yield Settings(*suggested)

    varying = [name for name in reversed(source.columns) if source.table[name].nunique() > 1]
    if len(varying) < 2:
        constant = listed([quoted(name) for name in source.columns if name not in varying])
        raise Unfit(f"A fit needs two columns that vary, and there is one value or none in {constant}.")
    targets = [name for name in varying if name in source.possible_targets]
    if not targets:
        raise Unfit(
            f"No column can be the target, which must hold numbers or up to {limits.MOST_CLASSES} classes."
        )
    for target in sorted(targets, key=lambda name: name not in source.numeric_columns):
        for feature in varying:
            if feature != target:
                yield suited_to_target(Settings(target, (feature,)), source)[0]


def _with_steps_enough(settings: Settings, source: Source) -> Settings:
    run = source.run(settings)
    if run.jumps and (needed := forecast(run) or 0) > settings.steps:
        return replace(settings, steps=min(int(round_up(needed)), limits.MAX_STEPS))
    return settings
