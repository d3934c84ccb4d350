from functools import partial

import pytest
from werkzeug.security import generate_password_hash

from webexp.decisions import password
from webexp.views.admin import guessing


@pytest.fixture(autouse=True)
def quick_passwords(monkeypatch):
    """The real hash and the rest after a wrong guess are slow on purpose."""
    monkeypatch.setattr(
        password, "generate_password_hash", partial(generate_password_hash, method="pbkdf2:sha256:1")
    )
    monkeypatch.setattr(guessing, "REST_S", 0)
