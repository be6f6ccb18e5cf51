"""What a picture consists of. Nothing here knows the model, or any plotting library."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from gdviz.core.arrays import Floats, Ints
from gdviz.scenes.styles import GREY, Style

Limits = tuple[float, float]


@dataclass(frozen=True)
class Mark:
    """A line, dots or labels. NaN leaves a gap. If it moves, x or y has a row for each frame."""

    x: Floats
    y: Floats
    style: Style
    labels: Sequence[str] = ()
    name: str = ""
    steps: Ints | None = None  # for each point, the step that it shows

    @property
    def moves(self) -> bool:
        return self.x.ndim == 2 or self.y.ndim == 2

    def in_frame(self, frame: int) -> tuple[Floats, Floats]:
        return self.x[frame] if self.x.ndim == 2 else self.x, self.y[frame] if self.y.ndim == 2 else self.y


@dataclass(frozen=True)
class Axis:
    title: str
    limits: Limits  # on a logarithmic axis, as powers of ten
    is_log: bool = False
    most_ticks: int = 6
    ticks: dict[float, str] = field(default_factory=dict)  # in place of round numbers

    def drawable(self, values: Floats) -> Floats:
        """With gaps for those that have blown up too far to be clipped."""
        low, high = self.limits
        return (
            values if self.is_log else np.where(abs(values) < abs(high) + 1e9 * (high - low), values, np.nan)
        )

    @np.errstate(divide="ignore", invalid="ignore")
    def share(self, values: Floats) -> Floats:
        """Positions from 0 to 1. What has left the picture stays at its edge."""
        low, high = self.limits
        along = np.nan_to_num(np.log10(values) if self.is_log else values, nan=high)
        return np.asarray((along.clip(low, high) - low) / (high - low))


@dataclass(frozen=True, eq=False)
class Cloud:
    """Many points as a grid of shades, from 0 for none. The first row is the top."""

    shades: NDArray[np.uint8]
    colour: str = GREY
    opacities = (0, 150, 175, 200, 220, 240, 255)  # of each shade


@dataclass(frozen=True)
class Backdrop:
    cloud: Cloud
    x_limits: Limits
    y_limits: Limits


@dataclass(frozen=True)
class Handle:
    """A place on a panel that can be dragged."""

    name: str
    x: float
    y: float
    moves_along: str  # "x", "y" or "xy"


@dataclass(frozen=True)
class Panel:
    title: str
    subtitle: str
    x: Axis
    y: Axis
    marks: list[Mark]  # the last is on top
    backdrops: Sequence[Backdrop] = ()
    legend: dict[str, Style] = field(default_factory=dict)
    width: float = 1.0  # relative to the other panels
    scale_ratio: float | None = None  # the length of a unit of y over that of x, where shapes matter
    handles: Sequence[Handle] = ()


@dataclass(frozen=True)
class Frames:
    scrubber: str  # what the frames range over, such as "Step"
    values: Ints | Floats  # of that, in each frame
    readouts: list[str]
    holds: list[int]  # milliseconds to stay on each frame
    jumps: dict[str, int]  # the frames that have a button, by its label
    workings: Sequence[str] = ()  # the arithmetic of each frame's step, where that fits in a line


@dataclass(frozen=True)
class Scene:
    description: str  # for screen readers
    panels: list[Panel]
    frames: Frames | None = None
    height: int = 300  # of a panel, in pixels
    across: tuple[int, int] = (3, 1)  # panels in a row, on a wide screen and on a narrow one


@dataclass(frozen=True)
class Surface:
    """The loss in three dimensions. Each array holds x, y and the height."""

    description: str
    titles: tuple[str, str, str]
    bowl: Floats
    path: Floats
    bottom: Floats  # NaN if there is none
    bottom_label: str


@dataclass(frozen=True)
class Table:
    """The first cell of a row is its heading. In a comparison, the next two are exact and descent."""

    header: Sequence[str]
    sections: Sequence[Sequence[Sequence[str]]]
    note: str = ""
    is_comparison: bool = False
    step: int | None = None  # if it is of one step of the run, so that it can follow the player


def padded(low: float, high: float, share: float = 0.06) -> Limits:
    margin = share * (high - low) or share * abs(high) or 1
    return float(low - margin), float(high + margin)


def below_a_pixel(points: Floats, x_limits: Limits, y_limits: Limits) -> Floats:
    """Rounded more finely than any panel with these limits can show. Short numbers are quicker to send."""
    return points.round(4 - int(np.log10(min(np.ptp(x_limits), np.ptp(y_limits))) // 1))
