import pytest

from tests.docs.pages import ROOT, examples
from tests.support.lab import Lab


@pytest.fixture(scope="session")
def rehearsal(tmp_path_factory):
    """The data that the manual takes for granted, of a study that asks its example questions."""
    folder = tmp_path_factory.mktemp("manual")
    with Lab(folder / "study") as lab:
        lab.set(trials=10, measure_intent=True)
        for example in examples(ROOT / "docs/questions.md"):
            lab.add(example.text)
        lab.run("rehearse", "--participants", 18, "--out", folder / "data")
    return folder / "data"
