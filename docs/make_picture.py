"""Record the README's picture from the real app: `python -m docs.make_picture`."""

import io
from pathlib import Path

from PIL import Image

from tests.browser.driver import choose_lesson, chromium, player, serve

POINTER = """([x, y]) => {
  window.ring ??= document.body.appendChild(document.createElement("div"));
  ring.style = `position: fixed; z-index: 9999999; left: ${x - 17}px; top: ${y - 17}px; width: 34px;
    height: 34px; border: 3px solid #262a33; border-radius: 50%; pointer-events: none`;
}"""

frames, holds = [], []


def centre(box: dict[str, float]) -> tuple[float, float]:
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


with chromium() as browser, serve() as (address, _):
    page = browser.new_page(viewport={"width": 1360, "height": 800}, reduced_motion="reduce")

    def snap(milliseconds: int) -> None:
        frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
        holds.append(milliseconds)

    def play(rest: int) -> None:
        page.mouse.move(800, 10)
        page.wait_for_timeout(3000)
        scrubber = player(page).get_by_role("slider")
        last = int(scrubber.get_attribute("max"))
        for share in range(31):
            scrubber.fill(str(last * share // 30))
            scrubber.blur()
            snap(rest if share == 30 else 80)

    def drag(x: float, y: float, moves: list[tuple[float, float]]) -> None:
        """A screenshot has no pointer, so a ring stands in for it."""
        page.mouse.move(x, y)
        page.mouse.down()
        for across, down in moves:
            page.mouse.move(x + across, y + down)
            page.evaluate(POINTER, [x + across, y + down])
            page.wait_for_timeout(120)
            snap(130)
        page.mouse.up()
        page.evaluate(POINTER, [-50, -50])
        page.wait_for_timeout(1500)
        snap(1200)

    page.goto(address)
    play(1500)
    first_page = frames[-1]
    choose_lesson(page, "5. Zigzag")
    page.get_by_role("button", name="Open in the workbench").wait_for()
    page.wait_for_timeout(1500)
    snap(2000)
    rate = page.get_by_role("slider", name="Learning rate")
    box, (place, last) = rate.bounding_box(), rate.evaluate("input => [+input.value, +input.max]")
    stride = box["width"] / last
    drag(box["x"] + place * stride, centre(box)[1], [(-stride * move / 3, 0) for move in range(1, 16)])
    lesson = frames[-1]
    holds[-1] = 3000
    page.get_by_role("button", name="Open in the workbench").click()
    choose_lesson(page, "Diamonds example")
    play(2500)
    stopped_short = frames[-1]
    page.get_by_role("button", name="Standardize the features").click()
    play(3000)

# One palette, from three different pages, lets each frame store only what has changed.
pages = Image.new("RGB", (frames[0].width, 3 * frames[0].height))
for row, frame in enumerate([first_page, lesson, stopped_short]):
    pages.paste(frame, (0, row * frame.height))
palette = pages.quantize(255, Image.Quantize.MEDIANCUT)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
first.save(Path(__file__).with_name("gdviz.gif"), save_all=True, append_images=rest, duration=holds, loop=0)
