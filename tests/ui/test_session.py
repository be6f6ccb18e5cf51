"""A new table, and the model that was there before it."""

import pandas as pd
import pytest

from gdviz.course.experiment import UPLOAD, Experiment
from gdviz.errors import InputError
from gdviz.settings import Settings
from gdviz.ui.state.session import Session
from gdviz.ui.state.sources import Source


def give(session, columns, last=9):
    table = pd.DataFrame([[1, 4, 2], [2, 1, 7], [3, 5, 3], [5, 2, last]], columns=list(columns))
    session.own_data.open_upload(session.board, Source(table), Settings(columns[2], (columns[0],)), {})
    return session.board.run()


@pytest.fixture
def session():
    session = Session()
    give(session, "abc")
    session.board.change(target="a", features=("b", "c"), learning_rate=0.003, steps=7, start=(1, 2, 3))
    session.open(session.experiment)
    session.pins.pin()
    return session


def test_a_corrected_table_keeps_the_model_and_the_pins(session):
    before = session.board.run()
    after = give(session, "abc", last=90)
    assert after.settings == before.settings and after.objective.least_loss != before.objective.least_loss
    assert [pin.path for pin in session.pins.rivals_of(after)] == [after.path] and not session.notices


def test_wrong_tables_only_set_the_model_aside(session):
    before = session.board.run().settings
    assert give(session, "xyz").settings.target == "z" and "lacks “a”" in session.notices[0]
    give(session, "pqr")
    assert give(session, "cba").settings == before


def test_a_link_waits_through_a_wrong_table():
    session = Session()
    session.own_data.wait_for_file(Experiment(UPLOAD, Settings("a", ("b",), steps=7)))
    assert give(session, "xyz").settings.target == "z" and "link's settings are kept" in session.notices[0]
    assert give(session, "abc").settings.steps == 7 and session.own_data.waiting is None


def test_a_table_that_makes_no_model_also_sets_the_model_aside(session):
    before = session.board.run().settings
    session.own_data.open_upload(session.board, Source(pd.DataFrame({"x": [1]})), Settings("x", ()), {})
    with pytest.raises(InputError):
        session.board.run()
    assert give(session, "abc").settings == before
