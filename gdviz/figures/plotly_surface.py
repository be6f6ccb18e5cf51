"""The loss surface in Plotly's format."""

from gdviz.core.arrays import Floats
from gdviz.figures.plotly_chart import base_layout
from gdviz.figures.plotly_marks import Spec, plotly_text, points
from gdviz.scenes.scene import Surface
from gdviz.scenes.styles import GD_COLOUR, GREY, OLS_COLOUR


def surface_chart(surface: Surface) -> Spec:
    contours = {"z": {"show": True, "color": GREY, "highlight": False}}
    contours |= {side: {"highlight": False} for side in "xy"}
    colours = [[0, OLS_COLOUR], [0.3, "#9db8d1"], [1, "#c9ced6"]]
    label = {"text": [surface.bottom_label], "textposition": "bottom center"}
    traces = [
        _trace(
            surface.bowl, type="surface", colorscale=colours, opacity=0.45, showscale=False, contours=contours
        ),
        _trace(surface.path, mode="lines", line={"color": GD_COLOUR, "width": 7}),
        _trace(surface.path[:, -1:], mode="markers", marker={"color": GD_COLOUR, "size": 5}),
        _trace(surface.bottom, mode="markers+text", marker={"color": OLS_COLOUR, "size": 5}, **label),
    ]
    look = {"gridcolor": "rgba(127, 136, 148, 0.55)", "zeroline": False, "showspikes": False, "nticks": 5}
    axes: Spec = {
        f"{side}axis": {"title": {"text": plotly_text(title)}, "exponentformat": "power", **look}
        for side, title in zip("xyz", surface.titles, strict=True)
    }
    axes |= {"aspectmode": "manual", "aspectratio": {"x": 1.3, "y": 1.3, "z": 0.8}}

    def seen_from(distance: float) -> Spec:
        eye = {"x": 0.9 * distance, "y": -1.35 * distance, "z": 1.35 * distance}
        return {"scene": axes | {"camera": {"eye": eye, "center": {"z": -0.2}}}}

    layout = (
        base_layout(460) | seen_from(1.05) | {"margin": dict.fromkeys("lrtb", 0), "dragmode": "turntable"}
    )
    narrow = seen_from(1.6) | {"height": 340}
    return {"description": surface.description, "traces": traces, "layout": layout, "narrow": narrow}


def _trace(places: Floats, **style: object) -> Spec:
    return {
        "type": "scatter3d",
        **dict(zip("xyz", points(places), strict=True)),
        "hoverinfo": "skip",
        **style,
    }
