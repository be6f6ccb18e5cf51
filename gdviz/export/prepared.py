"""All that a static page can show: a sheet for each stop of its sliders, and for each remedy.

Besides the keys in `board/sheet.py`, a sheet here has:

    values     of the sliders, by name, and their `notes`
    glimpses   by the name of a slider, what is seen while that is held here

A remedy names its sheet by position. The first sheet is the run itself.
"""

from contextlib import suppress
from copy import copy
from dataclasses import asdict
from itertools import product

from gdviz.board.live import LivePicture
from gdviz.board.sheet import words_of
from gdviz.board.sliders import Slider, sliders_of
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.diagnosis import Diagnosis
from gdviz.export.packing import Pack
from gdviz.export.stops import run_seconds
from gdviz.figures.plotly_marks import Spec
from gdviz.scenes.overview import View
from gdviz.settings import Settings


def prepared(descent: Descent, view: View, sliders: list[Slider], has_remedies: bool = False) -> str:
    """Packed for the page."""
    first = Descent(copy(descent.design), descent.settings)  # so that its paths push out nobody else's
    runs = {first.settings: first}
    for values in product(*(slider.stops for slider in sliders)):
        changes = {
            each.name: value for each, value in zip(sliders, values, strict=True) if value != each.value
        }
        with suppress(InputError):  # two stops that do not go together
            run = first.vary(**changes)
            runs.setdefault(run.settings, run)
    on_sliders = set(runs)
    for remedy in Diagnosis(first).remedies if has_remedies else []:
        run = first.vary(**remedy.changes)
        runs.setdefault(run.settings, run)

    pack, places = Pack(), {settings: place for place, settings in enumerate(runs)}
    pictures: dict[Settings, LivePicture] = {}

    def picture_of(run: Descent) -> LivePicture:
        if run.settings not in pictures:
            pictures[run.settings] = LivePicture(run, view)
        return pictures[run.settings]

    def sheet(run: Descent) -> Spec:
        diagnosis, own, figure = Diagnosis(run), sliders_of(run), picture_of(run).figure
        values = {each.name: own[each.name].value for each in sliders if each.name in own}
        glimpses = {}
        for name in values if run.settings in on_sliders else []:
            with suppress(InputError):  # a drag keeps the axes that the picture has with this slider unmoved
                unmoved = picture_of(run.vary(**{name: getattr(first.settings, name)}))
                glimpses[name] = pack.add(unmoved.changed({"changes": {name: values[name]}, "held": name}))
        # Finding remedies means running them, which is too slow for all stops of a loop, or of two sliders.
        is_worth_it = run is first or (len(sliders) == 1 and not run_seconds(run))
        remedies = diagnosis.remedies if has_remedies and is_worth_it else []
        leads = {remedy.label: places.get(run.vary(**remedy.changes).settings) for remedy in remedies}
        return words_of(run, diagnosis, view) | {
            "figure": pack.add(figure | {"settings": values}),
            "values": values,
            "notes": {name: own[name].note for name in values},
            "is_fixed": run.settings not in on_sliders,
            "glimpses": glimpses,
            "remedies": [{"label": label, "sheet": at} for label, at in leads.items() if at is not None],
        }

    return pack.as_text({"sliders": list(map(asdict, sliders)), "sheets": list(map(sheet, runs.values()))})
