"""Every scene of every tab, for any kind of run."""

from dataclasses import dataclass

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from gdviz.core.optimizers import OPTIMIZERS, Optimizer, state
from gdviz.explain import mathematics, valley
from gdviz.explain.causes import find_causes
from gdviz.explain.diagnosis import Diagnosis
from gdviz.explain.race import Racer, entrant
from gdviz.explain.sweep import sweep_rates
from gdviz.explain.worked_step import work_step
from gdviz.figures.player import to_json
from gdviz.figures.plotly_figure import plotly_figure
from gdviz.figures.plotly_surface import surface_chart
from gdviz.run import Run
from gdviz.scenes import why
from gdviz.scenes.overview import View, overview
from gdviz.scenes.penalties import penalty_scene
from gdviz.scenes.race import race_scene, race_table
from gdviz.scenes.rates import rates_scene
from gdviz.scenes.scene import Scene
from gdviz.scenes.tables import comparison_table
from tests.descents import descend, example
from tests.reference import models, tables


def racers_of(run):
    pinned = Racer("Pinned 1", run.vary(scaling="minmax", steps=7, learning_rate=None))
    return [Racer("This run", run), pinned, entrant(run, run.settings.optimizer, tuned=False)]


def every_scene(run):
    view = View()
    pair = view.pair_in(run)
    return [
        overview(run, view),
        why.coefficient_paths(run.path, "original"),
        why.valley_bars(run.path),
        why.side_by_side(*valley.before_and_after_scaling(run), pair),
        *([why.surface(run, pair)] if len(run.terms) > 1 else []),
        rates_scene(run.path, sweep_rates(run)),
        race_scene(run, racers_of(run), view),
    ]


def every_word(run):
    words = [
        *valley.describe(run),
        *mathematics.valley(run.path),
        *mathematics.loss(run.path),
        Diagnosis(run).message,
    ]
    words += [cause.detail for cause in find_causes(run.objective)]
    return " ".join([*words, str(race_table(run, racers_of(run)))])


@pytest.mark.parametrize("name", ["diamonds", "blow-up"])
def test_plotly_accepts_every_scene(name):
    for scene in every_scene(example(name)):
        if isinstance(scene, Scene):
            assert len(plotly_figure(scene).data) == sum(len(panel.marks) for panel in scene.panels)
        else:
            chart = surface_chart(scene)
            assert go.Figure(chart["traces"], chart["layout"]).data[0].type == "surface"


@given(
    tables(),
    models,
    st.sampled_from(list(OPTIMIZERS)),
    st.sampled_from([None, None, 3]),
    st.sampled_from([1e-6, 1, 50, 1e12]),
    st.sampled_from([0, 1, 150]),
)
def test_any_run_can_be_drawn_and_explained(table, model, optimizer, batch_size, times_good_rate, steps):
    method = {"optimizer": optimizer, "batch_size": batch_size, "steps": steps}
    run = descend(table, "y", table.columns[:-1], **method, **model)
    run = run.vary(learning_rate=times_good_rate * run.method.rate)
    assert all(map(to_json, every_scene(run)))  # which refuses NaN
    words = every_word(run)
    assert times_good_rate > 1 or ("overflow" not in words and r"\infty" not in words)


@given(
    tables(),
    models,
    st.sampled_from([{"holdout": 0.3}, {"l2": 0.1}, {"l1": 0.1}, {"l2": 3, "l1": 0.01, "holdout": 0.3}, {}]),
    st.booleans(),
    st.sampled_from([{}, {"degree": 2}, {"optimizer": "adam"}, {"batch_size": 3}]),
    st.sampled_from([1, 50, 1e12]),
    st.sampled_from([0, 1, 60]),
)
def test_any_model_can_be_drawn(table, model, extras, is_logistic, method, times_good_rate, steps):
    if is_logistic:
        table = table.assign(y=table.y.rank(method="first") > len(table) / 2)
        model = model | {"loss": "logistic", "scale_target": False}
    run = descend(table, "y", table.columns[:-1], steps=steps, **model, **extras, **method)
    run = run.vary(learning_rate=times_good_rate * run.method.rate)
    scenes = [
        overview(run, View()),
        overview(run, View("scaled", "x0", log_loss=True)),
        why.coefficient_paths(run.path, "original"),
        race_scene(run, racers_of(run), View()),
        *([why.surface(run, View().pair_in(run))] if len(run.terms) > 1 else []),
        *(penalty_scene(run, kind) for kind in ("l2", "l1") if kind in extras),
    ]
    drawn = "".join(map(to_json, scenes))  # which refuses NaN
    assert not is_logistic or "OLS" not in drawn + str(comparison_table(run, steps, "original"))


@dataclass
class Averaged(Optimizer):
    """m ← β m + (1 − β) g;  θ ← θ − rate × m"""

    label = "Averaged"
    momentum: float = 0.5
    average: np.ndarray = state("m")

    def update(self, theta, gradient, rate, step):
        self.average = self.momentum * self.average + (1 - self.momentum) * gradient
        return theta - rate * self.average


def test_a_new_optimizer_needs_only_its_class(monkeypatch, tmp_path):
    monkeypatch.setitem(OPTIMIZERS, "averaged", Averaged)
    run = example("iris").vary(optimizer="averaged", steps=30)
    assert all(map(to_json, every_scene(run))) and "Averaged" in every_word(run)
    assert "New m (average)" in work_step(run.path, 2).columns

    monkeypatch.chdir(tmp_path)
    (tmp_path / "data.csv").write_bytes(Run(run).data_csv())
    exec(Run(run).code("python", "scaled"), variables := {})
    assert_allclose(variables["theta"], run.path.end)
