"""The pictures of the "Why" tab."""

from dataclasses import replace

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.path import Path
from gdviz.descent import Descent
from gdviz.explain.caption import loss_name
from gdviz.explain.causes import direction_terms
from gdviz.explain.valley import share_text, shares_left
from gdviz.explain.verdict import judge
from gdviz.explain.worked_step import WorkedStep
from gdviz.scenes import styles
from gdviz.scenes.answers import answers
from gdviz.scenes.loss_panel import along, level, step_axis
from gdviz.scenes.path_panel import PathPanel
from gdviz.scenes.plane import Plane, is_in_reach
from gdviz.scenes.scene import Axis, Mark, Panel, Scene, Surface, Table, padded
from gdviz.scenes.styles import Style
from gdviz.scenes.tables import shown
from gdviz.text import exact, listed, number, shortened

MOST_TERMS = 8
MOST_DIRECTIONS = 10


def coefficient_paths(path: Path, units: str) -> Scene:
    """A small panel for each term, or for those furthest from the answer if there are many."""
    objective, (steps, thetas) = path.objective, path.samples
    paths, ols = (shown(objective, path.exact, each, units) for each in (thetas, path.answer))
    misses = np.nan_to_num(abs(path.tolerance.misses(thetas[-1])[: len(ols)]), nan=np.inf)
    in_reach = is_in_reach(objective, thetas, path.start)
    x = replace(step_axis(path.steps), most_ticks=3)

    panels = []
    for term in sorted(np.argsort(-misses, kind="stable")[:MOST_TERMS].tolist()):
        seen = np.append(paths[in_reach, term], ols[term])
        y = Axis("", padded(np.nanmin(seen), np.nanmax(seen), 0.12), most_ticks=4)
        heights = np.where(abs(paths[:, term]) < 1e6 * np.abs(y.limits).max(), paths[:, term], np.nan)
        heights[np.flatnonzero(in_reach)[-1] + 3 :] = np.nan  # or a blow-up would fill the panel
        marks = [Mark(along(x, steps), heights, styles.GD_CURVE), level(x, ols[term])]
        panels.append(Panel(shortened(objective.terms[term], 22), f"{units} units", x, y, marks))
    return Scene("Each coefficient against the step, with its exact value", panels, height=130, across=(4, 2))


def valley_bars(path: Path) -> Scene:
    objective, left = path.objective, shares_left(path)
    last = len(left) - 1
    directions = [at for at in range(len(left)) if at < 3 or at > last - (MOST_DIRECTIONS - 3)]
    rows, names, labels = -np.arange(len(directions), dtype=float), [], []
    for at in directions:
        terms = listed([shortened(objective.terms[term], 16) for term in direction_terms(objective, at)], 3)
        names.append("steepest" if at == 0 else "flattest" if at == last else str(at + 1))
        labels.append(f"  {share_text(left[at])}:  {shortened(terms, 44)}")

    ends = np.outer(100 * (1 - left[directions]).clip(min=0), [0, 1, np.nan])
    bars = Mark(ends.ravel(), rows.repeat(3), Style(styles.GD_COLOUR, width=24, opacity=0.38))
    percentages = {float(share): f"{share}%" for share in range(0, 101, 25)}
    x = Axis(f"share of the distance to {objective.answer} that is closed", (0, 101), ticks=percentages)
    y = Axis("", (rows[-1] - 0.5, 0.5), ticks=dict(zip(rows.tolist(), names, strict=True)))
    marks = [bars, Mark(0 * rows, rows, Style(), labels)]
    panel = Panel("Directions of the valley", "and the terms that make up each", x, y, marks)
    return Scene("The share of the distance closed along each direction", [panel], height=30 * len(rows) + 10)


def side_by_side(before: Descent, after: Descent, pair: tuple[int, int]) -> Scene:
    panels = []
    for descent in (before, after):
        thetas = descent.path.samples[1]
        path = PathPanel(Plane(descent.path, answers(descent), pair, [thetas]))
        scaling = {"none": "Not scaled", "minmax": "Min-max scaled"}.get(
            descent.settings.scaling, "Standardized"
        )
        panel = path.panel([path.trail(thetas), path.mark(thetas[-1:], styles.GD_DOT)])
        condition = number(descent.objective.condition_number, 3)
        facts = f"condition number {condition}, rate {exact(descent.method.rate)}"
        panels.append(replace(panel, title=f"{scaling}: {judge(descent)}", subtitle=facts))
    return Scene("The path of descent before and after scaling", panels)


def surface(descent: Descent, pair: tuple[int, int]) -> Surface:
    thetas = descent.path.samples[1]
    plane = Plane(descent.path, answers(descent), pair, [thetas])

    def raised(x: Floats, y: Floats) -> Floats:
        return np.array([x, y, plane.loss(x, y)])

    # A grid of rings around the answer follows the valley however narrow it is.
    path = plane.place(thetas[is_in_reach(descent.objective, thetas, descent.start)])
    rim = 1.15 * np.sqrt(plane.excess_loss(*path).max()) or 1
    rings = np.stack([plane.ring(radius) for radius in np.linspace(0, rim, 20)], axis=1)
    titles, bottom = (*plane.titles, loss_name(descent.objective)), raised(*plane.centre[:, None])
    if not descent.objective.has_answer:
        bottom = np.full_like(bottom, np.nan)
    description = "The loss as a surface, with descent's path on it"
    return Surface(description, titles, raised(*rings), raised(*path), bottom, descent.objective.label)


def step_table(terms: list[str], worked: WorkedStep) -> Table:
    rows = zip(terms, np.transpose(list(worked.columns.values())), strict=True)
    cells = [[term, *(number(value, 6) for value in row)] for term, row in rows]
    return Table(["Term (scaled units)", *worked.columns], [cells])
