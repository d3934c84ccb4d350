"""Takes the study in a real browser."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support import programs
from tests.support.participant import WEAK

expect.set_options(timeout=20_000)

# Chromium loads two pages for the address bar of every window, which cost more than the page under test.
# The option replaces Playwright's own list, so the last lines repeat what matters of that.
_UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,PaintHolding,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,"
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled,Translate"
)
LEAN = (f"--disable-features={_UNWANTED}", "--disable-gpu", "--disable-auto-reload")
# A page shows before its script has run. This selector finds nothing until it has.
_LOADED = "{queryAll: root => document.readyState == 'complete' ? [document.documentElement] : []}"


@contextmanager
def chromium(*options):
    with sync_playwright() as playwright:
        playwright.selectors.register("loaded", _LOADED, content_script=True)
        browser = playwright.chromium.launch(
            executable_path=programs.require(programs.chromium), args=options
        )
        yield browser
        browser.close()


class Visitor:
    """`page` may also be a frame."""

    def __init__(self, page, how="click"):
        self.page, self.how, self.loaded = page, how, page.locator("loaded=page")

    def field(self, label):
        return self.loaded.get_by_label(label)

    def follow(self, link):
        self.loaded.get_by_role("link", name=link).click()

    def press(self, name):
        getattr(self.loaded.get_by_role("button", name=name, exact=True), self.how)()

    def sees(self, text):
        expect(self.loaded.get_by_text(text).filter(visible=True).first).to_be_visible()

    def is_at(self, trial):
        """Waits for the cue, and so for its countdown. `sees` would also find the resume page's words."""
        expect(self.page.locator("#number")).to_contain_text(f"Question {trial} of")

    def begin(self, link=None):
        if link:
            self.page.goto(link)
        self.press("I agree to take part")
        self.press("Begin the quiz")
        self.is_at(1)
        return self

    def pick(self, right, group="#choices"):
        """Returns the cue, the word, and whether the weak associate stood first."""
        cue = self.page.locator("#cue").text_content()
        words = self.page.locator(f"{group} button").all_text_contents()
        index = next(index for index, word in enumerate(words) if (word == WEAK[cue]) == right)
        getattr(self.page.locator(f"{group} button").nth(index), self.how)()
        return cue, words[index], words[0] == WEAK[cue]

    def trial(self, right=True):
        self.press("Reveal")
        picked = self.pick(right)
        expect(self.page.locator("#feedback")).to_have_text("Correct" if right else "Incorrect")
        self.press("Continue")
        return picked

    def describe_strategy(self, text="I went against my gut"):
        self.field("How did you decide").fill(text)
        self.press("Continue")

    def give_demographics(self, age="34"):
        self.field("Age in years").fill(age)
        self.field("Female").check()
        self.field("Country you live in").select_option(label="United States")
        self.field("First language").select_option("English")
        self.press("Finish")


# Playwright's clock would also stop the frames, which the cue waits for.
_CLOCK = """{
    let now = 1000, count = 0;
    const timers = new Map();
    performance.now = () => now;
    Object.defineProperty(Event.prototype, "timeStamp", {get: () => now});
    window.setTimeout = (action, ms = 0) => (timers.set(++count, [now + ms, action]), count);
    window.clearTimeout = (id) => timers.delete(id);
    window.moveClock = (ms, withTimers) => {
        const end = now + ms, first = () => [...timers].sort((a, b) => a[1][0] - b[1][0])[0];
        while (withTimers && first()?.[1][0] <= end) {
            const [id, [due, action]] = first();
            timers.delete(id);
            now = Math.max(now, due);
            action();
        }
        now = end;
    };
}"""


def stopped_clock(page):
    """Returns a function that lets some milliseconds pass in that tab."""
    page.add_init_script(_CLOCK)
    return lambda ms, timers=True: page.evaluate("given => moveClock(...given)", [ms, timers])
