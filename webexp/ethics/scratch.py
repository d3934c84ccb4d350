"""The real application on a database that is thrown away."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import httpx

from webexp.app import create_app
from webexp.rehearsal.database import scratch_database
from webexp.storage.database import Database
from webexp.study.folder import Study
from webexp.study.recruiters import recruiter_for


@dataclass(frozen=True)
class Scratch:
    study: Study
    database: Database
    client: httpx.Client

    def link(self, recruiter_id: str) -> dict[str, str]:
        """The query of one person's study link."""
        return {recruiter_for(self.study.settings.recruitment).id_parameter: recruiter_id}

    def get(self, path: str, **request: Any) -> httpx.Response:
        return self.client.get(path, **request).raise_for_status()

    def post(self, path: str, **request: Any) -> httpx.Response:
        response = self.client.post(path, **request)
        return response.raise_for_status() if response.is_error else response


@contextmanager
def scratch_copy(study: Study) -> Iterator[Scratch]:
    with scratch_database(study) as (folder, database):
        transport = httpx.WSGITransport(create_app(folder, database))
        with httpx.Client(transport=transport, base_url="http://localhost", trust_env=False) as client:
            yield Scratch(study, database, client)
