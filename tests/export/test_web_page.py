import json
import re
import subprocess
import sys
from html import escape

import gdviz
from gdviz.figures.player import to_json
from gdviz.scenes.overview import View, overview
from tests.reference import AWKWARD_NAMES


def test_the_page_holds_the_figure_verdict_and_table_of_its_view():
    run, view = gdviz.example("diamonds"), View("scaled", "depth", True, (2, 3), 100)
    page = run.to_html(view.units, view.feature, view.log_loss, view.pair, view.table_step)
    [figure] = re.findall(r'id="figure">(.*?)</script>', page)
    assert json.loads(figure) == json.loads(to_json(overview(run._descent, view)))
    assert escape(run.diagnosis.explanation) in page
    assert "scaled units" in page and "Descent, step 100" in page


def test_a_notebook_gets_the_verdict_and_the_table_with_names_as_text(awkward):
    summary = gdviz.descend(awkward, "+y", AWKWARD_NAMES)._repr_html_()
    assert "Converged." in summary and len(summary) < 150_000 and "<script" not in summary
    assert all(escape(name) in summary for name in AWKWARD_NAMES) and "<b>x" not in summary


def test_only_pictures_import_matplotlib():
    code = "import gdviz, sys; gdviz.example('iris').to_html(); print('matplotlib' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
