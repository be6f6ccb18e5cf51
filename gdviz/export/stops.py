"""Which stops of a slider a static page can afford to prepare."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from gdviz.core.jump import JumpedPath
from gdviz.descent import Descent
from gdviz.export.sliders import Slider

REACH = 15  # stops on either side of those that matter
DRAWN_LOSSES = 500
SECONDS_A_STEP, SECONDS_A_PRODUCT = 2e-5, 2e-9  # rough, and fixed so that every machine writes the same page


def loop_seconds(descent: Descent) -> float:
    """About how long the run takes, if it has to take every step."""
    if JumpedPath.applies(descent.objective, descent.method):
        return 0
    terms = len(descent.terms)
    rows = descent.method.batch_size or (descent.design.rows if descent.design.classes else terms)
    # A logistic loss that is drawn reads every row, too.
    drawing = DRAWN_LOSSES * descent.design.rows * terms if descent.design.classes else 0
    return descent.steps * SECONDS_A_STEP + (descent.steps * rows * terms + drawing) * SECONDS_A_PRODUCT


def affordable(descent: Descent, seconds: float, most: int) -> int:
    """How many runs like this one fit in that time."""
    return min(most, int(seconds / max(loop_seconds(descent), 1e-9)))


def thinned(slider: Slider, count: int, kept: Collection[float] = ()) -> Slider:
    """Its own value, those `kept`, and about `count` stops around them. A rate reaches beyond its limit."""
    kept = {slider.value, *kept}
    stops = sorted({*slider.stops, *kept})
    last = len(stops) - 1
    high = last if slider.name == "learning_rate" else min(stops.index(max(kept)) + REACH, last)
    low = max(min(stops.index(min(kept)), high - REACH) - REACH, 0)
    spread = np.linspace(high, low, count).round().astype(int)
    return replace(slider, stops=sorted({*kept, *(stops[place] for place in spread)}))
