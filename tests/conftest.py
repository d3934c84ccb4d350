import gc
from functools import partial

import pytest
from flask import Flask
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache
from werkzeug.security import generate_password_hash

from tests.support import programs
from tests.support.lab import Lab
from tests.support.postgres import Postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


# `make test` runs these on both databases. The other files' PostgreSQL halves are left to `make test-long`.
ALWAYS_ON_POSTGRESQL = ("any_sequence", "erasure", "migrations", "records", "schedule", "under_load")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        is_on_postgresql = hasattr(item, "callspec") and item.callspec.params.get("any_lab") == "postgresql"
        if is_on_postgresql and item.path.stem.removeprefix("test_") not in ALWAYS_ON_POSTGRESQL:
            item.add_marker(pytest.mark.long)


def pytest_collection_finish():
    # Or every full collection walks all the libraries and tests.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def compiled_templates(tmp_path_factory):
    """Nearly every test makes an application, which would compile its pages anew."""
    cache, make = (
        FileSystemBytecodeCache(tmp_path_factory.mktemp("templates")),
        Flask.create_jinja_environment,
    )

    def with_cache(app):
        app.jinja_options = app.jinja_options | {"bytecode_cache": cache}
        return make(app)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "create_jinja_environment", with_cache)
        yield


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
