"""Uses the dashboard in a real browser.

With SCREENSHOTS set to a folder, each audit saves a picture of its page at each width.
"""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.support.browser import Visitor

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
WIDTHS = (1400, 900, 360)
CUT_OFF = """[...document.querySelectorAll("html, main *")].filter((one) =>
    !one.closest("thead, svg, .unseen") && !one.matches("input, select, textarea")
    && one.clientWidth && one.scrollWidth > one.clientWidth + 1).map((one) => one.outerHTML.slice(0, 80))"""


class Experimenter(Visitor):
    def leave_by(self, control):
        """Waits for the next page to load.

        A click returns sooner, and the browser's driver would take the `replaceState` in that page's script
        for the end of whatever navigation came next.
        """
        control.wait_for()
        with self.page.expect_event("load"):
            control.click()

    def press(self, name):
        self.leave_by(self.loaded.get_by_role("button", name=name, exact=True))

    def go(self, *links):
        for name in links:
            self.leave_by(self.loaded.get_by_role("link", name=name, exact=True).first)

    def fill(self, **fields):
        for label, text in fields.items():
            self.page.get_by_label(label.replace("_", " "), exact=True).fill(text)

    def choose(self, **fields):
        for label, option in fields.items():
            self.page.get_by_label(label.replace("_", " "), exact=True).select_option(label=option)

    def audit(self, name, text):
        self.sees(text)
        for width in WIDTHS:
            self.page.set_viewport_size({"width": width, "height": 800})
            if folder := os.environ.get("SCREENSHOTS"):
                self.page.screenshot(path=Path(folder, f"{name}-{width}.png"), full_page=True)
            assert self.page.evaluate(CUT_OFF) == [], (name, width)
        results = Axe().run(self.page, options=WCAG | {"resultTypes": ["violations"]})
        assert not results.violations_count, results.generate_report()

    def copy(self, button):
        super().press(button)
        self.sees("Copied")
        return self.page.evaluate("navigator.clipboard.readText()")
