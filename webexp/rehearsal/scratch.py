"""The real application on a database that is thrown away."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import httpx
from sqlalchemy import event

from stimuli.support.scratch import scratch_folder
from webexp.app import create_app
from webexp.storage.database import Database
from webexp.storage.location import SQLITE_FILE
from webexp.storage.opening import publish, set_up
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
    uncapped = study.settings.recruitment.model_copy(update={"cap": None})
    study = replace(study, settings=study.settings.model_copy(update={"recruitment": uncapped}))
    with scratch_folder() as folder, Database.at(folder / SQLITE_FILE) as database:
        # Nothing here has to survive a power cut.
        event.listen(database.engine, "connect", lambda raw, _: raw.execute("PRAGMA synchronous=OFF"))
        set_up(study, database)
        database.write(publish, study)
        transport = httpx.WSGITransport(create_app(folder, database))
        with httpx.Client(transport=transport, base_url="http://localhost", trust_env=False) as client:
            yield Scratch(study, database, client)
