"""The rows as they are drawn: by class, and apart from those that are held out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.observations import Observations
from gdviz.core.sampling import some_rows
from gdviz.data.chosen import Feature
from gdviz.data.design import Design
from gdviz.scenes import styles
from gdviz.scenes.cloud import cloud_of
from gdviz.scenes.scene import Backdrop, Cloud, Limits, Mark
from gdviz.scenes.styles import Style
from gdviz.text import counted, shortened

MOST_DOTS = 600  # more rows than this are drawn as a cloud
MOST_HELD = 300  # more would hide the rows beneath them

Convert = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Group:
    name: str  # for the legend, if it needs an entry
    style: Style
    dots: tuple[Floats, Floats] | Cloud


def row_sets(design: Design) -> list[tuple[list[Feature], Observations]]:
    """The training rows, and then any that are held out."""
    held = design.observations.held_out
    return [(design.features, design.observations), *([(design.held_features, held)] if held else [])]


def groups_of(design: Design, places: Sequence[Floats], x_limits: Limits, y_limits: Limits) -> list[Group]:
    """`places` has the x and y of each of the `row_sets`. Held-out rows are hollow."""
    name = counted(design.rows, "training row") if len(places) > 1 else ""
    is_outnumbered = design.rows < min(int(design.is_held.sum()), MOST_HELD)
    kinds = [(name, styles.FEW_DATA if is_outnumbered else styles.DATA, np.full(design.rows, True))]
    if classes := design.classes:
        kinds = [
            (shortened(classes.negative, 14), styles.DATA, design.y == 0),
            (shortened(classes.positive, 14), styles.POSITIVE, design.y == 1),
        ]
    groups = []
    for name, style, is_member in kinds:
        x, y = places[0] if is_member.all() else places[0][:, is_member]
        is_cloud = design.rows > MOST_DOTS
        dots = cloud_of(x, y, x_limits, y_limits, style.colour or styles.GREY) if is_cloud else (x, y)
        groups.append(Group(name, style, dots))
    if held := design.observations.held_out:
        count, rows = len(held.y), some_rows(len(held.y), MOST_HELD)
        name = f"{count:,} held out" if count <= MOST_HELD else f"{MOST_HELD} of {count:,} held out"
        looks = [(name, styles.HELD_DATA, rows)]
        if classes:
            looks = [
                (name, replace(styles.DATA, is_hollow=True), rows[held.y[rows] == 0]),
                ("", replace(styles.POSITIVE, is_hollow=True), rows[held.y[rows] == 1]),
            ]
        groups += [Group(name, style, (places[1][0, at], places[1][1, at])) for name, style, at in looks]
    return groups


def dot_marks(groups: list[Group], to_x: Convert, to_y: Convert) -> list[Mark]:
    """The largest come on top."""
    return [
        Mark(to_x(group.dots[0]), to_y(group.dots[1]), group.style, name="data")
        for group in sorted(groups, key=lambda group: group.style.size)
        if not isinstance(group.dots, Cloud) and len(group.dots[0])
    ]


def backdrops(groups: list[Group], x_limits: Limits, y_limits: Limits) -> list[Backdrop]:
    return [Backdrop(group.dots, x_limits, y_limits) for group in groups if isinstance(group.dots, Cloud)]


def legend_of(groups: list[Group]) -> dict[str, Style]:
    return {group.name: group.style for group in groups if group.name}


def jittered(feature: Feature) -> Floats:
    """Its values, with those of text spread around their level."""
    jitter = np.random.default_rng(0).uniform(-0.18, 0.18, len(feature.values)) if feature.levels else 0.0
    return np.asarray(feature.values + jitter, dtype=float)
