"""The archive's data folder: the final codes and exclusions, in tables that R reads as they are."""

import json
from importlib.resources import as_file, files
from pathlib import Path

import pandas as pd

from analysis.dataset import questions, trials
from analysis.dataset.cells import Cells
from analysis.dataset.dataset import Dataset
from analysis.dataset.folder import data_folder, find_file
from analysis.dataset.outcomes import rules_of
from analysis.dataset.study import Study
from analysis.deposit import privacy
from analysis.findings.analyse import Findings
from analysis.findings.plan.answers import PRIVATE
from analysis.findings.plan.exclusions import lacks_consent, may_return
from stimuli.errors import InputError
from stimuli.tables import SUFFIXES, UNREAD_SUFFIXES, column_name, find_table, read_table, write_table

CODEBOOK = ("file", "column", "values", "meaning")
# Their meaning is not the export's.
FINAL = ("exclusion", "strategy")
# All that is published of a preview, or of someone whose consent does not stand.
IN_THE_FLOW = ("participant", "condition", "exclusion", "design", "restorable")
STUDY_KEYS = (
    "format",
    "study_id",
    "source",
    "title",
    "software",
    "simulated",
    "conditions",
    "designs",
    "arrivals",
)

# Each column's values and meaning, by its file and name.
Codebook = dict[tuple[str, str], tuple[str, str]]


def write_data(findings: Findings, source: Path, out: Path) -> list[str]:
    """`source` is the data that the findings came from. Returns the filled columns that were left out."""
    dataset, plan = findings.dataset, findings.plan
    # This describes the standard public columns, for data whose own codebook does not.
    with as_file(files(__package__) / "columns.csv") as path:
        standard = _codebook(path)
    with data_folder(source) as folder:
        tables = {"participants.csv": _participants(findings), "trials.csv": _trials(folder, dataset)}
        described = standard | _own_codebook(folder, dataset)

    out.mkdir()
    ids, codebook, left_out = privacy.pseudonyms(dataset), [], []
    for file, table in tables.items():
        known = {column for where, column in standard if where == file} | set(
            plan.exclude.flags if plan else []
        )
        public = [column for column in table if privacy.is_public(column, dataset, known)]
        filled = table.drop(columns=public).astype("str").replace("", None).notna().any()
        left_out += list(filled.index[filled])
        write_frame(out / file, table.assign(participant=table["participant"].map(ids))[public])
        codebook += [(file, column, *described.get((file, column), ("", "")), 0) for column in public]
    write_table(out / "codebook.csv", (*CODEBOOK, "private"), codebook)
    if dataset.study is not None:
        study = json.dumps(_study(dataset.study, ids), indent=1, ensure_ascii=False)
        (out / "study.json").write_text(study + "\n", "utf-8")
    if plan:
        (out / "plan.toml").write_text(plan.text, "utf-8", newline="")
    return left_out


def write_frame(path: Path, table: pd.DataFrame) -> None:
    table = table.astype(dict.fromkeys(table.select_dtypes(["bool", "boolean"]), "Int64"))
    write_table(path, list(table), table.to_numpy(object, na_value=None).tolist())


def _participants(findings: Findings) -> pd.DataFrame:
    dataset = findings.dataset
    people = dataset.participants
    coding = findings.coding.reindex(people["participant"]).set_axis(people.index)
    has_answers = ~people["exclusion"].isin(("erased", "returned"))
    table = people.assign(
        **{flag: people[flag].astype("boolean").where(has_answers) for flag in dataset.flags},
        **({"age_band": privacy.age_bands(people["age"])} if "age" in people else {}),
        exclusion=privacy.public_reasons(dataset, findings.plan),
        restorable=may_return(dataset),
        strategy=coding["strategy"],
        strategy_source=coding["source"],
        strategy_doubtful=(coding["source"] == "program") & coding["review"].eq(True),
    )
    told = table.columns.difference(IN_THE_FLOW)
    table = table.assign(**table[told].convert_dtypes().mask(_only_counted(dataset)))
    # The plan may tell what this exclusion stands for, so the row must not tell who the person is.
    personal = table.columns.intersection(["age_band", *privacy.PICKED, *questions.privacy(dataset.study)])
    return table.assign(**table[personal].mask(people["exclusion"] == PRIVATE))


def _trials(folder: Path, dataset: Dataset) -> pd.DataFrame:
    """The columns that the file has, and those that the R script needs, which the rules give."""
    cells = Cells(read_table(find_table(folder, "trials"), trials.REQUIRED))
    typed, schedules = trials.read_trials(cells, dataset.participants, dataset.study or {})
    typed["by_mark"] = rules_of(typed, dataset.participants, schedules)["by_mark"]
    names = dict.fromkeys([*cells.table.columns, "timed_out", "block", "chose_weak", "regret", "by_mark"])
    table = typed.assign(**{name: cells.answers(name) for name in names if name not in typed})
    shown = dataset.participants.loc[~_only_counted(dataset), "participant"]
    return table.loc[table["participant"].isin(shown), list(names)]


def _only_counted(dataset: Dataset) -> pd.Series:
    """A preview is no part of the study, and its mark could hide a refusal."""
    return lacks_consent(dataset) | (dataset.participants["exclusion"] == "preview")


def _own_codebook(folder: Path, dataset: Dataset) -> Codebook:
    if not find_file(folder, *(f"codebook{suffix}" for suffix in SUFFIXES + UNREAD_SUFFIXES)):
        return {}
    try:
        return {
            key: row for key, row in _codebook(find_table(folder, "codebook")).items() if key[1] not in FINAL
        }
    except InputError as error:
        if "study_id" not in (dataset.study or {}):
            return {}  # data from elsewhere may have a codebook in any layout
        raise InputError(f"The codebook says what is private, and cannot be read. {error}") from None


def _codebook(path: Path) -> Codebook:
    table = read_table(path, CODEBOOK)
    rows = zip(*(table.columns[name] for name in CODEBOOK), strict=True)
    return {(file, column_name(column)): (values, meaning) for file, column, values, meaning in rows}


def _study(study: Study, ids: dict[str, str]) -> Study:
    """The history keeps its order and its counts, which show what followed a look, but not its times."""
    public = {key: study[key] for key in STUDY_KEYS if key in study} | {"public": True}
    if "history" in study:
        public["history"] = [
            {key: event[key] for key in ("kind", "consented", "label", "undone", "text") if key in event}
            | ({"participant": ids[event["participant"]]} if event.get("participant") in ids else {})
            for event in study["history"]
        ]
    return public
