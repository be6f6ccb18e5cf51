"""A chart: panels side by side on a wide screen, and one above the other on a narrow one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from gdviz.figures.theme import GREY, Spec, axis_id, coloured

MARGIN = {"l": 64, "r": 14, "t": 48, "b": 52}
GAP_ACROSS = 0.08  # of the width
GAP_DOWN = 105  # pixels


@dataclass(frozen=True)
class Panel:
    title: str
    subtitle: str
    x: Spec
    y: Spec
    traces: list[Spec]
    images: list[Spec] = field(default_factory=list)
    width: float = 1.0  # relative to the other panels
    legend: str = ""  # follows the title


@dataclass(frozen=True)
class Chart:
    description: str  # for screen readers
    traces: list[Spec]
    layout: Spec
    narrow: Spec = field(default_factory=dict)  # the parts of the layout to replace on a narrow screen


def base_layout(height: int) -> Spec:
    return {
        "height": height,
        "margin": MARGIN,
        "font": {"size": 13},
        "showlegend": False,
        "hovermode": "closest",
        "dragmode": False,
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
    }


def arrange(description: str, panels: Sequence[Panel], height: int = 400) -> Chart:
    """Join panels. Each panel's traces must have been made for its position in the list."""
    layout = base_layout(height)
    layout["annotations"] = [_heading(position, panel) for position, panel in enumerate(panels)]
    layout["images"] = [image for panel in panels for image in panel.images]
    stacked_height = len(panels) * (220 + GAP_DOWN) - GAP_DOWN
    narrow: Spec = {"height": stacked_height + MARGIN["t"] + MARGIN["b"]} if len(panels) > 1 else {}

    across = _domains([panel.width for panel in panels], GAP_ACROSS)
    down = _domains([1] * len(panels), GAP_DOWN / stacked_height)[::-1]
    for position, panel in enumerate(panels):
        x_key, y_key = axis_id("xaxis", position), axis_id("yaxis", position)
        layout[x_key] = {**panel.x, "anchor": axis_id("y", position), "domain": across[position]}
        layout[y_key] = {**panel.y, "anchor": axis_id("x", position), "domain": [0, 1]}
        narrow[x_key] = {**layout[x_key], "domain": [0, 1]}
        narrow[y_key] = {**layout[y_key], "domain": down[position]}
    return Chart(description, [trace for panel in panels for trace in panel.traces], layout, narrow)


def _domains(sizes: Sequence[float], gap: float) -> list[list[float]]:
    shares = np.array(sizes) / sum(sizes) * (1 - gap * (len(sizes) - 1))
    ends = np.cumsum(shares + gap) - gap
    return [[max(end - share, 0), min(end, 1)] for end, share in zip(ends, shares, strict=True)]


def _heading(position: int, panel: Panel) -> Spec:
    return {
        "text": f"<b>{panel.title}</b>   {panel.legend}<br>{coloured(panel.subtitle or ' ', GREY)}",
        "xref": f"{axis_id('x', position)} domain",
        "yref": f"{axis_id('y', position)} domain",
        "x": 0,
        "y": 1,
        "xanchor": "left",
        "yanchor": "bottom",
        "align": "left",
        "yshift": 4,
        "showarrow": False,
    }
