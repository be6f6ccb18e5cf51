import json
import subprocess
import sys

import pytest
from IPython.core.formatters import DisplayFormatter

import gdviz


@pytest.fixture
def ask(monkeypatch):
    def ask(explorer, **request):
        replies = []
        monkeypatch.setattr(explorer, "send", replies.append)
        explorer._reply(explorer, {"view": 1, "number": 1, "request": request}, [])
        [reply] = replies
        return json.loads(reply["sheet"])

    return ask


def test_a_drag_changes_the_run_only_on_release(ask):
    run, seen = gdviz.example("too-slow"), []
    explorer, question = run.explore(), {"changes": {"learning_rate": 0.1}}
    explorer.observe(lambda change: seen.append(change.new.rate), "run")
    answer = ask(explorer, glimpse=question | {"held": "learning_rate"})["difference"]
    assert (answer["verdict"], explorer.run.rate) == ("converged", run.rate)
    assert "Converged." in ask(explorer, change=question)["outcome"]
    assert explorer.run.coefficients().equals(run.vary(learning_rate=0.1).coefficients())
    ask(explorer, back=True)
    assert seen == [0.1, run.rate]


def test_a_refused_change_says_why_and_keeps_the_run(ask):
    explorer = gdviz.example("momentum").explore()
    sheet = ask(explorer, change={"changes": {"steps": 10**8}})
    assert "its limit is" in sheet["outcome"] and explorer.run.steps == 300
    assert [slider["name"] for slider in sheet["sliders"]] == ["learning_rate", "steps", "momentum"]


def test_a_long_run_waits_for_the_release(ask, monkeypatch):
    monkeypatch.setattr("gdviz.notebook.explorer.LONGEST_GLIMPSE", -1)
    explorer, question = gdviz.example("momentum").explore(), {"changes": {"steps": 400}}
    assert "too long" in ask(explorer, glimpse=question | {"held": "steps"})["refusal"]
    ask(explorer, change=question)
    assert explorer.run.steps == 400


def test_the_race_and_the_surface():
    run = gdviz.example("momentum")
    race = run.race(["gd", "momentum"], tuned=False)
    assert list(race.results().index) == ["Plain descent", "Momentum"] and race.figure().frames
    assert race.arrivals == {"Momentum": run._descent.path.visits()[0].arrival}
    assert min(run.surface().data[-1].z) == pytest.approx(run.loss(), rel=1e-6)
    for refused in (lambda: run.race([]), lambda: run.race(["adamw"]), gdviz.example("parabola").surface):
        with pytest.raises(gdviz.InputError):
            refused()


def test_only_explore_imports_anywidget():
    code = "import gdviz, sys; gdviz.example('iris')._repr_html_(); gdviz.check; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"anywidget", "streamlit"} & set(modules)


def test_what_ipython_saves_of_an_explorer_has_the_widget_and_the_still():
    data, _ = DisplayFormatter().format(gdviz.example("iris").explore())
    assert "application/vnd.jupyter.widget-view+json" in data and "<img" in data["text/html"]
