"""Answers to the player's questions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from gdviz import InputError
from gdviz.board.live import LivePicture
from gdviz.figures.player import as_json, figure_of
from gdviz.scenes import styles
from gdviz.scenes.handles import LEFT, RIGHT, START, line_handles
from gdviz.scenes.overview import View, overview
from tests.descents import descend, example
from tests.reference import models, tables


def completed(answer, picture):
    """The traces and the layout of an answer, filled in as the player does it."""
    new, known = answer["chart"], picture.figure["chart"]
    traces = [trace or known["traces"][at] for at, trace in enumerate(new["traces"])]
    return traces, {
        key: known["layout"][key] if part is None else part for key, part in new["layout"].items()
    }


def marks_of(panel, style):
    return [mark for mark in panel.marks if mark.style == style]


@pytest.mark.parametrize(
    "changes",
    [{"learning_rate": 1e-3}, {"steps": 7}, {"l2": 500.0}, {"l1": 50.0}, {"momentum": 0.2, "decay": 0.1}],
)
def test_an_answer_is_the_picture_of_the_changed_run(changes):
    run = example("diamonds").vary(optimizer="momentum", steps=300)
    picture, afresh = LivePicture(run, View()), figure_of(overview(run.vary(**changes), View()))
    answer = picture.answer({"changes": changes})
    assert completed(answer, picture) == (afresh["chart"]["traces"], afresh["chart"]["layout"])
    assert answer["readouts"] == afresh["readouts"] != picture.figure["readouts"]


@pytest.mark.parametrize(("rate", "verdict"), [(1e-9, "unfinished"), (8e-5, "diverging")])
def test_a_drag_keeps_the_axes_and_sends_only_what_moved(rate, verdict):
    picture = LivePicture(example("diamonds"), View())
    answer = picture.answer({"changes": {"learning_rate": rate}, "held": "learning_rate"})
    assert not any(answer["chart"]["layout"].values()) and None in answer["chart"]["traces"]
    assert (answer["values"], answer["verdict"]) == ([2000], verdict)


def test_a_drag_of_the_steps_has_one_axis_with_room_for_all():
    picture = LivePicture(example("diamonds"), View())
    few, many = (picture.answer({"changes": {"steps": steps}, "held": "steps"}) for steps in (1, 10**9))
    assert few["chart"]["layout"] == many["chart"]["layout"]
    assert few["chart"]["layout"]["xaxis2"]["range"][1] > 9


def test_a_penalty_moves_the_contours_and_the_exact_answer_too():
    picture = LivePicture(example("iris").vary(l2=0.1), View())
    traces = picture.answer({"changes": {"l2": 1.0}, "held": "l2"})["chart"]["traces"]
    marks = [mark for panel in picture.scene.panels for mark in panel.marks]
    moved = {mark.style for mark, trace in zip(marks, traces, strict=True) if trace}
    assert {styles.CONTOUR, styles.OLS_LINE} <= moved and not {styles.DATA, styles.UNPENALIZED_LINE} & moved


def test_auto_follows_a_dragged_penalty_and_gives_way_to_a_dragged_rate():
    run, question = example("iris"), {"changes": {"l2": 500.0}}
    assert LivePicture(run, View()).answer(question)["verdict"] == "diverging"
    on_auto = LivePicture(run, View(), is_rate_auto=True)
    assert on_auto.answer(question)["verdict"] != "diverging"
    assert on_auto.answer({"changes": {"learning_rate": 2.0}})["verdict"] == "diverging"


def test_the_table_is_of_any_step_of_the_run():
    picture = LivePicture(example("iris"), View("scaled"))
    assert "step 100<" in picture.table(100) and "0.7592969" in picture.table(100)
    for step in (-1, 1001, 1.5, True, None):
        with pytest.raises(InputError, match="no step"):
            picture.table(step)


def test_a_drag_pushes_no_kept_path_out():
    run = example("iris")
    picture = LivePicture(run, View())
    for steps in range(100):
        picture.answer({"changes": {"steps": steps}, "held": "steps"})
    assert run.vary().path is run.path


@pytest.mark.parametrize(
    ("question", "says"),
    [
        ({"changes": {"steps": 10**6}}, "100,000"),
        ({"changes": {"learning_rate": -1}}, "above zero"),
        ({"changes": {"learning_rate": float("nan")}}, "cannot slide"),
        ({"changes": {"degree": 9}}, "cannot slide"),
        ({"changes": {"target": "Sepal.Width"}}, "cannot slide"),
        ({"changes": {"colour": 1}}, "cannot slide"),
        ({"changes": [1]}, "by the name"),
        ({"handle": {"name": "other", "x": 0, "y": 0}}, "no such handle"),
        ({"handle": {"name": START, "x": None, "y": 0}}, "no such handle"),
    ],
)
def test_bad_questions_are_refused(question, says):
    with pytest.raises(InputError, match=says):
        LivePicture(example("iris").vary(optimizer="adam", steps=5), View()).answer(question)


@pytest.mark.parametrize("units", ["original", "scaled"])
@pytest.mark.parametrize("model", [{}, {"scaling": "none"}, {"scale_target": True}, {"degree": 3}])
@pytest.mark.parametrize("name", [LEFT, RIGHT])
def test_the_line_goes_through_the_moved_handle_and_the_other(penguins, units, model, name):
    run, view = descend(penguins, "body_mass_g", ["bill_depth_mm", "flipper_length_mm"], **model), View(units)
    run = run.vary(start=0.9 * run.path.exact)  # near enough to have rings
    picture = LivePicture(run, view)
    bottom, top = picture.scene.panels[0].y.limits
    height = 0.3 * bottom + 0.7 * top
    moved = run.vary(**picture.changes({"handle": {"name": name, "x": 0, "y": height}}))
    wanted = [height if handle.name == name else handle.y for handle in line_handles(view.fit(run))]
    assert_allclose([handle.y for handle in line_handles(view.fit(moved))], wanted, atol=(top - bottom) / 500)


def test_the_start_moves_only_in_the_terms_on_view():
    picture = LivePicture(example("diamonds").vary(start=[0.5] * 7), View("scaled", pair=(3, 1)))
    start = picture.changes({"handle": {"name": START, "x": 0.25, "y": 1.5}})["start"]
    assert start == (0.5, 1.5, 0.5, 0.25, 0.5, 0.5, 0.5)


@pytest.mark.parametrize("pair", [(0, 1), (2, 0), (1, 2)])
def test_the_start_goes_where_it_is_dropped_in_original_units(penguins, pair):
    run = descend(penguins, "body_mass_g", ["bill_depth_mm", "flipper_length_mm"], scale_target=True)
    picture = LivePicture(run, View(pair=pair))
    spans = np.ptp(picture.axes.path, axis=1)
    x, y = place = np.mean(picture.axes.path, axis=1) + 0.2 * spans
    start = picture.changes({"handle": {"name": START, "x": float(x), "y": float(y)}})["start"]
    assert (abs(run.objective.in_units(np.array(start), "original")[list(pair)] - place) < spans / 500).all()


def test_sticks_and_squares_are_the_residuals(iris):
    run = descend(iris[::5], "Petal.Length", ["Sepal.Length"], steps=3)
    [sticks] = marks_of(overview(run, View()).panels[0], styles.STICK)
    assert np.mean(np.diff(sticks.y[-1].reshape(-1, 3))[:, 0] ** 2) == pytest.approx(
        run.objective.loss(run.path.end)
    )
    panel = overview(run, View(residuals="squares")).panels[0]
    x, y = (side.reshape(-1, 6)[:, :5] for side in marks_of(panel, styles.SQUARE)[0].in_frame(-1))
    assert_allclose(np.ptp(x, axis=1), panel.scale_ratio * np.ptp(y, axis=1))
    assert not marks_of(overview(run, View(residuals="none")).panels[0], styles.STICK)


@pytest.mark.parametrize("optimizer", ["gd", "momentum"])
def test_the_arrow_is_the_next_step_or_at_the_end_the_last(optimizer):
    run = example("iris").vary(optimizer=optimizer, steps=2, learning_rate=0.1)
    [arrow] = marks_of(overview(run, View("scaled")).panels[2], styles.GD_ARROW)
    for frame, steps in enumerate([[0, 1], [1, 2], [1, 2]]):
        assert_allclose(np.transpose(arrow.in_frame(frame)), run.path.at(steps))


def test_an_intercept_too_small_to_matter_reads_as_zero():
    run = example("iris").vary(start=[5.522e-10, 0.5], steps=0)
    assert "= 0 + 0.5 ×" in overview(run, View("scaled")).frames.readouts[0]


@given(tables(), models, st.sampled_from([0, 1, 50]), st.floats(0, 1), st.floats(0, 1))
def test_any_handle_can_go_anywhere_on_its_panel(table, model, steps, across, up):
    picture = LivePicture(descend(table, "y", table.columns[:-1], steps=steps, **model), View())
    for panel in picture.scene.panels:
        for handle in panel.handles:
            x, y = np.interp(across, [0, 1], panel.x.limits), np.interp(up, [0, 1], panel.y.limits)
            question = {"handle": {"name": handle.name, "x": float(x), "y": float(y)}, "held": handle.name}
            assert '"values":[0]' in as_json(picture.answer(question))  # which refuses NaN
