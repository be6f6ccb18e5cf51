"""The designs that the server keeps have a limit in bytes, and go when nobody looks at them."""

import gc
import tracemalloc
import weakref
from dataclasses import replace

import pytest

import gdviz
from gdviz.settings import Settings
from gdviz.ui.server import designs
from gdviz.ui.server.designs import Shelf, forget_unseen_designs
from tests.ui.app import App

MB = 1024**2
CUBIC = Settings("price", ("carat", "x", "y", "z"), degree=3, holdout=0.2, steps=5)


@pytest.fixture
def no_waiting(monkeypatch):
    monkeypatch.setattr(designs, "BETWEEN_WEIGHINGS", 0)
    gc.disable()  # a dropped design must go at once
    yield
    gc.enable()


def test_all_tables_share_the_limit_and_working_copies_count(monkeypatch, diamonds, no_waiting):
    monkeypatch.setenv("GDVIZ_UPLOAD_BUDGET", "80")
    shelves = [Shelf(diamonds), Shelf(diamonds)]
    tracemalloc.start()
    for seed in range(12):
        settings = replace(CUBIC, seed=seed, batch_size=10)
        for _ in range(2):
            assert shelves[seed % 2].run(settings).path.end.any()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 20 * MB < kept < 42 * MB


def test_a_design_is_found_again_even_if_it_is_past_the_limit(monkeypatch, diamonds, no_waiting):
    monkeypatch.setenv("GDVIZ_UPLOAD_BUDGET", "1")
    shelf = Shelf(diamonds)
    first = weakref.ref(shelf.run(CUBIC).design)
    assert shelf.run(replace(CUBIC, steps=9)).design is first()
    shelf.run(replace(CUBIC, degree=2))
    assert first() is None


@pytest.mark.parametrize("tab", ["Coefficients", "Why", "Race", "Data", "Export"])
def test_a_visitor_holds_no_dropped_design_and_can_still_drag(monkeypatch, tab):
    seed = str(sum(tab.encode()))  # a design that no other test has
    app = App(data="penguins", degree="7", holdout="0.1", seed=seed).open_tab(tab)
    design, edition = weakref.ref(app.session.board.run().design), app.figures[0]["edition"]
    monkeypatch.setenv("GDVIZ_UPLOAD_BUDGET", "0")
    App(data="iris", holdout="0.1", seed=seed)
    gc.collect()
    assert design() is None
    assert app.session.board.reply({"glimpse": {"changes": {"steps": 5}}})["difference"]["edition"] == edition


def test_a_refused_answer_is_not_sought_again(monkeypatch, penguins):
    shelf = Shelf(penguins)
    settings = Settings("species", ("bill_length_mm",), loss="logistic", positive="Adelie", degree=10)
    for _ in range(2):
        with pytest.raises(gdviz.InputError, match="cannot compute"):
            shelf.run(settings)
        monkeypatch.setattr("gdviz.core.on_rows.solve_by_newton", None)


def test_a_large_design_does_not_push_out_a_small_one_on_view(monkeypatch, diamonds, no_waiting):
    app, shelf = App(data="iris", degree="8"), Shelf(diamonds)
    small = weakref.ref(app.session.board.run().design)
    monkeypatch.setenv("GDVIZ_UPLOAD_BUDGET", "40")
    for degree in (3, 4, 5, 10):  # the last is past the limit by itself
        shelf.run(replace(CUBIC, degree=degree, batch_size=10)).path.end.any()
        shelf.run(replace(CUBIC, degree=degree))
    assert small() in app.session.source.shelf.kept and len(shelf.kept) < 3


def test_only_designs_on_view_outlast_the_timer(monkeypatch):
    app = App(data="iris", degree="9").unfold("Model")
    earlier = weakref.ref(app.session.board.run().design)
    on_view = weakref.ref(app.set("number_input", "Polynomial degree", 10).session.board.run().design)
    monkeypatch.setattr(designs, "GROWING", 0)
    gc.collect()
    forget_unseen_designs()
    assert earlier() is None and on_view() is not None


def test_a_chain_of_runs_holds_none_of_its_earlier_designs(iris):
    first = gdviz.descend(iris, "Petal.Length", ["Sepal.Length"], holdout=0.2)
    second = first.vary(seed=1)
    design, third = weakref.ref(second._descent.design), second.vary(seed=2)
    assert third.vary(seed=1)._descent.design is design()
    del second
    assert design() is None
