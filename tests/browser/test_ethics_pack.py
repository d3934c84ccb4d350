import pytest

from tests.support.browser import Visitor
from webexp.ethics.pack import ethics_pack
from webexp.study.folder import load_study


@pytest.mark.long
def test_the_printed_quiz_shows_what_the_live_one_does(lab, link, open_page):
    lab.keep_only("strong_hint")
    lab.set(trials=1, measure_intent=True)
    (lab.folder / "triplets.csv").write_text("cue,strong,weak\naccelerate,speed,gas\n", "utf-8")
    pack, page = open_page(), open_page()
    pack.set_content(ethics_pack(load_study(lab.folder)))

    def words(locator):
        """In any order, since the sides are random, and without the seconds, which run on."""
        return sorted(word for word in locator.inner_text().split() if not word.isdigit())

    def agrees(title):
        assert words(pack.locator(".screen", has_text=title).locator("[data-part=quiz]")) == words(
            page.locator("#quiz")
        )

    visitor = Visitor(page).begin(link())
    agrees("the cue")
    visitor.press("Reveal")
    agrees("marking the intent")
    visitor.pick(right=False, group="#intents")
    agrees("A question: the choice")
    visitor.pick(right=False)
    visitor.sees("Incorrect")
    agrees("after a wrong answer")
