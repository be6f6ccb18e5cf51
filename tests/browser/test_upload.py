import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import PHONE, choose

SAMPLES = Path(__file__).parents[1] / "samples"


def upload(page, path):
    page.get_by_role("button", name="Use your own data").click()
    page.locator("input[type=file]").set_input_files(path)


def coefficients_in_r(formula):
    if not shutil.which("Rscript"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This test needs Rscript on the PATH.")
    script = (
        "flats <- read.csv('flats_clean.csv', col.names = c('id', 'kind', 'size', 'age', 'price'));"
        f"cat(sprintf('%.12g', coef(lm({formula}, flats))))"
    )
    printed = subprocess.run(["Rscript", "-e", script], cwd=SAMPLES, capture_output=True, check=True).stdout
    return [float(number) for number in printed.split()]


def test_a_messy_file_gets_the_coefficients_of_r(visit):
    page = visit()
    upload(page, SAMPLES / "flats_messy.csv")
    table = page.locator(".gdviz-compared")
    expect(table).to_contain_text("Größe")
    expect(page.get_by_text("Or paste a table")).to_be_hidden()
    choose(page, "Features", "Alter")
    page.keyboard.press("Escape")
    expect(page.get_by_role("alert").filter(has_text="unbekannt")).to_be_visible()
    page.get_by_role("button", name="Count those cells as missing").click()
    expect(table).to_contain_text("Alter")
    choose(page, "Features", "Art")
    expect(table).to_contain_text("Art[Neubau]")

    shown = table.locator("tbody").first.locator("td:nth-of-type(1)").all_inner_texts()
    expected = coefficients_in_r("price ~ size + age + kind")
    assert [float(cell.replace(",", "")) for cell in shown] == pytest.approx(expected, rel=1e-6)

    # The address holds the settings and the choice about the stray cell, but not the file.
    expect(page).to_have_url(re.compile("feature=Art"))
    page.reload()
    page.locator("input[type=file]").set_input_files(SAMPLES / "flats_messy.csv")
    expect(table.locator("tbody").first.locator("td:nth-of-type(1)")).to_have_text(shown)


def test_closing_the_panel_does_not_drop_a_file_on_its_way(visit):
    page, delayed = visit(), []
    page.route("**/upload_file/**", lambda route: delayed.append(route))
    upload(page, SAMPLES / "flats_messy.csv")
    driver.eventually(page, lambda: delayed)
    page.get_by_role("button", name="Use your own data").click()
    expect(page.get_by_text("Or paste a table")).to_be_hidden()
    page.get_by_role("tab", name="Data").click()
    expect(page.locator(".gdviz-preview")).to_be_visible()
    delayed[0].continue_()
    expect(page.locator(".gdviz-preview")).to_contain_text("Größe")


def test_refused_text_is_corrected_in_place(visit):
    page = visit()
    page.get_by_role("button", name="Use your own data").click()
    box, use = page.get_by_label("Or paste a table"), page.get_by_role("button", name="Use the pasted table")
    box.fill("dose,gain\n1,3\n2,5\n4,8,1")
    use.dblclick()
    expect(page.get_by_role("alert").filter(has_text="more cells in row 4")).to_be_visible()
    box.press("Control+End")
    box.press("Backspace")
    box.press("Backspace")
    use.click()
    expect(page.locator(".gdviz-compared")).to_contain_text("dose")
    expect(box).to_be_hidden()
    page.get_by_role("button", name="Use your own data").click()
    expect(box).to_have_value("dose,gain\n1,3\n2,5\n4,8")


def test_the_data_tab_fits_a_phone(visit):
    page = visit("example=diamonds", viewport=PHONE)
    page.get_by_role("tab", name="Data").click()
    expect(page.locator(".gdviz-preview")).to_contain_text("Premium")
    page.get_by_text("Residuals", exact=True).click()
    expect(page.locator(".gdviz-gallery img")).to_have_count(2)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_large_upload_never_reaches_the_disk(visit, tmp_path):
    """The server runs with temporary files forbidden, so an upload that needed one would fail."""
    start = "import tempfile; tempfile.TemporaryFile = None; from streamlit.web import cli; cli.main()"
    large = tmp_path / "large.csv"
    large.write_text("height,weight\n" + "1.5,40\n1.75,68\n1.9,91\n" * 150_000)
    with driver.serve(command=[sys.executable, "-c", start, "run", str(driver.APP)]) as (address, _):
        page = visit(url=address)
        upload(page, large)
        expect(page.locator(".gdviz-compared")).to_contain_text("height")


def test_on_a_phone_notices_and_refusals_are_in_view_in_the_drawer(visit):
    page = visit(viewport={"width": 390, "height": 500})
    sidebar, alerts = page.get_by_test_id("stSidebar"), page.get_by_role("alert")
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_role("button", name="Use your own data").click()
    page.get_by_label("Or paste a table").fill("y\n1\n2")
    page.get_by_role("button", name="Use the pasted table").click()
    expect(sidebar.get_by_role("alert").filter(has_text="only one column")).to_be_in_viewport(ratio=1)

    choose(page, "Target", "Species")
    expect(sidebar.get_by_role("alert").filter(has_text="positive class")).to_be_in_viewport(ratio=1)
    expect(alerts.filter(has_text="positive class")).to_have_count(1)
    page.get_by_test_id("stSidebarCollapseButton").locator("button").click()
    expect(page.get_by_test_id("stMain").get_by_text("The positive class is")).to_be_in_viewport()


def test_the_given_file_comes_back_after_a_lesson_and_a_reload(visit, monkeypatch):
    monkeypatch.setenv("GDVIZ_DATA", str(SAMPLES / "flats_messy.csv"))
    with driver.serve() as (address, _):
        page = visit(url=address)
        table = page.locator(".gdviz-compared")
        expect(table).to_contain_text("Größe")
        page.get_by_role("combobox", name="Lessons").click()
        page.get_by_role("option").last.click()
        expect(page).to_have_url(re.compile("example="))
        lesson = page.url
        page.reload()
        expect(page.get_by_role("heading", name="Logistic regression")).to_be_visible()
        page.go_back()
        expect(table).to_contain_text("Größe")

        page.goto(lesson)
        page.get_by_role("button", name="Open in the workbench").click()
        choose(page, "Dataset", "your data")
        expect(table).to_contain_text("Größe")


def test_back_to_the_settings_of_an_earlier_file_says_whose_data_it_is(visit):
    page = visit()
    for rows in ("1,3\n2,5\n4,8\n", "1,3\n2,5\n4,8\n7,9\n"):
        upload(page, {"name": "own.csv", "mimeType": "text/csv", "buffer": f"x,y\n{rows}".encode()})
        expect(page.get_by_text(f"{len(rows.split())} rows.")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("alert").filter(has_text="an earlier file")).to_be_visible()
