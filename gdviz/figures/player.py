"""A scene as the JSON that `player.js` shows."""

import json

from gdviz.figures.plotly_chart import chart
from gdviz.figures.plotly_marks import Spec
from gdviz.figures.plotly_surface import surface_chart
from gdviz.scenes.scene import Scene, Surface


def to_json(scene: Scene | Surface) -> str:
    return as_json(figure_of(scene))


def figure_of(scene: Scene | Surface) -> Spec:
    parts: Spec = {"chart": surface_chart(scene) if isinstance(scene, Surface) else chart(scene)}
    if isinstance(scene, Scene) and scene.frames:
        parts |= vars(scene.frames) | {"values": scene.frames.values.tolist()}
    return parts


def difference(figure: Spec, known: Spec) -> Spec:
    """The figure, with None for each trace and each part of a layout that is the same in `known`."""
    new, old = figure["chart"], known["chart"]
    traces = [
        None if [trace] == old["traces"][at : at + 1] else trace for at, trace in enumerate(new["traces"])
    ]
    layouts = {
        name: {key: None if part == old[name].get(key) else part for key, part in new[name].items()}
        for name in ("layout", "narrow")
    }
    return figure | {"chart": new | layouts | {"traces": traces}}


def as_json(figure: object) -> str:
    return json.dumps(figure, separators=(",", ":"), allow_nan=False)
