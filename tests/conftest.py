from functools import partial

import pytest
from hypothesis import settings
from werkzeug.security import generate_password_hash

from tests.support import programs
from tests.support.lab import Lab
from tests.support.postgres import Postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def postgres():
    with Postgres(programs.require(programs.postgresql)) as server:
        yield server


@pytest.fixture(autouse=True, scope="session")
def quick_hashes():
    """The real hash is slow on purpose, and every study begins with one."""
    with pytest.MonkeyPatch.context() as patch:
        quick = partial(generate_password_hash, method="scrypt:256:8:1")
        patch.setattr("webexp.decisions.password.generate_password_hash", quick)
        yield


@pytest.fixture
def lab(tmp_path):
    """A new study on SQLite."""
    with Lab(tmp_path / "study") as lab:
        yield lab


@pytest.fixture(params=["sqlite", "postgresql"])
def any_lab(request, lab):
    """A new study on each database."""
    if request.param == "postgresql":
        lab.database_url = request.getfixturevalue("postgres").new_database()
    return lab
