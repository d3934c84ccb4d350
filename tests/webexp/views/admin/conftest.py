import pytest

from webexp.views.admin import guessing


@pytest.fixture(autouse=True)
def no_rest_after_a_wrong_guess(monkeypatch):
    monkeypatch.setattr(guessing, "REST_S", 0)
