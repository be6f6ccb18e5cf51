"""Record the README's picture from the real app: `python -m docs.make_picture`."""

import io
from pathlib import Path

from PIL import Image

from tests.browser.driver import choose_lesson, chromium, player, serve

frames, holds = [], []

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

    page.goto(address)
    play(1500)
    choose_lesson(page, "Diamonds example")
    play(3000)
    page.get_by_role("button", name="Standardize the features").click()
    play(3000)

# One palette, from an unfinished and a converged page, lets each frame store only what has changed.
both = Image.new("RGB", (frames[0].width, 2 * frames[0].height))
both.paste(frames[61])
both.paste(frames[-1], (0, frames[0].height))
palette = both.quantize(255, Image.Quantize.MAXCOVERAGE)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
first.save(Path(__file__).with_name("gdviz.gif"), save_all=True, append_images=rest, duration=holds, loop=0)
