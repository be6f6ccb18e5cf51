"""The look of every figure. Each colour works on white and on black, and for colour-blind readers."""

import html
import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdviz.text import shortened

Spec = dict[str, Any]  # part of a Plotly figure

OLS_COLOUR = "#1f86d6"
GD_COLOUR = "#e3660e"
GHOST_COLOUR = "rgba(227, 102, 14, 0.5)"
GREY = "#7f8894"
GRID_COLOUR = "rgba(127, 136, 148, 0.16)"
CONTOUR_COLOUR = "rgba(127, 136, 148, 0.55)"

OLS_LINE: Spec = {"color": OLS_COLOUR, "width": 3, "dash": "9px,7px"}
GD_LINE: Spec = {"color": GD_COLOUR, "width": 4}
GD_DOT: Spec = {"color": GD_COLOUR, "size": 12, "line": {"color": "white", "width": 1.5}}


def literal(name: str, most: int = 26) -> str:
    """A user's text, short enough for an axis, and safe from Plotly's tags, templates and TeX."""
    return html.escape(shortened(name, most), quote=False).replace("%", "&#37;").replace("$", "&#36;")


def coloured(text: str, colour: str) -> str:
    return f'<span style="color:{colour}">{text}</span>'


LEGEND = f"{coloured('━━ descent', GD_COLOUR)}   {coloured('╍╍ OLS', OLS_COLOUR)}"


def points(values: ArrayLike) -> Any:
    """Nested lists for JSON, with a gap wherever a value is not finite."""
    array = np.asarray(values, dtype=float)
    finite = np.isfinite(array)
    return (array if finite.all() else np.where(finite, array.astype(object), np.array(None))).tolist()


def trace(panel: int, x: ArrayLike, y: ArrayLike, **style: Any) -> Spec:
    """An SVG scatter trace: the only kind that Plotly can move without redrawing the figure."""
    mode = "+".join(mode for key, mode in _MODES if key in style)
    where = {"xaxis": axis_id("x", panel), "yaxis": axis_id("y", panel), "x": points(x), "y": points(y)}
    return {"type": "scatter", "mode": mode, "hoverinfo": "skip", **where, **style}


_MODES = [("line", "lines"), ("marker", "markers"), ("text", "text")]


def axis(title: str, limits: tuple[float, float] | None = None, **style: Any) -> Spec:
    fixed = {"range": [float(limit) for limit in limits]} if limits else {}
    return {
        "title": {"text": title, "standoff": 6},
        "type": "linear",
        "gridcolor": GRID_COLOUR,
        "zeroline": False,
        "fixedrange": True,
        "exponentformat": "power",
        "minexponent": 4,
        "separatethousands": True,
        "nticks": 6,
        "ticks": "",
        "ticklabelstandoff": 3,
        **fixed,
        **style,
    }


def log_axis(title: str, exponents: tuple[float, float]) -> Spec:
    decades = math.ceil((exponents[1] - exponents[0]) / 6)
    return axis(title, exponents, type="log", dtick=decades, minexponent=3)


def axis_id(letter: str, panel: int) -> str:
    """Plotly's name for an axis: x, x2, x3."""
    return letter if panel == 0 else f"{letter}{panel + 1}"


def padded(low: float, high: float, share: float = 0.06) -> tuple[float, float]:
    margin = share * (high - low) or share * abs(high) or 1
    return float(low - margin), float(high + margin)
