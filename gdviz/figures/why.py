"""The charts of the "Why" tab."""

from dataclasses import replace

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent import Descent
from gdviz.explain.causes import direction_terms
from gdviz.explain.valley import share_text, shares_left
from gdviz.explain.verdict import judge
from gdviz.figures import theme
from gdviz.figures.chart import Chart, Panel, arrange, base_layout
from gdviz.figures.loss_panel import StepAxis
from gdviz.figures.path_panel import PathPanel
from gdviz.figures.plane import Plane
from gdviz.figures.table import shown
from gdviz.figures.theme import Spec, axis, literal, padded, points, trace
from gdviz.text import exact, listed, number, shortened

MOST_TERMS = 8
MOST_DIRECTIONS = 10


def coefficient_paths(descent: Descent, units: str) -> Chart:
    """A small panel for each term, or for those furthest from OLS if there are many."""
    steps, thetas = descent.samples
    paths, ols = shown(descent, thetas, units), shown(descent, descent.ols, units)
    misses = np.nan_to_num(abs(descent.tolerance.misses(thetas[-1])[: len(ols)]), nan=np.inf)
    terms = sorted(np.argsort(-misses, kind="stable")[:MOST_TERMS].tolist())
    in_reach = descent.is_in_reach(thetas)
    step_axis = StepAxis(descent.steps)

    panels = []
    for position, term in enumerate(terms):
        seen = np.append(paths[in_reach, term], ols[term])
        limits = padded(seen.min(), seen.max(), 0.12)
        heights = np.where(abs(paths[:, term]) < 1e6 * np.abs(limits).max(), paths[:, term], np.nan)
        heights[np.flatnonzero(in_reach)[-1] + 3 :] = np.nan  # or a blow-up would fill the panel
        lines = [
            trace(position, step_axis.place(steps), heights, line={"color": theme.GD_COLOUR, "width": 2.5}),
            trace(position, step_axis.limits, [ols[term]] * 2, line={**theme.OLS_LINE, "width": 2}),
        ]
        x_axis = step_axis.spec() | {"nticks": 3}
        y_axis = axis("", limits, nticks=4)
        panels.append(Panel(literal(descent.terms[term], 22), f"{units} units", x_axis, y_axis, lines))
    return arrange(
        "Each coefficient against the step, with its OLS value", panels, 130, across=4, narrow_across=2
    )


def valley_bars(descent: Descent) -> Chart:
    left = shares_left(descent)
    last = len(left) - 1
    shown = [at for at in range(len(left)) if at < 3 or at > last - (MOST_DIRECTIONS - 3)]
    names = ["steepest" if at == 0 else "flattest" if at == last else str(at + 1) for at in shown]
    labels = []
    for at in shown:
        terms = listed([shortened(descent.terms[term], 16) for term in direction_terms(descent, at)], 3)
        labels.append(f"  <b>{share_text(left[at])}</b>   {literal(terms, 44)}")
    rows = list(range(len(shown)))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": points(100 * (1 - left[shown]).clip(min=0)),
        "y": rows,
        "marker": {"color": "rgba(227, 102, 14, 0.38)"},
        "hovertext": [f"curvature {number(descent.curvatures[at])}" for at in shown],
        "hoverinfo": "text",
    }
    x_axis = axis("share of the distance to OLS that is closed", (0, 101), ticksuffix="%")
    y_axis = axis("", (len(shown) - 0.5, -0.5), tickvals=rows, ticktext=names, showgrid=False)
    text = trace(0, [0] * len(rows), rows, text=labels, textposition="middle right")
    panel = Panel("Directions of the valley", "and the terms that make up each", x_axis, y_axis, [bars, text])
    return arrange("The share of the distance closed along each direction", [panel], 30 * len(shown) + 10)


def side_by_side(before: Descent, after: Descent, pair: tuple[int, int]) -> Chart:
    panels = []
    for position, descent in enumerate([before, after]):
        thetas = descent.samples[1]
        path = PathPanel(Plane(descent, pair, [thetas]), position)
        scaling = {"none": "Not scaled", "minmax": "Min-max scaled"}.get(
            descent.settings.scaling, "Standardized"
        )
        panel = path.panel([path.trail(thetas), path.trace(thetas[-1:], marker=theme.GD_DOT)])
        condition = number(descent.problem.valley.condition_number, 3)
        facts = f"condition number {condition}, rate {exact(descent.rate)}"
        panels.append(replace(panel, title=f"{scaling}: {judge(descent)}", subtitle=facts))
    return arrange("The path of descent before and after scaling", panels)


def surface(descent: Descent, pair: tuple[int, int]) -> Chart:
    thetas = descent.samples[1]
    plane = Plane(descent, pair, [thetas])
    floor = float(descent.losses(descent.ols))

    def heights(x: Floats, y: Floats) -> Floats:
        return floor + descent.loss_weight * plane.excess_squares(x, y)

    # A grid of rings around OLS follows the valley however narrow it is.
    path_x, path_y = plane.place(thetas[descent.is_in_reach(thetas)])
    rim = 1.15 * np.sqrt(plane.excess_squares(path_x, path_y).max()) or 1
    x, y = np.stack([plane.ring(radius) for radius in np.linspace(0, rim, 20)], axis=1)
    bowl = {
        "type": "surface",
        **{"x": points(x), "y": points(y), "z": points(heights(x, y))},
        "colorscale": [[0, theme.OLS_COLOUR], [0.3, "#9db8d1"], [1, "#c9ced6"]],
        "opacity": 0.45,
        "showscale": False,
        "contours": {"z": {"show": True, "color": theme.GREY, "highlight": False}}
        | {side: {"highlight": False} for side in "xy"},
    }

    def above(x: Floats, y: Floats, **style: object) -> Spec:
        return {"type": "scatter3d", "x": points(x), "y": points(y), "z": points(heights(x, y)), **style}

    ends = np.array([[path_x[-1], path_y[-1]], plane.centre]).T
    traces = [
        bowl,
        above(path_x, path_y, mode="lines", line={"color": theme.GD_COLOUR, "width": 7}),
        above(*ends, mode="markers+text", text=["", "OLS"], textposition="bottom center")
        | {"marker": {"color": [theme.GD_COLOUR, theme.OLS_COLOUR], "size": 9, "opacity": 1}},
    ]
    look = {"gridcolor": theme.CONTOUR_COLOUR, "zeroline": False, "showspikes": False, "nticks": 5}
    titles = [*plane.titles, descent.loss_name]
    scene: Spec = {
        f"{side}axis": {"title": {"text": literal(title, 40)}, "exponentformat": "power", **look}
        for side, title in zip("xyz", titles, strict=True)
    }
    scene |= {"aspectmode": "manual", "aspectratio": {"x": 1.3, "y": 1.3, "z": 0.8}}

    def seen_from(distance: float) -> Spec:
        eye = {"x": 0.9 * distance, "y": -1.35 * distance, "z": 1.35 * distance}
        return {"scene": scene | {"camera": {"eye": eye, "center": {"z": -0.2}}}}

    layout = (
        base_layout(460) | seen_from(1.05) | {"margin": dict.fromkeys("lrtb", 0), "dragmode": "turntable"}
    )
    traces = [spec | {"hoverinfo": "skip"} for spec in traces]
    return Chart(
        "The loss as a surface, with descent's path on it", traces, layout, seen_from(1.6) | {"height": 340}
    )
