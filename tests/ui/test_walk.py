"""Random walks through the controls. After each change the page must match a run made from scratch."""

import json
import random

import pytest

import gdviz
from gdviz.adapter import descent_on
from gdviz.figures.player import to_json
from gdviz.run import Run
from gdviz.scenes.overview import overview
from gdviz.ui.page import TABS
from tests.ui.app import App

FOLDS = ["Model", "Optimizer", "Start point", "Picture"]
NEW_MODEL = {"start"}
NEW_LOSS = {"loss", "positive", "scale_target", "steps", *NEW_MODEL}

# Each control: its kind, the values to try (None is its own options), and the settings that it may change.
CONTROLS = {
    "Dataset": ("selectbox", None, {"target", "features", *NEW_LOSS}),
    "Target": ("selectbox", None, {"target", "features", *NEW_LOSS}),
    "Features": ("multiselect", None, {"features", *NEW_MODEL}),
    "Learning rate": ("select_slider", None, {"learning_rate"}),
    "Auto": ("toggle", [True, True, False], {"learning_rate"}),
    "Steps": ("select_slider", [1, 2, 30, 500, 1500], {"steps"}),
    "Exact learning rate": ("text_input", ["0.003", "7", "1e-9", "0", "fast"], {"learning_rate"}),
    "Exact steps": ("text_input", ["0", "77", "1,234", "-1", "2.5"], {"steps"}),
    "Scaling": ("selectbox", ["standard", "standard_ddof0", "minmax", "none"], {"scaling"}),
    "Loss": ("selectbox", ["mse", "half_mse", "sse", "half_sse", "logistic"], NEW_LOSS),
    "Positive class": ("selectbox", None, {"positive", *NEW_MODEL}),
    "Ridge penalty": ("select_slider", None, {"l2"}),
    "Lasso penalty": ("select_slider", None, {"l1", "steps"}),
    "Rows held out": ("select_slider", [0.0, 0.3, 0.9], {"holdout", *NEW_MODEL}),
    "Seed of the split": ("number_input", [0, 1, 2], {"seed", *NEW_MODEL}),
    "Scale the target too": ("checkbox", [True, False], {"scale_target"}),
    "Intercept": ("checkbox", [True, False], {"intercept", *NEW_MODEL}),
    "Polynomial degree": ("number_input", [1, 2, 3], {"degree", *NEW_MODEL}),
    "Method": ("selectbox", ["gd", "gd", "nesterov", "adam"], {"optimizer", "steps"}),
    "Batch size": ("text_input", ["", "", "1", "32", "half"], {"batch_size", "steps"}),
    "Decay of the rate": ("number_input", [0.0, 0.0, 0.01], {"decay", "steps"}),
    "Start, in scaled units": ("text_input", ["", "1 -1", "3, 2, 1"], {"start"}),
    "Fit along": ("selectbox", None, set()),
    "Contours up": ("selectbox", None, set()),
    "Loss above OLS, on a log scale": ("toggle", [True, False], set()),
}


def change_something(app, chance):
    """Return the settings that may have changed."""
    if chance.random() < 0.2:
        app.open_tab(chance.choice(list(TABS)))
        return set()
    on_view = [
        (widget, values, may_change)
        for label, (kind, values, may_change) in CONTROLS.items()
        for widget in getattr(app.test, kind)
        if widget.label == label and not widget.disabled
    ]
    widget, values, may_change = chance.choice(on_view)
    value = chance.choice(values or widget.options)
    if widget.label == "Features":
        value = chance.sample(widget.options, chance.randrange(4))
    widget.set_value(float(value) if widget.type == "select_slider" and not values else value)
    app.run()
    return may_change


def last_frame(figure):
    """The readout, the height of each panel's moving part, and the titles of the axes."""
    chart = figure["chart"]
    heights = [y for trace in chart["traces"] if "track" in trace for y in trace["track"]["y"][-1]]
    titles = [part["title"]["text"] for name, part in chart["layout"].items() if "axis" in name]
    return [figure["readouts"][-1], *heights, *titles]


@pytest.mark.parametrize(
    ("seed", "example"), [*enumerate(["start", "start", "welcome", "separable", "overfitting"])]
)
def test_no_traceback_no_stale_picture_and_no_lost_setting(seed, example, request):
    if seed:  # the first walk sends its long work to a worker
        request.getfixturevalue("short_trials")
    app = App(example=example)
    app.session.board.show_answer(True)
    chance, had_a_run = random.Random(seed), True
    for fold in FOLDS:
        app.unfold(fold)
    for _ in range(30):
        before = vars(app.settings)
        may_change = change_something(app, chance) | (
            set() if had_a_run else {"scale_target", "steps", *NEW_MODEL}
        )
        if "Unlike the first example" in app.text:
            may_change |= {"scaling", "start"}
        assert {name for name, value in vars(app.settings).items() if value != before[name]} <= may_change
        experiment, had_a_run = app.session.experiment, bool(app.figures)
        if had_a_run:
            afresh = Run(descent_on(gdviz.load_dataset(experiment.dataset), experiment.settings))
            expected = last_frame(
                json.loads(
                    to_json(
                        overview(afresh._descent, experiment.view, app.session.board.shown.picture().axes)
                    )
                )
            )
            assert last_frame(app.figures[0]) == pytest.approx(expected)
            assert afresh.diagnosis.explanation in app.text
            assert app.widget("select_slider", "Learning rate").value == afresh.rate
        else:
            with pytest.raises(gdviz.InputError) as refusal:
                descent_on(gdviz.load_dataset(experiment.dataset), experiment.settings)
            assert str(refusal.value) in app.text
    assert App(**app.test.query_params).settings == app.settings
