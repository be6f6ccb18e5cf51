"""Small seaborn pictures for the page: grey on a clear ground, so that one picture suits both themes."""

import base64
import io
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gdviz.figures.fonts import families_for
from gdviz.scenes.styles import GREY

DPI = 170


def as_text(*names: str) -> dict[str, Any]:
    """Keywords under which users' names are not read as mathematics, and find a font in any script."""
    family = list(families_for(frozenset("".join(names))))
    return {"parse_math": False, "fontfamily": family, "color": GREY, "fontsize": 9.5}


def panel(width: float = 3.4, height: float = 2.4, left: float = 0.19, bottom: float = 0.19) -> Axes:
    """Margins are fixed, because fitting them would take a second drawing."""
    figure = Figure((width, height))
    return quiet(figure.add_axes((left, bottom, 0.96 - left, 0.92 - bottom)))


def quiet(axes: Axes) -> Axes:
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(GREY)
    axes.tick_params(colors=GREY, labelsize=9, length=2)
    axes.locator_params(nbins=4)
    axes.ticklabel_format(scilimits=(-3, 5))
    return axes


def data_url(axes: Axes) -> str:
    """The whole figure as a PNG. It is emptied afterwards, as its cycles would keep the data alive."""
    figure, file = axes.get_figure(root=True), io.BytesIO()
    assert figure is not None
    figure.savefig(file, format="png", dpi=DPI, transparent=True, pil_kwargs={"compress_level": 3})
    figure.clear()
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def dots(rows: int, colour: str) -> dict[str, Any]:
    """Keywords for a scatter plot: the more points, the smaller and fainter."""
    size, alpha = (18, 0.8) if rows < 200 else (9, 0.55) if rows < 800 else (5, 0.45)
    return {"color": colour, "s": size, "alpha": alpha, "linewidth": 0}
