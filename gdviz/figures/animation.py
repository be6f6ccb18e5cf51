"""An animation: a still chart in which a few traces move."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats, Ints
from gdviz.figures.chart import Chart
from gdviz.figures.theme import Spec, literal

if TYPE_CHECKING:
    import plotly.graph_objects as go

FRAMES = 220
TICK = 16  # milliseconds: one frame at 60 a second


@dataclass(frozen=True)
class Animation:
    """A trace that moves has a "track": for each attribute that changes, its value in every frame."""

    chart: Chart
    scrubber: str  # what the frames range over, such as "Step"
    names: list[str]
    readouts: list[str]
    holds: list[int]  # milliseconds to stay on each frame
    jumps: dict[str, int] = field(default_factory=dict)  # button label: frame
    shown: int = -1  # the frame that is on view before anything is played


def choose_frames(steps: Ints, screen: Floats, required: list[int]) -> tuple[Ints, list[int]]:
    """Positions in `steps` that make the picture move evenly, and how long to hold each.

    `screen` has a row for each step: where the things that move are, in panel widths.
    """
    moves = np.abs(np.diff(screen, axis=0)).max(axis=1, initial=0)
    travelled = np.concatenate([[0], np.cumsum(np.minimum(moves, 0.2))])
    even = np.searchsorted(travelled, np.linspace(0, travelled[-1], FRAMES)).clip(max=len(steps) - 1)
    frames = np.unique(np.concatenate([even, np.searchsorted(steps, [0, *required])]))
    # A big leap, as in a zigzag, is held long enough to be seen.
    leaps = np.diff(travelled[frames], append=travelled[-1])
    extra = np.where(leaps > 0.04, 1500 * leaps, 0)
    extra *= min(1, 4000 / max(extra.sum(), 1))
    return frames, (TICK + extra).astype(int).tolist()


def step_jumps(steps: Ints, key_steps: list[int]) -> dict[str, int]:
    labels = [*map(str, key_steps[:-1]), "Final"]
    return dict(zip(labels, np.searchsorted(steps, key_steps).tolist(), strict=True))


def on_screen(values: Floats, limits: tuple[float, float]) -> Floats:
    """Positions from 0 to 1 along an axis. What has left the picture stays at its edge."""
    clipped = np.nan_to_num(values, nan=limits[1]).clip(*limits)
    return np.asarray((clipped - limits[0]) / (limits[1] - limits[0]))


def to_plotly(animation: Animation) -> "go.Figure":
    """The animation with Plotly's own buttons and slider, for notebooks."""
    import plotly.graph_objects as go

    traces = [dict(trace) for trace in animation.chart.traces]
    tracks = {index: trace.pop("track") for index, trace in enumerate(traces) if "track" in trace}

    def moved(frame: int) -> list[Spec]:
        return [{key: values[frame] for key, values in track.items()} for track in tracks.values()]

    def show(names: list[str | None] | None, milliseconds: int = 0) -> Spec:
        timing = {"frame": {"duration": milliseconds, "redraw": False}, "transition": {"duration": 0}}
        return {"method": "animate", "args": [names, {"mode": "immediate", **timing}]}

    for index, values in zip(tracks, moved(animation.shown), strict=True):
        traces[index].update(values)
    names = animation.names
    buttons = [{"label": "Play", **show(None, TICK)}, {"label": "Pause", **show([None])}]
    buttons += [{"label": label, **show([names[frame]])} for label, frame in animation.jumps.items()]
    slider = {
        "active": animation.shown % len(names),
        "pad": {"t": 55},
        "ticklen": 0,
        "minorticklen": 0,
        "font": {"color": "rgba(0,0,0,0)"},  # the readout is the label of the current step alone
        "currentvalue": {"font": {"color": "#333"}},
        "steps": [
            {"label": literal(readout, 200), **show([name])}
            for name, readout in zip(names, animation.readouts, strict=True)
        ],
    }
    menu = {"type": "buttons", "direction": "right", "showactive": False, "x": 0, "xanchor": "left", "y": 0}
    layout = {
        **animation.chart.layout,
        "template": "none",
        "height": animation.chart.layout["height"] + 130,
        "width": 960,  # in a narrower notebook it scrolls, as the panels would run into each other
        "font": {"family": "Arial, Helvetica, sans-serif", "size": 12},
        "paper_bgcolor": "white",
        "sliders": [slider],
        "updatemenus": [{**menu, "pad": {"t": 120}, "buttons": buttons}],
    }
    frames = [{"name": name, "data": moved(i), "traces": list(tracks)} for i, name in enumerate(names)]
    return go.Figure(data=traces, layout=layout, frames=frames)
