import gc
import weakref
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from gdviz.course.experiment import UPLOAD, Experiment
from gdviz.course.links import write_link
from gdviz.course.reading_link import from_text, to_text
from gdviz.data.reader.choices import Choices
from gdviz.examples import EXAMPLES
from gdviz.settings import Settings
from gdviz.ui.upload.panel import PANEL
from tests.data.files import workbook
from tests.ui.app import App

MESSY = (Path(__file__).parents[1] / "samples" / "flats_messy.csv").read_bytes()
DOUBTFUL = b"x;y\n1.234;4\n2.500;6\n4.100;9\n"


def send(app, content):
    app.unfold(PANEL).test.file_uploader[0].set_value(("table.csv", content, "text/csv"))
    return app.run()


def test_an_unused_panel_holds_nothing(app):
    assert not app.test.file_uploader and not app.test.text_area


def test_a_messy_file_opens_at_once_on_a_run_that_converges(app):
    run = send(app, MESSY).result
    assert (app.session.experiment.dataset, app.settings.target) == (UPLOAD, "Preis")
    assert app.settings.features[0] == "Größe" and "Nr" not in app.settings.features
    assert run.diagnosis.verdict == "converged" and run.rows_used == 23


def test_a_pasted_table(app):
    app.unfold(PANEL).widget("text_area", "Or paste a table").set_value("a\tb\n1\t3\n2\t5\n4\t9")
    assert list(app.click("Use the pasted table").result.coefficients()["ols"]) == pytest.approx([1, 2])


def test_a_question_leaves_the_work_alone_until_it_is_answered(app):
    assert "What is the decimal mark?" in send(app, DOUBTFUL).text and "decimal=" not in app.text
    assert app.settings == EXAMPLES["iris"].settings
    app.click("A comma, as in 1.234,5")
    assert app.session.source.table["x"].iloc[0] == 1234 and app.session.experiment.reading == {
        "decimal": ","
    }
    assert (
        app.unfold("file choices")
        .set("selectbox", "Decimal mark", "A point, as in 1,234.5")
        .session.source.table["x"]
        .iloc[0]
        == 1.234
    )


@pytest.mark.parametrize(("content", "says"), [(b"a,b\n", "no data"), (b"<svg/>", "XML")])
def test_a_refused_file_leaves_the_work_alone(app, content, says):
    before = send(app, MESSY).session.experiment, app.session.own_data.upload
    assert says in send(app, content).text
    assert says not in app.click("Discard this file").text
    assert (app.session.experiment, app.session.own_data.upload) == before


def test_refused_text_stays_in_its_box(app):
    app.unfold(PANEL).widget("text_area", "Or paste a table").set_value("a,b\n1,2\n3,4,5")
    assert "more cells in row 3" in app.click("Use the pasted table").text
    assert app.run().widget("text_area", "Or paste a table").value == "a,b\n1,2\n3,4,5"


def test_an_unforeseen_error_is_a_refusal(app, monkeypatch):
    before = send(app, MESSY).session.experiment, app.session.own_data.upload
    monkeypatch.setattr("gdviz.ui.state.sources.parse_file", lambda *_: 1 / 0)
    assert "A fault in gdviz stopped the reading" in send(app, DOUBTFUL).text
    assert (app.session.experiment, app.session.own_data.upload) == before


def test_a_reading_choice_keeps_the_model(app):
    before = (
        send(app, MESSY).set("multiselect", "Features", ["Art"]).set("select_slider", "Steps", 20).settings
    )
    app.unfold("file choices").set("selectbox", "NA among words", "A category")
    assert app.settings == before and app.session.experiment.reading == {"keep_na": "True"}


def test_two_choices_made_at_once_both_hold(app):
    send(app, MESSY).unfold("file columns").widget("selectbox", "Type of column 1").set_value("Category")
    app.set("selectbox", "Type of column 4", "Category")
    assert app.session.experiment.reading == {"as_categories": "Nr\nAlter"}


def test_a_date_is_suggested_as_a_feature(app):
    run = send(app, b"day,y\n2020-01-01,1\n2021-01-01,3\n2024-01-01,9\n").result
    assert run.coefficients()["ols"]["day"] == pytest.approx(2) and app.figures
    assert "dates, fitted in years" in app.open_tab("Data").text


def test_a_column_changes_type_and_back(app):
    send(app, b"dose,y\n1,3\n2,5\n4,8\n1,4\n").unfold("file columns")
    for label, terms in [("Category", ["dose[2]", "dose[4]"]), ("Number", ["dose"]), ("Automatic", ["dose"])]:
        assert app.set("selectbox", "Type of column 1", label).session.board.run().terms[1:] == terms
    assert app.session.experiment.reading == {}
    assert "no dates" in app.set("selectbox", "Type of column 1", "Date").text
    assert app.click("Cancel").widget("selectbox", "Type of column 1").value == "Number"


def test_every_row_left_out_is_listed(app):
    rows = send(app, MESSY).unfold("file rows").test.dataframe[0].value
    assert list(rows["Row"]) == [1, 4, 10, 17, 30] and rows["Why"].iloc[2] == "“Größe” is missing"
    assert rows["Cells"].iloc[4].startswith("Summe")


def test_sheets_are_chosen_and_changed(app):
    book = workbook(
        **{"$p$": [["a", "b"], [1, 2], [5, 3], [2, 9]], "Two": [["c", "d"], [1, 2], [5, 3], [2, 9]]}
    )
    assert "“$p$” and “Two”" in send(app, book).text
    assert app.set("selectbox", "Sheet", "Two").settings.target == "d"
    assert app.run().set("selectbox", "Sheet", "$p$").session.experiment.reading == {"sheet": "$p$"}


@pytest.mark.parametrize(
    ("kind", "label", "value"), [("selectbox", "Target", "Alter"), ("multiselect", "Features", ["Alter"])]
)
def test_stray_cells_are_named_and_one_click_counts_them_as_missing(app, kind, label, value):
    assert "“unbekannt” (row 14)" in send(app, MESSY).set(kind, label, value).text and not app.figures
    design = app.click("Count those cells as missing").session.board.run().design
    assert (
        "Alter" in design.chosen.with_gaps
        and app.session.source.table["Alter"].isna().sum() == 1
        and app.figures
    )
    assert app.session.experiment.reading == {"as_numbers": "Alter"}


def test_strays_in_the_only_columns_are_named_at_once(app):
    assert "“lost” (row 3)" in send(app, b"x,y\n1,3\n2,lost\n4,9\n5,11\n").text
    assert app.click("Count those cells as missing").result.rows_used == 3


def linked(settings, **reading):
    return App(**write_link(Experiment(UPLOAD, settings, reading=reading)))


def test_a_waiting_link_supplies_the_choices():
    app = linked(Settings("x", ("y",), steps=7), decimal=",", header="<b>")
    assert send(app, DOUBTFUL).settings.steps == 7 and app.session.source.table["x"].iloc[0] == 1234


def test_a_link_made_for_another_file_does_not_block_this_one():
    app = linked(Settings("a", ("b",)), separator="|", as_numbers="b")
    assert send(app, MESSY).settings.target == "Preis"


def test_a_links_choices_drop_no_row_of_another_file():
    app = linked(Settings("a", ("b",)), totals="True")
    assert len(send(app, b"x,y\n1,3\n2,5\n4,8\n").session.source.table) == 3


def test_choices_survive_a_link():
    choices = Choices("Sheet 2", "\t", False, ",", True, ["a, b", "c"], ["d"], ["e"], True, 12)
    assert from_text(to_text(choices)) == choices and to_text(Choices()) == {}


def test_an_upload_is_one_visitors_and_goes_when_replaced(app):
    send(app, MESSY).open_tab("Data").set("pills", "Part", "Residuals")
    assert UPLOAD not in App().widget("selectbox", "Dataset").options
    kept = [weakref.ref(each) for each in (app.session.own_data.upload.table, app.session.board.run().design)]
    send(app, b"x,y\n1,3\n2,5\n4,8\n").run()
    gc.collect()
    assert [each() for each in kept] == [None, None]


def test_a_badly_shaped_problem_gets_steps_enough(app):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"group": ["a", *"bcdefgh" * 300], "y": rng.normal(size=2101)})
    assert send(app, table.to_csv(index=False).encode()).result.diagnosis.verdict == "converged"
    assert app.settings.steps > 1000
