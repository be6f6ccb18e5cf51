"""Doing the built-in lessons as a student does, by touch or by keyboard."""

from playwright.sync_api import expect

from tests.browser.driver import centre

SMALL_PHONE, PROJECTOR = {"width": 390, "height": 664}, {"width": 1280, "height": 720}

# Where each control must go. For a ring, that is a place on its panel.
SOLUTIONS = {
    "by-hand": {"Starting line, left": (4.84, 1.9), "Starting line, right": (7.36, 6.5)},
    "parabola": {"Start of the path": (0.335, 0.05)},
    "one-step": {"Learning rate": 0.03},
    "too-slow": {"Learning rate": 0.02},
    "zigzag": {"Learning rate": 0.2},
    "blow-up": {"Learning rate": 0.8},
    "unscaled": {"Steps": 10**8},
    "flat-loss": {"Steps": 20_000},
    "collinear": {"Learning rate": 0.4, "Steps": 300},
    "momentum": {"Learning rate": 0.6},
    "sgd-noise": {"Decay of the rate": 0.01},
    "overfitting": {"Steps": 10_000},
    "ridge": {"Ridge penalty": 0.4},
    "lasso": {"Lasso penalty": 0.05},
    "separable": {"Ridge penalty": 0.01},
}

# Of a place on the large panel.
PIXEL = """([x, y]) => {
  const plot = document.querySelector(".js-plotly-plot");
  const [{ left, top, width }, layout] = [plot.getBoundingClientRect(), plot._fullLayout];
  const panels = Object.values(layout._plots);
  const { xaxis, yaxis } = panels.toSorted((one, other) => other.xaxis._length - one.xaxis._length)[0];
  const zoom = width / layout.width;
  return [left + zoom * (xaxis._offset + xaxis.d2p(x)), top + zoom * (yaxis._offset + yaxis.d2p(y))];
}"""


def part(page, name):
    return page.locator(f".gdviz-screen [data-part={name}]")


def settled(page):
    expect(page.locator(".gdviz-screen")).not_to_have_attribute("aria-busy", "true")


def value_of(slider):
    return float(slider.get_attribute("aria-valuetext").replace(",", ""))


def by_touch(page, name, goal):
    session = page.context.new_cdp_session(page)

    def touch(kind, *place):
        points = [dict(zip("xy", place, strict=True))] if place else []
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    if isinstance(goal, tuple):
        touch("touchStart", *centre(page.get_by_role("button", name=name)))
        touch("touchMove", *page.evaluate(PIXEL, goal))
    else:
        slider = page.get_by_role("slider", name=name)
        box, (place, last) = slider.bounding_box(), slider.evaluate("input => [+input.value, +input.max]")
        x, y = box["x"] + 12 + (box["width"] - 24) * place / last, centre(slider)[1]
        touch("touchStart", x, y)
        stride = (box["width"] - 24) / last
        for _ in range(2 * last):
            if value_of(slider) == goal:
                break
            x += stride if value_of(slider) < goal else -stride
            touch("touchMove", x, y)
    page.wait_for_timeout(150)  # or it is a fling, and the next tap would only stop that
    touch("touchEnd")
    settled(page)


def by_keyboard(page, name, goal):
    control = page.get_by_role("button" if isinstance(goal, tuple) else "slider", name=name)
    control.focus()
    if isinstance(goal, tuple):
        is_upright = control.get_attribute("data-along") == "y"
        keys = ("ArrowUp", "ArrowDown") if is_upright else ("ArrowLeft", "ArrowRight")
        target = page.evaluate(PIXEL, goal)[is_upright]
        while abs(gap := target - centre(control)[is_upright]) > 3:
            page.keyboard.press(("Shift+" if abs(gap) > 30 else "") + keys[gap > 0])
        control.blur()
    else:
        while value_of(control) != goal:
            page.keyboard.press("ArrowRight" if value_of(control) < goal else "ArrowLeft")
    settled(page)
