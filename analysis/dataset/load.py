"""A data folder, read and checked."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from analysis.dataset import participants, trials
from analysis.dataset.blocks import Schedules
from analysis.dataset.cells import Cells
from analysis.dataset.codebook import read_privacy
from analysis.dataset.consistency import check_trials
from analysis.dataset.dataset import Dataset
from analysis.dataset.folder import data_folder, find_file
from analysis.dataset.selection import select
from analysis.dataset.study import read_study
from stimuli.support.text import read_text
from stimuli.tables import SUFFIXES, find_table, read_table


def load(folder: Path | str, design: str | Sequence[str] | None = None) -> Dataset:
    """Those who took the study's latest task, or else `design`, which is one ID or several."""
    return select(load_everyone(folder), [design] if isinstance(design, str) else design or ())


def load_everyone(folder: Path | str) -> Dataset:
    """Read a data folder or its .zip. Bad data raises InputError."""
    with data_folder(Path(folder)) as files:
        people_file, trials_file = find_table(files, "participants"), find_table(files, "trials")
        study_file = find_file(files, "study.json")
        study = read_study(study_file) if study_file else None

        people_cells = Cells(read_table(people_file, participants.REQUIRED))
        people, conditions = participants.read_participants(people_cells, study or {})

        trial_cells = Cells(read_table(trials_file, trials.REQUIRED))
        answers, schedules = trials.read_trials(trial_cells, people, study or {})
        check_trials(trial_cells, answers, people, study or {})

        plan_file = find_file(files, "plan.toml")
        codebook_file = find_file(files, *(f"codebook{suffix}" for suffix in SUFFIXES))
        inputs = (people_file, trials_file, study_file, plan_file)
        return Dataset(
            people.sort_values("participant", ignore_index=True),
            answers.reset_index(drop=True),
            conditions,
            study,
            checksums={file.name: checksum(file) for file in inputs if file},
            plan_text=read_text(plan_file) if plan_file else None,
            private=read_privacy(codebook_file) if codebook_file else {},
            schedules=_of_randomised(schedules, people, conditions),
        )


def _of_randomised(schedules: Schedules, people: pd.DataFrame, conditions: list[str]) -> Schedules:
    """A design that was only previewed is no part of the study."""
    taken = set(people.loc[(people["exclusion"] != "preview") & (people["condition"] != ""), "design"])
    return {key: blocks for key, blocks in schedules.items() if key[0] in taken and key[1] in conditions}


def checksum(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
