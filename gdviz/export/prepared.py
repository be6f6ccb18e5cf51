"""All that an exported page can show: a sheet for each stop of its rate slider. The first is the run itself.

Besides the keys in `board/sheet.py`, each has a `glimpse`: what is seen while the slider is held there.
"""

from copy import copy
from dataclasses import asdict, replace

import numpy as np

from gdviz.board.live import LivePicture
from gdviz.board.sheet import words_of
from gdviz.board.sliders import Slider, sliders_of
from gdviz.descent import Descent
from gdviz.explain.diagnosis import Diagnosis
from gdviz.export.packing import Pack
from gdviz.figures.plotly_marks import Spec
from gdviz.scenes.overview import View

MOST_STOPS, FEWEST_STOPS = 18, 3
LOOP_SECONDS = 0.5  # for all stops together
DRAWN_LOSSES = 500
REACH = 15  # stops below the run's own rate, and twice as many below the highest


def affordable_stops(descent: Descent) -> int:
    """0 if there would be too few for a slider."""
    if descent.jumps:
        return MOST_STOPS
    seconds = descent.loop_seconds + DRAWN_LOSSES * descent.objective.cost().seconds
    count = min(MOST_STOPS, int(LOOP_SECONDS / seconds))
    return count if count >= FEWEST_STOPS else 0


def prepared(descent: Descent, view: View, stops: int) -> str:
    """Packed for the page."""
    first = Descent(copy(descent.design), descent.settings)  # so that its paths push out nobody else's
    pack, picture, slider = (
        Pack(),
        LivePicture(first, view),
        _thinned(sliders_of(first)["learning_rate"], stops),
    )

    def sheet(rate: float) -> Spec:
        run = first.vary(learning_rate=rate)
        glimpse = picture.changed({"changes": {slider.name: rate}, "held": slider.name})
        return words_of(run, Diagnosis(run), view) | {
            "figure": pack.add(picture.figure if rate == slider.value else LivePicture(run, view).figure),
            "glimpse": pack.add(glimpse),
            "sliders": [asdict(replace(slider, value=rate))] if stops else [],
        }

    return pack.as_text([sheet(rate) for rate in dict.fromkeys([slider.value, *slider.stops])])


def _thinned(slider: Slider, count: int) -> Slider:
    """Its own value, and so many stops from below that to beyond the limit."""
    last = len(slider.stops) - 1
    low = max(min(slider.stops.index(slider.value), last - REACH) - REACH, 0)
    places = np.linspace(last, low, count).round().astype(int)
    return replace(slider, stops=sorted({slider.value, *(slider.stops[place] for place in places)}))
