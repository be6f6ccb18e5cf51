"""A scene as the JSON that `player.js` shows."""

import json

from gdviz.figures.plotly_chart import chart
from gdviz.figures.plotly_surface import surface_chart
from gdviz.scenes.scene import Scene, Surface


def to_json(scene: Scene | Surface) -> str:
    parts = {"chart": surface_chart(scene) if isinstance(scene, Surface) else chart(scene)}
    if isinstance(scene, Scene) and scene.frames:
        parts |= vars(scene.frames) | {"values": scene.frames.values.tolist()}
    return json.dumps(parts, separators=(",", ":"), allow_nan=False)
