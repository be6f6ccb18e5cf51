"""Contrast and the size of inputs, as the browser computes them."""

import pytest
from playwright.sync_api import expect

import gdviz
from gdviz.figures.lettering import legible
from gdviz.scenes.race import COLOURS
from tests.browser.driver import PHONE

LEAST_CONTRAST = 4.5  # WCAG's level AA, for text of ordinary size
LEAST_INPUT_SIZE = 16  # pixels. An iPhone zooms in on smaller type

# For each word in a chart or in a table's head: its pixel, and that of the page behind it.
PIXELS = """paper => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const paint = (colour, opacity) => {
    Object.assign(pen, { fillStyle: colour, globalAlpha: opacity }).fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
  };
  const opacityOf = (part) => (part ? getComputedStyle(part).opacity * opacityOf(part.parentElement) : 1);
  const ownText = (part) => [...part.childNodes].map((node) => node.nodeValue ?? "").join("");
  const parts = [...document.querySelectorAll(".main-svg :is(text, tspan), thead th, .sample")];
  return parts.filter((part) => /\\w/.test(ownText(part))).map((part) => {
    const { color, fill } = getComputedStyle(part);
    const behind = paint(paper, 1);
    return [ownText(part), paint(part instanceof SVGElement ? fill : color, opacityOf(part)), behind];
  });
}"""


def luminance(pixel):
    red, green, blue = (c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in pixel)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrasts(page, background):
    paper = page.locator(background).evaluate("part => getComputedStyle(part).backgroundColor")
    found = []
    for text, *pixels in page.evaluate(PIXELS, paper):
        darker, lighter = sorted(map(luminance, pixels))
        found.append((text, (lighter + 0.05) / (darker + 0.05)))
    return found


def assert_legible(page, background):
    found = contrasts(page, background)
    assert {"OLS", "descent"} <= {text for text, _ in found}
    assert [(text, contrast) for text, contrast in found if contrast < LEAST_CONTRAST] == []


def assert_inputs_are_large(part):
    inputs = part.locator("input, select, textarea")
    sizes = inputs.evaluate_all("all => all.map(each => parseFloat(getComputedStyle(each).fontSize))")
    assert min(sizes) >= LEAST_INPUT_SIZE


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_app(visit, theme):
    page = visit("example=diamonds", color_scheme=theme)
    expect(page.get_by_role("columnheader", name="Descent")).to_be_visible()
    samples = "".join(f'<p class="sample" style="color:{legible(each)}">{each}</p>' for each in COLOURS)
    page.get_by_test_id("stMain").evaluate(
        "(main, all) => main.insertAdjacentHTML('beforeend', all)", samples
    )
    assert_legible(page, ".stApp")

    page.get_by_role("tab", name="Check my code").click()
    page.locator("textarea").first.wait_for()
    page.set_viewport_size(PHONE)
    assert_inputs_are_large(page)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_an_exported_page(visit, tmp_path, theme):
    (file := tmp_path / "run.html").write_text(gdviz.example("iris").to_html(), encoding="utf-8")
    page = visit(url=file.as_uri(), color_scheme=theme, viewport=PHONE)
    assert_legible(page, "html")
    assert_inputs_are_large(page)


def test_a_plotly_figure_plays_and_keeps_dark_ink_in_a_dark_notebook(visit, tmp_path):
    figure = gdviz.example("iris").figure().to_html(full_html=False, auto_play=False)
    (file := tmp_path / "figure.html").write_text(f'<body style="color:white">{figure}', encoding="utf-8")
    page = visit(url=file.as_uri())
    page.locator(".updatemenu-button").get_by_text("100", exact=True).click(force=True)
    expect(page.locator(".slider-group > .slider-label")).to_contain_text("Step 100 ")
    page.evaluate("document.body.style.background = 'white'")  # as the figure's own paper is
    page.locator(".slider-container").evaluate("slider => slider.remove()")  # whose labels are hidden
    assert_legible(page, "body")
