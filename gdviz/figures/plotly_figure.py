"""A scene as a `go.Figure` with Plotly's own buttons and slider, for notebooks."""

from typing import TYPE_CHECKING

from gdviz.figures.plotly_chart import chart
from gdviz.figures.plotly_marks import Spec, plotly_text
from gdviz.scenes.scene import Frames, Scene

if TYPE_CHECKING:
    import plotly.graph_objects as go


def plotly_figure(scene: Scene) -> "go.Figure":
    import plotly.graph_objects as go  # slow to import, and the app does without

    spec, frames = chart(scene), scene.frames
    traces = spec["traces"]
    layout = spec["layout"] | {
        "template": "none",
        "width": 960,  # in a narrower notebook it scrolls, as the panels would run into each other
        "font": {"family": "Arial, Helvetica, sans-serif", "size": 12},
        "paper_bgcolor": "white",
    }
    if frames is None:
        return go.Figure(traces, layout)
    tracks = {index: trace.pop("track") for index, trace in enumerate(traces) if "track" in trace}

    def moved(frame: int) -> list[Spec]:
        return [{key: values[frame] for key, values in track.items()} for track in tracks.values()]

    for index, values in zip(tracks, moved(-1), strict=True):
        traces[index].update(values)
    names = list(map(str, frames.values.tolist()))
    layout |= _controls(frames, names) | {"height": layout["height"] + 130}
    poses = [{"name": name, "data": moved(at), "traces": list(tracks)} for at, name in enumerate(names)]
    return go.Figure(traces, layout, poses)


def _controls(frames: Frames, names: list[str]) -> Spec:
    def show(names: list[str | None] | None, milliseconds: int = 0) -> Spec:
        timing = {"frame": {"duration": milliseconds, "redraw": False}, "transition": {"duration": 0}}
        return {"method": "animate", "args": [names, {"mode": "immediate", **timing}]}

    buttons = [{"label": "Play", **show(None, min(frames.holds))}, {"label": "Pause", **show([None])}]
    buttons += [{"label": label, **show([names[frame]])} for label, frame in frames.jumps.items()]
    slider = {
        "active": len(names) - 1,
        "pad": {"t": 55},
        "ticklen": 0,
        "minorticklen": 0,
        "font": {"color": "rgba(0,0,0,0)"},  # the readout is the label of the current step alone
        "currentvalue": {"font": {"color": "#333"}},
        "steps": [
            {"label": plotly_text(readout), **show([name])}
            for name, readout in zip(names, frames.readouts, strict=True)
        ],
    }
    menu = {"type": "buttons", "direction": "right", "showactive": False, "x": 0, "xanchor": "left", "y": 0}
    return {"sliders": [slider], "updatemenus": [{**menu, "pad": {"t": 120}, "buttons": buttons}]}
