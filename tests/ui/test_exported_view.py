import pickle

import pytest

from tests.ui.app import App


@pytest.mark.parametrize(
    ("button", "export"), [("PNG", "to_image"), ("GIF", "to_gif"), ("Web page", "to_html")]
)
def test_a_picture_has_the_squares_that_are_on_view(button, export):
    app = App(example="by-hand", residuals="squares").open_tab("Export")
    [download] = app.click(button).session.visitor.downloads.values()
    view, draw = app.session.experiment.view, getattr(app.result, export)
    made = pickle.loads(pickle.dumps(download.make))()
    assert made == draw(units=view.units, residuals="squares") != draw(units=view.units)
