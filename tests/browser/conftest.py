import pytest

from tests.support.browser import LEAN, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium(*LEAN) as browser:
        yield browser


@pytest.fixture
def open_page(browser):
    """Opens tabs of one browser profile. A script error or a breach of the policy fails the test."""
    contexts, problems = [], []

    def open_page(**options):
        if options or not contexts:
            contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda entry: "Content Security" in entry.text and problems.append(entry.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def link(lab):
    """Starts the server, and gives the study link of one participant."""
    return lambda: f"{lab.serve_in_thread()}/?participant=a1"
