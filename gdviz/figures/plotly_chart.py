"""A scene in Plotly's format: panels side by side on a wide screen, and stacked on a narrow one.

These are plain dictionaries, because validating a `go.Figure` takes longer than everything else in a
slider move. The tests validate them instead.
"""

import base64
import math
from collections.abc import Sequence

import numpy as np

from gdviz.cache import cached_method
from gdviz.figures.plotly_marks import Spec, axis_id, coloured, lettered, plotly_text, trace
from gdviz.figures.png import png
from gdviz.scenes.scene import Axis, Backdrop, Cloud, Panel, Scene
from gdviz.scenes.styles import GREY

MARGIN = {"l": 64, "r": 14, "t": 48, "b": 52}
GAP_ACROSS = 0.088  # of the width
GAP_DOWN = 105  # pixels
HOLLOW = {"●": "○", "▲": "△"}
GRID_COLOUR = "rgba(127, 136, 148, 0.16)"


def chart(scene: Scene) -> Spec:
    """Its "narrow" holds the parts of the layout to replace on a narrow screen. An animation has none."""
    panels, (across, narrow_across) = scene.panels, scene.across
    layout = _grid(panels, scene.height, across, GAP_ACROSS)
    layout["annotations"] = [_heading(panel, at) for at, panel in enumerate(panels)]
    layout["images"] = [_image(each, at) for at, panel in enumerate(panels) for each in panel.backdrops]
    narrow_height = min(scene.height, 220) if len(panels) > 1 else scene.height
    return {
        "description": scene.description,
        "traces": [trace(mark, at) for at, panel in enumerate(panels) for mark in panel.marks],
        "panels": [panel.title for panel in panels],
        "handles": [
            {**vars(handle), "panel": at} for at, panel in enumerate(panels) for handle in panel.handles
        ],
        "layout": layout,
        "narrow": {} if scene.frames else _grid(panels, narrow_height, narrow_across, 2.3 * GAP_ACROSS),
    }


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


def _grid(panels: Sequence[Panel], height: int, across: int, gap: float) -> Spec:
    rows = math.ceil(len(panels) / across)
    inside = rows * (height + GAP_DOWN) - GAP_DOWN
    layout = base_layout(inside + MARGIN["t"] + MARGIN["b"])
    x_domains = _domains([panel.width for panel in panels[:across]], gap)
    y_domains = _domains([1] * rows, GAP_DOWN / inside)[::-1]
    for at, panel in enumerate(panels):
        row, column = divmod(at, across)
        x, y = axis_id("x", at), axis_id("y", at)
        tie = {"scaleanchor": x, "scaleratio": panel.scale_ratio} if panel.scale_ratio else {}
        layout[axis_id("xaxis", at)] = {**_axis(panel.x), "anchor": y, "domain": x_domains[column]}
        layout[axis_id("yaxis", at)] = {**_axis(panel.y), "anchor": x, "domain": y_domains[row], **tie}
    return layout


def _domains(sizes: Sequence[float], gap: float) -> list[list[float]]:
    shares = np.array(sizes) / sum(sizes) * (1 - gap * (len(sizes) - 1))
    ends = np.cumsum(shares + gap) - gap
    return [[max(end - share, 0), min(end, 1)] for end, share in zip(ends, shares, strict=True)]


def _axis(axis: Axis) -> Spec:
    spec = {
        "title": {"text": plotly_text(axis.title), "standoff": 6, "font": {"size": 13}},
        "range": [float(limit) for limit in axis.limits],
        "type": "linear",
        "gridcolor": GRID_COLOUR,
        "zeroline": False,
        "fixedrange": True,
        "exponentformat": "power",
        "minexponent": 4,
        "separatethousands": True,
        "nticks": axis.most_ticks,
        "ticks": "",
        "ticklabelstandoff": 3,
    }
    if axis.is_log:
        spec |= {"type": "log", "dtick": math.ceil(np.ptp(axis.limits) / axis.most_ticks), "minexponent": 3}
    if axis.ticks:
        spec |= {"tickvals": list(axis.ticks), "ticktext": list(map(plotly_text, axis.ticks.values()))}
    return spec


def _heading(panel: Panel, position: int) -> Spec:
    """The keys of lines stand beside the title, and those of dots before the subtitle."""
    first, second = [f"<b>{plotly_text(panel.title)}</b>"], list[str]()
    for name, style in panel.legend.items():
        dot = HOLLOW[style.symbol] if style.is_hollow else style.symbol
        key = coloured(dot or ("╍╍" if style.is_dashed else "━━"), style.colour)
        (second if dot else first).append(f"{key} {lettered(name, style.colour)}")
    second.append(lettered(panel.subtitle, GREY))
    return {
        "text": f"{'   '.join(first)}<br>{'   '.join(second)}",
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


def _image(backdrop: Backdrop, position: int) -> Spec:
    (left, right), (bottom, top) = backdrop.x_limits, backdrop.y_limits
    axes = {"xref": axis_id("x", position), "yref": axis_id("y", position)}
    place = {"x": left, "y": top, "sizex": right - left, "sizey": top - bottom}
    return {"source": _data_url(backdrop.cloud), "sizing": "stretch", "layer": "below", **axes, **place}


@cached_method(1)
def _data_url(cloud: Cloud) -> str:
    return (
        "data:image/png;base64," + base64.b64encode(png(cloud.shades, cloud.colour, cloud.opacities)).decode()
    )
