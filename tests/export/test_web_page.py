import json
import subprocess
import sys
from html import escape

import numpy as np
import pytest
from numpy.testing import assert_allclose

import gdviz
from gdviz.export.web_page import why_no_slider
from gdviz.figures.player import to_json
from gdviz.scenes.overview import View, overview
from tests.descents import descend
from tests.export.pages import unpacked
from tests.reference import AWKWARD_NAMES


def test_the_page_holds_the_figure_verdict_and_table_of_its_view():
    run, view = gdviz.example("diamonds"), View("scaled", "depth", True, (2, 3), 100)
    page = run.to_html(view.units, view.feature, view.log_loss, view.pair, view.table_step)
    pack, wanted = unpacked(page), json.loads(to_json(overview(run._descent, view)))
    figure = pack["contents"][0]["figure"]
    assert figure["readouts"] == wanted["readouts"]
    layout = {key: pack["parts"][at] for key, at in figure["chart"]["layout"].items()}
    assert layout == wanted["chart"]["layout"]
    for at, trace in zip(figure["chart"]["traces"], wanted["chart"]["traces"], strict=True):
        for side in "xy":
            axis = layout[trace[f"{side}axis"].replace(side, f"{side}axis")]
            place = np.log10 if axis["type"] == "log" else np.asarray
            both = [each.get("track", {}).get(side, each.get(side)) for each in (pack["parts"][at], trace)]
            assert_allclose(*place(np.array(both, dtype=float)), rtol=0, atol=np.ptp(axis["range"]) / 2000)
    assert escape(run.diagnosis.explanation) in page
    assert "scaled units" in page and "Descent, step 100" in page


def test_a_notebook_gets_the_verdict_and_the_table_with_names_as_text(awkward):
    summary = gdviz.descend(awkward, "+y", AWKWARD_NAMES)._repr_html_()
    assert "Converged." in summary and len(summary) < 150_000 and "<script" not in summary
    assert all(escape(name) in summary for name in AWKWARD_NAMES) and "<b>x" not in summary


def test_only_pictures_import_matplotlib():
    code = "import gdviz, sys; gdviz.example('iris').to_html(); print('matplotlib' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("name", ["blow-up", "sgd-noise"])
def test_each_stop_of_the_slider_has_the_verdict_of_its_own_run(name):
    run = gdviz.example(name)
    sheets = unpacked(run.to_html())["contents"]
    verdicts = set()
    for sheet in sheets:
        diagnosis = run.vary(learning_rate=sheet["sliders"][0]["value"]).diagnosis
        assert escape(diagnosis.explanation) in sheet["outcome"]
        assert sheet["glimpse"]["verdict"] == diagnosis.verdict
        verdicts.add(diagnosis.verdict)
    assert len(sheets) > 10 and {"unfinished", "diverging"} <= verdicts


@pytest.mark.parametrize(("steps", "reason"), [(30_000, "too long to repeat"), (0, "takes no steps")])
def test_a_page_without_a_slider_says_why(steps, reason):
    page = gdviz.example("momentum").vary(steps=steps).to_html()
    [sheet] = unpacked(page)["contents"]
    assert not sheet["sliders"]
    assert reason in page and "no slider for the rate" not in gdviz.example("momentum").to_html()


def test_a_logistic_run_on_many_rows_has_a_slider():
    x, noise = np.random.default_rng(0).normal(size=(2, 20_000))
    assert why_no_slider(descend(x, x + noise > 0, loss="logistic")) == ""
