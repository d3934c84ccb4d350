"""What the archive holds for people to read: the materials, the versions and the README."""

import platform
import re
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path

from analysis.dataset.blocks import described_blocks
from analysis.dataset.questions import Declaration
from analysis.dataset.study import Design
from analysis.findings.analyse import Findings
from analysis.findings.moderators import WITHHELD
from analysis.findings.plan.answers import PRIVATE
from analysis.report.wording.changes import other_tasks
from analysis.report.wording.scores import options, particulars
from stimuli.plan.ids import TestId
from stimuli.tables import write_table

PACKAGE = "intent-study"
CONTENTS = {
    "data/participants.csv": "one row per participant, with the final exclusion and strategy code",
    "data/trials.csv": "one row per trial",
    "data/codebook.csv": "the meaning of every column",
    "data/study.json": "the settings of each design, and the order of the experimenter's decisions",
    "data/plan.toml": "the analysis plan",
    "materials": "for each design, the texts, hints, questions and words that participants saw",
    "results.json": "every test at full precision, computed from `data`",
    "rerun.R": "recomputes the confirmatory numbers in R",
    "claims.csv": "the tests that `rerun.R` runs",
    "other_tasks.csv": "the designs that the results leave out",
    "reported.csv": "the numbers that it compares its own with",
    "requirements.txt": "the versions of the software",
}
README = """\
# {title}

{notice}Data, materials and analysis of a study of intent after Forney (2018, chapter 4). Of {assigned:,} \
participants who were assigned a condition, {analysed:,} are analysed: those{of_task} whose `exclusion` is \
empty. {other_tasks}{plan}

| file | holds |
|---|---|
{contents}
| `SHA256SUMS` | a checksum of each file |

## Getting the results again

With R 4.1 or newer and the package lme4, and nothing else:

    Rscript rerun.R

It recomputes the tests and verdicts of the planned hypotheses and the published effects, with and without \
the exclusions, and the mixed models, as far as this study has them. It prints each number beside the \
reported one, and ends with an error if any differs.

With {package} {version} and the versions in `requirements.txt`, this writes the report, without any \
agreement between coders:

    analysis report data --out report

That analysis was run on these files when they were written, and gave the same tests as on the private data\
{withheld}.

## What is left out

{left_out}Any ages appear only as bands, and any written strategies only as their codes. Of people who were \
excluded for want of valid consent, only the condition and the exclusion appear.{private_answers}

The tables are UTF-8. Only an empty cell is missing: `NA` can be a word, or Namibia.
"""


def write_materials(findings: Findings, out: Path) -> None:
    for design in findings.dataset.designs:
        folder = out / "materials" / _file_name(design["id"])
        texts = dict(design.get("texts", {}))
        if not any(each.get("measure_intent", True) for each in design.get("conditions", [{}])):
            texts.pop("instructions_with_intent", None)
        made = {
            "hints": _by_block(design, "hint"),
            "block_pages": _by_block(design, "text"),
            "questions": "\n\n".join(map(_question, design.get("questions", []))),
        }
        texts |= {name: text for name, text in made.items() if text}
        if texts or design.get("triplets"):
            folder.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            (folder / f"{_file_name(name)}.md").write_text(text.rstrip() + "\n", "utf-8")
        if items := design.get("triplets"):
            roles = ("cue", "strong", "weak")
            lists = {name: set(places) for name, places in design.get("word_lists", {}).items()}
            rows = (
                [item[role] for role in roles] + [int(at in places) for places in lists.values()]
                for at, item in enumerate(items)
            )
            write_table(folder / "triplets.csv", (*roles, *(f"in {name}" for name in lists)), rows)


def _by_block(design: Design, setting: str) -> str:
    parts = []
    for name in (each["name"] for each in design.get("conditions", [])):
        blocks = described_blocks(design, name)
        parts += [
            f"## {name}{f', {block.name}' * (len(blocks) > 1)}\n\n{text}"
            for block in blocks
            if (text := getattr(block, setting))
        ]
    return "\n\n".join(parts)


def _question(question: Declaration) -> str:
    listed = "\n".join(f"- {each}" for each in options(question))
    parts = (f"## {question['name']}", question.get("text"), listed, particulars(question))
    return "\n\n".join(filter(None, parts))


def write_versions(out: Path) -> None:
    lines = [f"# {PACKAGE} {version(PACKAGE)} on Python {platform.python_version()}, with:"]
    for requirement in requires(PACKAGE) or []:
        name = re.split(r"[^\w.-]", requirement)[0]
        with suppress(PackageNotFoundError):
            # One with a marker is an extra, or serves the study on one system.
            lines += [f"{name}=={version(name)}"] * (";" not in requirement)
    (out / "requirements.txt").write_text("\n".join(lines) + "\n", "utf-8")


def write_readme(findings: Findings, left_out: list[str], out: Path) -> None:
    dataset = findings.dataset
    text = README.format(
        title=" ".join((dataset.study or {}).get("title", "Study archive").split()),
        notice="**These participants are simulated.**\n\n" * dataset.simulated,
        assigned=len(dataset.randomised),
        analysed=len(findings.people),
        of_task=" of the latest task" * bool(dataset.other_tasks),
        other_tasks=f"{other_tasks(dataset)} They are in the data all the same. " * bool(dataset.other_tasks),
        plan=_about_plan(findings),
        contents="\n".join(
            f"| `{name}` | {what} |" for name, what in CONTENTS.items() if (out / name).exists()
        ),
        package=PACKAGE,
        version=version(PACKAGE),
        withheld=", except those of a private moderator. Holm's correction of any other moderator counts "
        "them as not significant, so its adjusted p may be higher than the reported one"
        * bool(withheld_tests(findings)),
        private_answers=" Those whom the plan excluded on a private answer have the exclusion "
        f"`{PRIVATE}`, and no demographics or answers to questions."
        * bool((dataset.participants["exclusion"] == PRIVATE).any()),
        left_out=f"The private data fill {len(left_out)} more column{'s' * (len(left_out) > 1)}. "
        * bool(left_out),
    )
    (out / "README.md").write_text(text, "utf-8")


def withheld_tests(findings: Findings) -> list[TestId]:
    """Those that the archive cannot repeat."""
    return [id for id, outcome in findings.tests.items() if str(outcome) == WITHHELD]


def _about_plan(findings: Findings) -> str:
    if not (plan := findings.plan):
        return "No analysis plan is included."
    where = plan.registration and f", registered at {plan.registration}"
    departed = " `results.json` lists the study's `deviations` from it." * bool(findings.deviations)
    return f"The analysis plan is `data/plan.toml`{where}.{departed}"


def _file_name(name: str) -> str:
    return re.sub(r"[^\w-]", "_", name)[:100] or "_"
