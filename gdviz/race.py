"""The `Race` that `Run.race` returns."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pandas as pd

from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.race import Racer, arrivals, entrant
from gdviz.export.web_page import race_page
from gdviz.figures.html import html_legend, html_table
from gdviz.figures.plotly_figure import plotly_figure
from gdviz.notebook.display import cell_html
from gdviz.scenes.overview import View
from gdviz.scenes.race import race_scene, race_table, racer_styles

if TYPE_CHECKING:
    import plotly.graph_objects as go


class Race:
    """Several runs on the same data. `arrivals` has the step at which each reached the exact answer."""

    def __init__(self, descent: Descent, racers: list[Racer], view: View) -> None:
        self._descent, self._legend = descent, html_legend(racer_styles(racers))
        self._scene, self._table = race_scene(descent, racers, view), race_table(descent, racers)
        self.arrivals = arrivals(racers)

    def __repr__(self) -> str:
        return self.results().to_string()

    def _repr_html_(self) -> str:
        return cell_html(self._legend, self._scene, html_table(self._table))

    def results(self) -> pd.DataFrame:
        """The table of results as it is shown, a row for each racer."""
        [rows], header = self._table.sections, list(self._table.header)
        return pd.DataFrame(list(rows), columns=header).set_index(header[0])

    def figure(self) -> "go.Figure":
        """The animation of the paths and the losses."""
        return plotly_figure(self._scene)

    def to_html(self) -> str:
        """One page with the animation and the results, which plays offline."""
        return race_page(self._descent, self._scene, self._legend, html_table(self._table))


def race_html(descent: Descent, racers: list[Racer], view: View) -> str:
    return Race(descent, racers, view).to_html()


def race_of(descent: Descent, optimizers: Iterable[str], tuned: bool) -> Race:
    names = [optimizers] if isinstance(optimizers, str) else list(dict.fromkeys(optimizers))
    if not names:
        raise InputError('Name at least one optimizer, such as ["gd", "adam"].')
    return Race(descent, [entrant(descent, name, tuned) for name in names], View())
