"""Many figures in little room: rounded below a pixel, with no part twice, and compressed."""

import base64
import gzip
import math
from typing import Any

import numpy as np

from gdviz.figures.player import as_json
from gdviz.figures.plotly_marks import Spec, points

DIGITS_ACROSS = 3  # a panel has at least 10**3 positions
DIGITS_ON_HOVER = 5


class Pack:
    def __init__(self) -> None:
        self._places: dict[str, int] = {}  # of each part, by its JSON

    def add(self, figure: Spec) -> Spec:
        """The figure, with a place in the pack for each trace and each part of a layout."""
        chart = figure["chart"]
        traces = [self._place(_rounded_trace(trace, chart["layout"])) for trace in chart["traces"]]
        layouts = {
            name: {key: self._place(part) for key, part in chart[name].items()}
            for name in ("layout", "narrow")
        }
        return figure | {"chart": chart | layouts | {"traces": traces, "handles": []}, "edition": None}

    def as_text(self, contents: list[Spec]) -> str:
        """`web_page.js` unpacks this."""
        whole = f'{{"parts":[{",".join(self._places)}],"contents":{as_json(contents)}}}'
        return base64.b64encode(gzip.compress(whole.encode(), compresslevel=6, mtime=0)).decode()

    def _place(self, part: Any) -> int:
        return self._places.setdefault(as_json(part), len(self._places))


def _rounded_trace(trace: Spec, layout: Spec) -> Spec:
    def rounded(holder: Spec) -> Spec:
        axes = {side: layout[f"{side}axis{trace[f'{side}axis'][1:]}"] for side in "xy" if side in holder}
        return holder | {side: _rounded(holder[side], axis, has_hover) for side, axis in axes.items()}

    if trace["name"] == "data":  # the same in every figure
        return trace
    has_hover = trace["hoverinfo"] != "skip"
    return rounded(trace) | ({"track": rounded(trace["track"])} if "track" in trace else {})


@np.errstate(all="ignore")
def _rounded(values: Any, axis: Spec, has_hover: bool) -> Any:
    numbers, (low, high) = np.array(values, dtype=float), axis["range"]
    on_screen = DIGITS_ACROSS - math.floor(math.log10(abs(high - low) or 1))
    if axis["type"] != "log" and not has_hover:
        return points(numbers.round(on_screen))
    decimals = DIGITS_ON_HOVER - 1 - np.nan_to_num(np.floor(np.log10(abs(numbers))), posinf=0, neginf=0)
    if axis["type"] != "log":
        decimals = np.maximum(decimals, on_screen)
    each = map(round, numbers.ravel().tolist(), decimals.astype(int).ravel().tolist())
    return points(np.reshape(list(each), numbers.shape))
