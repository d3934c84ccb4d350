"""Writes the archive, but only if its data give the same tests, and never among other files."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

from analysis.dataset.load import checksum, load, load_everyone
from analysis.dataset.selection import select
from analysis.deposit.data import write_data
from analysis.deposit.documents import withheld_tests, write_materials, write_readme, write_versions
from analysis.deposit.privacy import public_reasons, refuse_linkable
from analysis.deposit.script import write_script
from analysis.findings.analyse import Findings, analyse
from analysis.findings.plan.answers import PRIVATE
from analysis.findings.plan.exclusions import by_hand
from stimuli.errors import InputError
from stimuli.support.output import CLUTTER, MANIFEST, staged_folder

CURE = "If you marked a column as private in codebook.csv, the analysis needs it: set it back to 0"


@dataclass(frozen=True)
class Deposit:
    findings: Findings  # of the public data
    everyone: Findings  # of the private data, whatever the task
    left_out: list[str]  # columns

    @property
    def labels(self) -> list[str]:
        """The exclusions that someone gave by hand."""
        dataset, plan = self.everyone.dataset, self.everyone.plan
        return sorted(set(public_reasons(dataset, plan)[by_hand(dataset, plan)]))

    @property
    def on_private_answers(self) -> int:
        """The people whom the plan excluded on one."""
        return int((self.everyone.dataset.participants["exclusion"] == PRIVATE).sum())


def write_deposit(
    data: Path, out: Path, codes: Path | None = None, plan: Path | None = None, only_copy: bool = False
) -> Deposit:
    """`only_copy` vouches that no other data of this study are shared."""
    earlier = _earlier_files(out)
    dataset = load_everyone(data)
    private = analyse(select(dataset), codes, plan)
    if problem := (dataset.study or {}).get("sharing_problem"):
        raise InputError(str(problem))
    # Those who took another task are in the data, though not in the results.
    everyone = private
    if private.dataset.other_tasks:
        own = private.dataset
        whole = replace(dataset, plan_text=own.plan_text, plan_is_earlier=own.plan_is_earlier)
        everyone = analyse(whole, codes, plan)
    if not only_copy:
        refuse_linkable(everyone.dataset, dataset.history)
    with staged_folder(out) as scratch:
        left_out = write_data(everyone, data, scratch / "data")
        public = _rerun(private, scratch / "data")
        results = json.dumps(public.as_json(), indent=1, allow_nan=False)
        (scratch / "results.json").write_text(results + "\n", "utf-8")
        write_script(public, scratch)
        write_materials(everyone, scratch)
        write_versions(scratch)
        write_readme(public, left_out, scratch)
        written = dict(sorted(_checksums(scratch)))
        (scratch / MANIFEST).write_text("\n".join(written.values()) + "\n", "utf-8", newline="")
    for name in earlier - set(written):
        (out / name).unlink()
    return Deposit(public, everyone, left_out)


def _rerun(private: Findings, folder: Path) -> Findings:
    try:
        public = analyse(load(folder))
    except InputError as error:
        problem = str(error).replace(str(folder), "data")
        raise InputError(
            f"Nothing was written, because the public data cannot be analysed. {CURE}.\n{problem}"
        ) from None
    before, after = _results(private), _results(public)
    withheld = withheld_tests(public)
    for id in withheld:
        del before[id], after[id]
    # The rest of their Holm families is adjusted without knowing their p.
    families = {id.family for id in withheld}
    for results, id in product((before, after), public.results):
        if id.family in families:
            results[id] |= {"p_holm": None, "family_size": None}
    if changed := [name for name in before | after if before.get(name) != after.get(name)]:
        listed = ", ".join(changed[:3]) + f" and {len(changed) - 3} more" * (len(changed) > 3)
        raise InputError(
            f"Nothing was written, because the public data give other results for {listed}. {CURE}."
        )
    return public


def _results(findings: Findings) -> dict[str, Any]:
    """By name. Numbers are written in full, so the two analyses must agree to the last digit."""
    found, wider = findings.as_json(), findings.without_exclusions.as_json()
    results = dict(found["tests"])
    for family in ("hypotheses", "replication"):
        for source, note in ((found, ""), (wider, " without the exclusions")):
            results |= {f"the verdict on {name}{note}": each for name, each in source[family].items()}
    return results


def _earlier_files(out: Path) -> set[str]:
    """Those of an earlier archive, which may be replaced. Any other could be private, or someone's work."""
    listed = (out / MANIFEST).read_text("utf-8", "replace").splitlines() if (out / MANIFEST).is_file() else []
    names = set()
    for name, line in _checksums(out):
        if line not in listed:
            raise InputError(
                f"{out} holds {name}, which `analysis deposit` did not write or which has changed since. "
                "Name a new folder, so that nothing private is shared and nothing is lost."
            )
        names.add(name)
    return names


def _checksums(folder: Path) -> Iterator[tuple[str, str]]:
    """Each file's name and its line in the manifest, as sha256sum writes it."""
    for file in folder.rglob("*"):
        name = file.relative_to(folder).as_posix()
        if file.is_file() and name != MANIFEST and file.name not in CLUTTER:
            yield name, f"{checksum(file)}  {name}"
