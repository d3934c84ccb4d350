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

# A part that is replaced under a click loses it, so a page refreshes only when the test says so.
HELD_REFRESHES = """if (location.pathname.startsWith("/admin")) {
    const later = setTimeout, held = [];
    let allowed = 0;
    const release = () => { for (; allowed > 0 && held.length; allowed--) later(...held.pop()) };
    window.setTimeout = (action, ms, ...more) => /keepFresh/.test(new Error().stack)
        ? (held.push([action, Math.min(ms, 1000)]), release()) : later(action, ms, ...more);
    window.allowRefreshes = (count) => (allowed += count, release());
}"""


class Experimenter(Visitor):
    def __init__(self, page):
        super().__init__(page)
        page.add_init_script(HELD_REFRESHES)

    def log_in(self, address, password):
        self.page.goto(address)
        self.fill(Password=password)
        self.press("Log in")

    def lets_it_refresh(self, times=1):
        self.page.evaluate("allowRefreshes", times)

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
