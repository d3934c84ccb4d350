"""The one validation of a study, for `check`, `serve`, `rehearse` and publishing. It changes nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from stimuli.errors import InputError
from stimuli.support.text import read_text
from stimuli.support.toml import problem_at
from webexp.server import plan_file, reused_names
from webexp.server.disk import require_lasting_disk
from webexp.storage.database import Database
from webexp.storage.location import locate
from webexp.storage.opening import explained, refuse_an_older_copy, refuse_another_currency, verify
from webexp.study import preflight
from webexp.study.file_names import PLAN_FILE, SETTINGS_FILE
from webexp.study.findings import Finding, Refused, problem
from webexp.study.folder import Study, load_study, source_of


@dataclass(frozen=True)
class Review:
    """`study` is None if its files could not be read."""

    folder: Path
    study: Study | None
    findings: tuple[Finding, ...]

    @property
    def problems(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.level == "problem"]

    def require(self) -> Study:
        if self.problems or self.study is None:
            raise Refused(self.folder, self.problems)
        return self.study


def review(
    folder: Path, *, draft: Path | None = None, database: Database | None = None, live: bool = True
) -> Review:
    """Without `live`, the study will run only on a scratch copy.

    A running server passes its database, which was found to be the right one when it started.
    """
    try:
        study = load_study(folder, draft)
    except Refused as refusal:
        return Review(folder, None, refusal.problems)
    toml = read_text(source_of(SETTINGS_FILE, folder, draft))
    found = list(preflight.findings(study, live=live))
    if live:
        found += _continuity(study, database) if database else _storage(study)
    placed = (replace(one, line=one.line or problem_at(toml, one.setting, one.text).line) for one in found)
    plan = plan_file.findings(source_of(PLAN_FILE, folder, draft), study)
    return Review(folder, study, (*placed, *plan))


def _storage(study: Study) -> Iterator[Finding]:
    try:
        with explained(locate(study.folder)) as database:
            require_lasting_disk(database)
            if verify(study.folder, database):
                refuse_an_older_copy(study.folder, database)
                yield Finding("ok", f"Database: {database} belongs to this study.")
                yield from _continuity(study, database)
            else:
                yield Finding("ok", f"Database: {database} will be set up at the first start.")
    except InputError as error:
        yield Finding("problem", str(error))


def _continuity(study: Study, database: Database) -> Iterator[Finding]:
    yield from database.read(reused_names.findings, study.design)
    try:
        database.read(refuse_another_currency, study)
    except InputError as error:
        yield problem(("pay", "currency"), str(error).rpartition("pay.currency: ")[2])
