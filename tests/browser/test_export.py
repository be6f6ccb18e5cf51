import numpy as np
import pandas as pd
from playwright.sync_api import expect

import gdviz
from tests.browser.driver import PHONE, enter, eventually
from tests.reference import AWKWARD_NAMES


def download(page, label, folder):
    with page.expect_download() as started:
        page.locator(".st-key-downloads").get_by_text(label, exact=True).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_the_downloaded_page_plays_offline(visit, tmp_path):
    app = visit("example=diamonds")
    app.get_by_role("tab", name="Export").click()
    page = visit(url=download(app, "Web page", tmp_path).as_uri(), offline=True)
    expect(page.get_by_text("Not there yet.")).to_be_visible()
    expect(page.get_by_role("table")).to_contain_text("1.192629")

    requests, complaints, seen = [], [], set()
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.reload()
    page.get_by_role("button", name="Play").click()
    eventually(page, lambda: seen.add(page.locator(".scatterlayer").first.inner_html()) or len(seen) > 4)
    expect(page.locator(".gdviz-player")).to_have_attribute("data-frame", "2000")
    assert [url for url in requests if not url.startswith("data:")] == [page.url] and not complaints


def test_buttons_give_the_files_of_the_run_on_view(visit, tmp_path):
    app, run = visit(), gdviz.example("iris")
    app.get_by_role("tab", name="Export").click()
    assert download(app, "Coefficients", tmp_path).read_bytes() == run.coefficients_csv(units="scaled")
    assert download(app, "R", tmp_path).read_text() == run.code("r", "scaled")
    assert download(app, "GIF", tmp_path).read_bytes().startswith(b"GIF89a")


def test_names_stay_text_in_a_page_that_fits_a_phone(visit, tmp_path):
    names = ["</script>", "<!--<script>", *(name for name in AWKWARD_NAMES if name != "</script>")]
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, len(names))), columns=names)
    path = tmp_path / "descent.html"
    path.write_text(gdviz.descend(table, names[0], names[1:]).to_html(), encoding="utf-8")
    page = visit(url=path.as_uri(), viewport=PHONE, offline=True)
    expect(page.get_by_role("heading")).to_contain_text("</script> on <!--<script>, <b>x</b>")
    assert page.get_by_role("rowheader").all_inner_texts()[1 : len(names)] == names[1:]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_value_typed_just_before_the_click_is_in_the_file(visit, tmp_path):
    page = visit()
    page.get_by_role("tab", name="Export").click()
    for rate in (0.0011, 0.0012, 0.0013, 0.0014):
        page.get_by_role("textbox", name="Exact learning rate").fill(str(rate))  # with no Enter
        expected = gdviz.example("iris").vary(learning_rate=rate).coefficients_csv(units="scaled")
        assert download(page, "Coefficients", tmp_path).read_bytes() == expected


def test_a_click_during_a_long_run_gives_that_run(visit, tmp_path):
    page = visit("data=diamonds&batch=20000&steps=1")
    page.get_by_role("tab", name="Export").click()
    expect(page.get_by_role("button", name="GIF")).to_be_visible()
    enter(page, "Exact steps", "54321")
    expect(page.get_by_text("Running: step")).to_be_visible()
    assert "54321" in download(page, "Python", tmp_path).read_text().replace("_", "").replace(",", "")


def test_the_race_on_view_is_downloaded_as_a_page(visit, tmp_path):
    app = visit("example=iris")
    app.get_by_role("tab", name="Race").click()
    app.get_by_role("button", name="Pin this run").click()
    expect(app.get_by_role("rowheader", name="Pinned 1")).to_be_visible()
    with app.expect_download() as started:
        app.get_by_role("button", name="Web page").click()
    started.value.save_as(tmp_path / "race.html")
    page = visit(url=(tmp_path / "race.html").as_uri(), offline=True)
    expect(page.get_by_role("rowheader")).to_contain_text(["Pinned 1", "Plain descent", "Momentum", "Adam"])


def test_an_exported_run_has_the_slider_and_a_race_plays(visit, tmp_path):
    run = gdviz.example("momentum")
    for name, text in {"run": run.to_html(), "race": run.race().to_html()}.items():
        (tmp_path / f"{name}.html").write_text(text, encoding="utf-8")
    page = visit(url=(tmp_path / "run.html").as_uri(), offline=True)
    page.get_by_role("slider", name="Learning rate").press("End")
    expect(page.locator(".gdviz-outcome")).to_have_attribute("data-verdict", "diverging")
    page = visit(url=(tmp_path / "race.html").as_uri(), offline=True)
    expect(page.get_by_role("rowheader")).to_have_text(["Plain descent", "Momentum", "Adam"])
    before = page.locator(".scatterlayer").first.inner_html()
    page.get_by_role("slider", name="Step of the race").press("Home")
    assert page.locator(".scatterlayer").first.inner_html() != before
