"""Works the workspace page as a person would, in the frame's own pixels."""

from playwright.sync_api import expect

URL = "/p/default/workspace/"
MARGIN = 12
# Loopback counts as secure, but an office network over plain HTTP has none of these.
AS_ON_PLAIN_HTTP = """
    delete Crypto.prototype.randomUUID; delete Crypto.prototype.subtle;
    for (const name of ["locks", "storage", "serviceWorker"]) delete Navigator.prototype[name];
"""


class Workspace:
    def __init__(self, page, size=(320, 192)):
        self.page, self.size = page, size
        page.add_init_script(AS_ON_PLAIN_HTTP)
        self.root = page.locator("#workspace")

    def open(self, query=""):
        self.page.goto(URL + query)
        return self

    def shows(self, frame, shapes=None):
        expect(self.root).to_have_attribute("data-frame-id", str(frame.pk))
        if shapes is not None:
            self.has_shapes(shapes)
        return self

    def has_shapes(self, count):
        expect(self.root).to_have_attribute("data-shapes", str(count))

    def is_in_state(self, state):
        expect(self.root).to_have_attribute("data-state", state)

    def has_pending(self, count):
        expect(self.page.locator("#sync")).to_have_attribute("data-pending", str(count))

    def saved(self):
        self.has_pending(0)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def on_screen(self, x, y):
        """Where a pixel of the frame lies while the whole frame is shown."""
        stage, (width, height) = self.page.locator("#stage").bounding_box(), self.size
        scale = min((stage["width"] - 2 * MARGIN) / width, (stage["height"] - 2 * MARGIN) / height)
        return (
            stage["x"] + stage["width"] / 2 + (x - width / 2) * scale,
            stage["y"] + stage["height"] / 2 + (y - height / 2) * scale,
        )

    def click(self, *points):
        for point in points:
            self.page.mouse.click(*self.on_screen(*point))

    def drag(self, first, *rest, release=True):
        self.page.mouse.move(*self.on_screen(*first))
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*self.on_screen(*point))
        if release:
            self.page.mouse.up()

    def says(self, text):
        expect(self.root.get_by_text(text)).to_be_visible()

    def colour_at(self, layer, x, y):
        """Red, green, blue and opacity on one of the stage's canvases."""
        read = """(canvas, [x, y]) => {
            const { left, top } = canvas.getBoundingClientRect();
            return [...canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data];
        }"""
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return self.page.locator(f"canvas.{layer}").evaluate(read, self.on_screen(x, y))

    def wake(self):
        """Coming back to the window renews the leases at once."""
        with self.page.expect_response("**/leases/"):
            self.page.evaluate("dispatchEvent(new Event('focus'))")

    def has_fetched_ahead(self):
        self.page.wait_for_function(
            "() => performance.getEntriesByType('resource')"
            ".filter(({ name }) => name.includes('image/?v=')).length >= 4"
        )
        return self

    def submit(self, key="d"):
        """Answer, and wait until the server has acknowledged it."""
        self.press(key)
        self.saved()
