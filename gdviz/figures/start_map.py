"""Still contours on which a click chooses the start."""

from dataclasses import replace

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent import Descent
from gdviz.figures.chart import Chart, arrange
from gdviz.figures.path_panel import PathPanel
from gdviz.figures.plane import Plane
from gdviz.figures.theme import literal

CELLS = 60


def start_map(descent: Descent, pair: tuple[int, int]) -> Chart:
    # The window is centred on OLS and does not follow the start, so it stays still between clicks.
    zero = np.zeros_like(descent.ols)
    plane = Plane(descent, pair, [np.array([zero]), np.array([2 * descent.ols])])
    path = PathPanel(plane, 0)
    x, y = (np.linspace(*limits, CELLS) for limits in (plane.x_limits, plane.y_limits))
    # Plotly reports clicks on data only, so an invisible grid covers the panel.
    grid = {
        "type": "heatmap",
        "x": _rounded(x),
        "y": _rounded(y),
        "z": [[0] * CELLS] * CELLS,
        "opacity": 0,
        "showscale": False,
        "hovertemplate": "%{x:.3g}" + ("" if plane.is_parabola else ", %{y:.3g}") + "<extra></extra>",
    }
    panel = path.panel([path.trail(descent.samples[1]), grid], "Click to start there")
    # The sidebar has no room for axis titles.
    across, up = (literal(descent.terms[term], 13) for term in pair)
    subtitle = f"→ {across}   ↑ {'loss' if plane.is_parabola else up}"
    panel = replace(panel, subtitle=subtitle, x=panel.x | {"title": {}}, y=panel.y | {"title": {}})
    layout = arrange("", [panel]).layout | {"height": 240, "margin": {"l": 36, "r": 0, "t": 42, "b": 22}}
    return Chart("Contours of the loss; a click sets the start", panel.traces, layout)


def _rounded(grid: Floats) -> list[float]:
    """With no more digits than the spacing deserves, as a click's values are shown to the user."""
    decimals = 1 - int(np.floor(np.log10(grid[1] - grid[0])))
    return [round(value, decimals) for value in grid.tolist()]
