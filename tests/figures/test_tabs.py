"""Every figure of every tab, for any kind of run."""

import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gdviz
from gdviz.core.optimizers import OPTIMIZERS
from gdviz.explain import mathematics, valley
from gdviz.explain.causes import find_causes
from gdviz.explain.race import Racer, entrant
from gdviz.explain.sweep import sweep_rates
from gdviz.figures import why
from gdviz.figures.animation import Animation, to_plotly
from gdviz.figures.overview import View, overview
from gdviz.figures.player import to_json
from gdviz.figures.race import race_animation, race_table
from gdviz.figures.rates import rate_animation
from gdviz.figures.start_map import start_map
from tests.reference import models, tables


def every_figure(run):
    view = View()
    pair = view.pair_in(run)
    racers = [Racer("This run", run), entrant(run, "adam", tuned=False)]
    racers.append(Racer("Pinned 1", run.vary(scaling="minmax", steps=7, learning_rate=None)))
    assert "nan" not in race_table(run, racers)
    return [
        overview(run, view),
        why.coefficient_paths(run, "original"),
        why.valley_bars(run),
        why.side_by_side(*valley.before_and_after_scaling(run), pair),
        *([why.surface(run, pair)] if len(run.terms) > 1 else []),
        start_map(run, pair),
        rate_animation(run, sweep_rates(run), view),
        race_animation(run, racers, view),
    ]


@pytest.mark.parametrize("name", ["diamonds", "blow-up"])
def test_plotly_accepts_every_figure(name):
    for figure in every_figure(gdviz.example(name)):
        built = (
            to_plotly(figure) if isinstance(figure, Animation) else go.Figure(figure.traces, figure.layout)
        )
        assert built.data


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
    run = gdviz.descend(table, "y", table.columns[:-1], **method, **model)
    run = run.vary(learning_rate=times_good_rate * run.rate)
    assert all(map(to_json, every_figure(run)))  # which refuses NaN
    words = [*valley.describe(run), *mathematics.valley(run), *mathematics.loss(run), run.diagnosis.message]
    words += [cause.detail for cause in find_causes(run)]
    assert "nan" not in " ".join(words)
