"""Still contours on which a click chooses the start."""

from dataclasses import replace

import numpy as np

from gdviz.descent import Descent
from gdviz.scenes.path_panel import PathPanel
from gdviz.scenes.plane import Plane
from gdviz.scenes.scene import Scene
from gdviz.text import shortened


def start_map(descent: Descent, pair: tuple[int, int]) -> Scene:
    # The window is centred on OLS and does not follow the start, so it stays still between clicks.
    plane = Plane(descent, pair, [np.array([0 * descent.start]), np.array([2 * descent.path.exact])])
    path = PathPanel(plane)
    panel = path.panel([path.trail(descent.path.samples[1])], "Click to start there")
    # The sidebar has no room for axis titles.
    across, up = (shortened(descent.terms[term], 13) for term in pair)
    subtitle = f"→ {across}   ↑ {'loss' if plane.is_parabola else up}"
    panel = replace(panel, subtitle=subtitle, x=replace(panel.x, title=""), y=replace(panel.y, title=""))
    return Scene("Contours of the loss; a click sets the start", [panel], height=175)
