"""What a new table may change, and what it may not."""

import pytest

from gdviz.course.experiment import UPLOAD
from gdviz.settings import Settings
from tests.ui.app import App
from tests.ui.test_upload import linked, send

CLEAN = b"name,x,y\na,1,3\nb,2,5\nc,4,8\nd,6,9\n"
WITH_TOTAL = CLEAN.replace(b"d,6,9", b"Total,6,9")
WIDE = b"dose,age,y\n1,30,3\n2,41,5\n4,35,18\n1,52,4\n2,28,7\n"
NARROW = b"dose,y\n1,3\n2,5\n4,8\n1,4\n"
DATED = b"when,x,y\n01/02/2020,1,3\n01/03/2020,2,5\n01/04/2020,5,6\n01/05/2020,3,9\n"


def reloaded(app):
    return App(**app.test.query_params)


def rows(app):
    return len(app.session.own_data.upload.table)


def sidebar_order(app):
    """The labels of the controls and the text of the notices, from top to bottom."""
    return [
        each.proto.body if each.type == "html" else getattr(each, "label", "") for each in app.test.sidebar
    ]


def is_between(app, above, words, below):
    order = sidebar_order(app)
    return any(words in each for each in order[order.index(above) : order.index(below)])


def test_a_table_that_cannot_be_fitted_changes_nothing(app):
    before = send(app, WIDE).session.experiment, app.session.own_data.upload
    for content, says in [
        (b"y\n1\n2\n", "only one column"),
        (b"dose,age,y\n1,2,3\n", "only one row"),
        (b"x,y\n1,5\n1,6\n", "one value or none in “x”"),
        (b"x,y\n1,\n2,\n,5\n,7\n", "two complete rows"),
        (b"a,b\n" + b"".join(b"u%d,v%d\n" % (n, n) for n in range(20)), "No column can be the target"),
    ]:
        assert says in send(app, content).text
        assert (app.session.experiment, app.session.own_data.upload) == before and app.figures


def test_a_table_of_classes_opens_on_logistic_regression(app):
    assert send(app, b"a,b\nu,v\nw,z\nu,z\nw,v\nu,v\n").figures and app.settings.loss == "logistic"


def test_another_type_can_make_a_refused_table_fit(app):
    assert (
        "can be fitted" in send(app, b"x,y\n" + b"".join(b"%dG,%d\n" % (n, n % 7) for n in range(300))).text
    )
    assert app.unfold("file columns").set("selectbox", "Type of column 1", "Number").result.rows_used == 300


def test_an_answer_that_drops_rows_holds_for_that_content_alone(app):
    assert rows(send(app, WITH_TOTAL).click("Totals: leave out")) == 3
    assert rows(send(reloaded(app), WITH_TOTAL)) == 3
    other = send(reloaded(app), CLEAN)
    assert rows(other) == 4 and "made from another file" in other.text
    assert rows(send(app, CLEAN)) == 4 and rows(send(app, WITH_TOTAL)) == 3
    assert "Totals or data?" in send(app, WITH_TOTAL.replace(b"1,3", b"1,2")).text


def test_going_back_to_another_files_link_drops_no_row(app, monkeypatch):
    link = dict(send(app, WITH_TOTAL).click("Totals: leave out").test.query_params)
    send(app, CLEAN).test.query_params.update(link)
    monkeypatch.setattr("gdviz.ui.state.address_bar.is_back_or_forward", lambda: True)
    assert app.run().result.rows_used == 4


def test_a_link_with_no_fingerprint_asks_before_it_drops_a_plain_row():
    app = send(linked(Settings("y", ("x",), steps=7), totals="True"), WITH_TOTAL)
    assert (rows(app), app.settings.steps) == (3, 7) and "left out as totals: row 5" in app.text
    for answer, kept in [("Keep all rows", 4), ("Leave out, as it says", 3)]:
        app = send(linked(Settings("y", ("x",), steps=7), totals="True"), CLEAN)
        assert "The link leaves out row 5" in app.text and app.session.own_data.upload is None
        assert (rows(app.click(answer)), app.settings.steps) == (kept, 7)


def test_the_model_and_types_return_after_a_table_that_lacks_a_column(app):
    send(app, WIDE).unfold("file columns").set("selectbox", "Type of column 1", "Category")
    before = app.set("multiselect", "Features", ["dose", "age"]).set("select_slider", "Steps", 20).settings
    assert "lacks “age”" in send(app, NARROW).text and app.session.board.run().terms[1] == "dose[2]"
    narrow = app.set("select_slider", "Steps", 50).settings
    app.choose_lesson("diamonds").test.file_uploader[0].set_value(
        ("copy.csv", WIDE + b"4,60,6\n", "text/csv")
    )
    assert app.run().settings == before and app.session.board.run().terms[1:] == ["dose[2]", "dose[4]", "age"]
    assert "earlier model" in app.text and "type chosen earlier holds for “dose”" in app.text
    assert send(app, NARROW).settings == narrow


def test_na_as_a_category_returns_with_the_model_alone(app):
    regions = b"region,x,y\nNA,1,3\nEU,2,5\nNA,4,8\n"
    send(app, regions).unfold("file choices").set("selectbox", "NA among words", "A category")
    assert (
        send(app, b"town,a,b\nNA,1,3\nOslo,2,5\nRome,4,8\n").session.own_data.upload.table["town"].count()
        == 2
    )
    assert send(app, regions + b"EU,5,7\n").session.own_data.upload.table["region"].count() == 4


def test_a_type_that_was_taken_back_stays_so(app):
    send(app, NARROW).unfold("file columns").set("selectbox", "Type of column 1", "Category")
    app.set("selectbox", "Type of column 1", "Automatic")
    assert send(app, NARROW + b"3,3\n").session.board.run().terms == ["intercept", "dose"]


def test_a_type_that_does_not_suit_is_passed_over_and_kept(app):
    days = b"day,y\n2020-01-01,1\nsoon,2\n2021-01-01,3\n2024-01-01,9\n"
    send(app, days).unfold("file columns").set("selectbox", "Type of column 1", "Date")
    assert "do not suit" in send(app, b"day,y\nMon,1\nTue,3\nMon,2\n").text and rows(app) == 3
    assert send(app, days + b"2025-01-01,8\n").session.own_data.upload.table["day"].dtype.kind == "M"


def test_the_order_of_dates_is_asked_beside_the_features(app):
    assert send(app, DATED).figures and "come first" not in app.text
    app.set("multiselect", "Features", ["when"])
    assert is_between(app, "Features", "come first", "Learning rate") and "day_first" not in app.text
    assert app.click("Day first, as in 31/01").result.terms == ["intercept", "when"]
    assert send(reloaded(app), DATED).session.own_data.upload.table["when"].iloc[0].month == 2


def test_a_link_that_had_dates_as_categories_can_have_them_again():
    app = send(linked(Settings("y", ("when",), start=(1, 2, 3, 4))), DATED).click("Treat as categories")
    assert app.figures and app.settings.start == (1, 2, 3, 4)


@pytest.mark.parametrize(
    ("content", "answer", "kept"),
    [
        (WIDE + b"3,9\n", "Leave them out", 5),
        (b"# Lab 2\n# dose gain\n1 3\n2 5\n4 8\n", "There are no names", 3),
    ],
)
def test_new_questions_are_answered_on_the_page_and_kept_in_the_link(app, content, answer, kept):
    assert rows(send(app, content).click(answer)) == rows(send(reloaded(app), content)) == kept


def test_the_given_file_is_there_after_a_lesson_and_a_reload(tmp_path, monkeypatch):
    (file := tmp_path / "doses.csv").write_bytes(WIDE)
    monkeypatch.setenv("GDVIZ_DATA", str(file))
    app = reloaded(App().choose_lesson("diamonds"))
    assert app.session.experiment.dataset == "diamonds"
    assert rows(app.set("selectbox", "Dataset", UPLOAD)) == 5 and app.settings.target == "y"


def test_a_notice_is_beside_the_control_that_brought_it_about(app):
    app.set("selectbox", "Target", "Species")
    assert is_between(app, "Target", "now logistic", "Features")
    assert is_between(app.unfold("Model"), "Target", "now logistic", "Features")
    app.set("selectbox", "Loss", "mse")
    assert is_between(app, "Loss", "is cleared", "Ridge penalty") and "now logistic" not in app.text


def test_a_target_with_many_values_can_be_given_a_positive_class(app):
    app.unfold("Model").set("selectbox", "Loss", "logistic")
    assert is_between(app, "Positive class", "Name the positive class", "Ridge penalty")
    assert "“99” is not in" in app.set("text_input", "Positive class", "99").text
    assert app.set("text_input", "Positive class", "1.4").figures and app.settings.positive == "1.4"
