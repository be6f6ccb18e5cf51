"""Which stops of a slider a static page can afford to prepare."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from gdviz.board.sliders import Slider
from gdviz.descent import Descent

REACH = 15  # stops on either side of those that matter
DRAWN_LOSSES = 500


def run_seconds(descent: Descent) -> float:
    """About how long it takes to make and to draw. One that jumps counts as no time at all."""
    return 0 if descent.jumps else descent.loop_seconds + DRAWN_LOSSES * descent.objective.cost().seconds


def affordable(descent: Descent, seconds: float, most: int) -> int:
    """How many runs like this one fit in that time."""
    return min(most, int(seconds / max(run_seconds(descent), 1e-9)))


def thinned(slider: Slider, count: int, kept: Collection[float] = ()) -> Slider:
    """Its own value, those `kept`, and about `count` stops around them. A rate reaches beyond its limit."""
    kept = {slider.value, *kept}
    stops = sorted({*slider.stops, *kept})
    last = len(stops) - 1
    high = last if slider.name == "learning_rate" else min(stops.index(max(kept)) + REACH, last)
    low = max(min(stops.index(min(kept)), high - REACH) - REACH, 0)
    spread = np.linspace(high, low, count).round().astype(int)
    return replace(slider, stops=sorted({*kept, *(stops[place] for place in spread)}))
