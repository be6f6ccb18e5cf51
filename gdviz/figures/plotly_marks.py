"""Marks and text in Plotly's format."""

import html
from typing import Any

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.figures.lettering import legible
from gdviz.figures.png import rgb
from gdviz.scenes.scene import Mark
from gdviz.scenes.styles import GREY

Spec = dict[str, Any]  # part of a Plotly figure

SYMBOLS = {
    "●": "circle",
    "■": "square",
    "◆": "diamond",
    "▲": "triangle-up",
    "▼": "triangle-down",
    "►": "triangle-right",
    "◄": "triangle-left",
    "✚": "cross",
    "✖": "x",
    "★": "star",
}
SIDES = {"left": "middle left", "right": "middle right", "above": "top center", "below": "bottom center"}


def trace(mark: Mark, panel: int) -> Spec:
    """An SVG scatter trace: the only kind that Plotly can move without redrawing the figure.

    One that moves has a "track": for x or y, its values in every frame.
    """
    style, sides = mark.style, {"x": mark.x, "y": mark.y}
    # A browser paints a faint trace on a layer of its own, so lines are quicker in a faint colour.
    of_trace, of_colour = (style.opacity, 1.0) if style.symbol or mark.labels else (1.0, style.opacity)
    spec: Spec = {"type": "scatter", "name": mark.name, "opacity": of_trace, "hoverinfo": "skip"}
    spec |= {"xaxis": axis_id("x", panel), "yaxis": axis_id("y", panel)}
    spec |= {side: points(values) for side, values in sides.items() if values.ndim == 1}
    if mark.moves:
        spec["track"] = {side: points(values) for side, values in sides.items() if values.ndim == 2}

    modes = []
    if style.width:
        modes.append("lines")
        spec["line"] = {
            "color": _faint(style.colour, of_colour),
            "width": style.width,
            "dash": "9px,7px" if style.is_dashed else "solid",
        }
    if style.symbol:
        modes.append("markers")
        rim = {"color": "white", "width": 1.5 if style.has_rim else 0}
        spec["marker"] = {
            "color": style.colour,
            "size": style.size,
            "symbol": SYMBOLS[style.symbol],
            "line": rim,
        }
        if style.is_hollow:
            spec["marker"] |= {"symbol": f"{SYMBOLS[style.symbol]}-open", "line": {"width": 1.3}}
    if style.is_arrow:
        modes.append("markers")
        head = {"symbol": "arrow", "angleref": "previous", "size": [0, style.size], "line": {"width": 0}}
        spec["marker"] = {"color": style.colour, "opacity": 1, **head}
    if style.fill:
        spec |= {"fill": "toself", "fillcolor": _faint(style.colour, style.fill * of_colour)}
    if mark.labels:
        modes.append("text")
        spec["text"] = [lettered(label, style.colour) for label in mark.labels]
        spec |= {"textposition": SIDES[style.label_side], "cliponaxis": False}

    if mark.name == "data":
        spec["hoverinfo"] = "x+y"
    elif mark.steps is not None and not style.is_trace:
        template = "step %{customdata:,}: %{y:.5g}<extra></extra>"
        spec |= {"hoverinfo": "all", "customdata": mark.steps.tolist(), "hovertemplate": template}
    return spec | {"mode": "+".join(modes) or "none"}


def _faint(colour: str | None, opacity: float) -> str | None:
    return colour if opacity == 1 else f"rgba{(*rgb(colour or GREY), round(opacity, 3))}"


def points(values: Floats) -> Any:
    """Nested lists for JSON, with a gap wherever a value is not finite."""
    finite = np.isfinite(values)
    return (values if finite.all() else np.where(finite, values.astype(object), np.array(None))).tolist()


def plotly_text(text: str) -> str:
    """Safe from Plotly's tags, templates and TeX."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def lettered(text: str, colour: str | None) -> str:
    """Safe text in a legible shade of a colour. The player sets the ink; elsewhere the paper is white."""
    safe = plotly_text(text)
    return coloured(safe, legible(colour, "var(--gdviz-ink,black)")) if colour and text else safe


def coloured(text: str, colour: str | None) -> str:
    return f'<span style="color:{colour}">{text}</span>'


def axis_id(letter: str, panel: int) -> str:
    """Plotly's name for an axis: x, x2, x3."""
    return letter if panel == 0 else f"{letter}{panel + 1}"
