"""A chart: panels side by side on a wide screen, and one above the other on a narrow one."""

import math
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


def arrange(
    description: str, panels: Sequence[Panel], height: int = 300, across: int = 3, narrow_across: int = 1
) -> Chart:
    """Join panels of this height in rows. Each panel's traces must be made for its position in the list."""
    layout = _grid(panels, height, min(across, len(panels)), GAP_ACROSS)
    layout["annotations"] = [_heading(position, panel) for position, panel in enumerate(panels)]
    layout["images"] = [image for panel in panels for image in panel.images]
    narrow = _grid(
        panels,
        min(height, 220) if len(panels) > 1 else height,
        min(narrow_across, len(panels)),
        2.5 * GAP_ACROSS,
    )
    return Chart(description, [trace for panel in panels for trace in panel.traces], layout, narrow)


def _grid(panels: Sequence[Panel], height: int, across: int, gap: float) -> Spec:
    rows = math.ceil(len(panels) / across)
    inside = rows * (height + GAP_DOWN) - GAP_DOWN
    layout = base_layout(inside + MARGIN["t"] + MARGIN["b"])
    x_domains = _domains([panel.width for panel in panels[:across]], gap)
    y_domains = _domains([1] * rows, GAP_DOWN / inside)[::-1]
    for at, panel in enumerate(panels):
        row, column = divmod(at, across)
        layout[axis_id("xaxis", at)] = {**panel.x, "anchor": axis_id("y", at), "domain": x_domains[column]}
        layout[axis_id("yaxis", at)] = {**panel.y, "anchor": axis_id("x", at), "domain": y_domains[row]}
    return layout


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
