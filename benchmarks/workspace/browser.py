"""The page in headless Chromium, which paints without a GPU, at 1366×768."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

from benchmarks.workspace.sites import Site

_WORKSPACE = "/p/default/workspace/"
_PAINTED = "#workspace[data-frame-id]"
_SECONDS_PER_FRAME = 0.5

# The page sets the id while it paints. The next animation frame begins after that has been drawn.
_RECORD_DELAYS = """() => {
    window.delays = [];
    const root = document.querySelector("#workspace");
    let pressedAt, shown = root.dataset.frameId;
    addEventListener("keydown", (event) => { pressedAt = event.timeStamp; }, true);
    new MutationObserver(() => {
        if (!root.dataset.frameId || root.dataset.frameId === shown) return;
        shown = root.dataset.frameId;
        const since = pressedAt;
        requestAnimationFrame(() => delays.push(performance.now() - since));
    }).observe(root, { attributeFilter: ["data-frame-id"] });
}"""

_PAN_IN_CIRCLES = """async ([x, y]) => {
    const stage = document.querySelector("#stage"), times = [];
    for (let step = 0; step <= 240; step++) {
        const at = { clientX: x + 60 * Math.sin(step / 15), clientY: y + 40 * Math.cos(step / 15) };
        stage.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...at }));
        times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, index) => time - times[index]);
}"""


@contextmanager
def logged_in(site: Site) -> Iterator[Page]:
    person = site.people[0]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            base_url=site.installation.url, viewport={"width": 1366, "height": 768}
        )
        page.goto(_WORKSPACE)
        page.get_by_label("Username").fill(person.username)
        page.get_by_label("Password").fill(person.password)
        page.keyboard.press("Enter")
        page.wait_for_selector(_PAINTED)
        yield page


def key_to_paint_times(page: Page, presses: int) -> list[float]:
    """Milliseconds, accepting the suggestions on two frames a second."""
    page.evaluate(_RECORD_DELAYS)
    due = time.monotonic() + 1
    for done in range(1, presses + 1):
        time.sleep(max(0, due - time.monotonic()))
        due = time.monotonic() + _SECONDS_PER_FRAME
        page.keyboard.press("Enter")
        time.sleep(_SECONDS_PER_FRAME / 2)  # asking the page any sooner would disturb it
        page.wait_for_function("(done) => delays.length === done", arg=done)
        if page.get_attribute("#workspace", "data-shapes") == "0":
            raise RuntimeError("A frame was painted without its suggestions.")
    return list(page.evaluate("delays"))


def panning_times(page: Page, frame_id: int) -> list[float]:
    """Milliseconds between refreshes while the whole frame is dragged about."""
    page.goto(f"{_WORKSPACE}?frame={frame_id}")
    page.wait_for_selector("#neighbours img")
    picture = "document.querySelector('canvas.picture').toDataURL()"
    before = page.evaluate(picture)
    page.mouse.move(560, 390)
    page.mouse.down(button="middle")
    gaps = list(page.evaluate(_PAN_IN_CIRCLES, [560, 390]))
    if page.evaluate(picture) == before:
        raise RuntimeError("The picture did not move.")
    return gaps
