"""Wall time and peak memory of each command, at two sizes, and beside 0.1.0 where it had the command."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.dashboard import STORED, prolific_export, stored_people
from tests.benchmarks.releases import FIRST, NOW
from tests.benchmarks.stock import stocked

CONTACT = "--researcher Lab --email lab@example.org --institution University"
QUESTION = (
    '\n[[questions]]\nname = "q{0}"\nkind = "choice"\ntext = "Which of pair {0}?"\noptions = ["a", "b"]\n'
)


def show(line, folder, release=NOW):
    cost = release.measure(line, folder)
    print(f"  {cost}  {line}{f'  ({release.name})' * (release != NOW)}", flush=True)
    return cost


def without_data():
    with TemporaryDirectory() as folder:
        for line in ("webexp --help", "analysis --help", "analysis power", "analysis incentives quiz-bonus"):
            show(line, folder)
        show("analysis counterfactuals greedy-casino", folder)
        for runs in (1000, 10_000):
            show(f"analysis bandit greedy-casino --agent rdt --trials 1000 --runs {runs} --json", folder)
        for count in (5, 50):
            print(f"{count} questions of the study's own")
            show(f"webexp init q{count} {CONTACT}", folder)
            with Path(folder, f"q{count}", "study.toml").open("a") as settings:
                settings.writelines(map(QUESTION.format, range(count)))
            for line in ("check {0}", "ethics {0} --out {0}.html", "phrases {0}"):
                show("webexp " + line.format(f"q{count}"), folder)


def keeping_data(study, release):
    """Returns the seconds of the restore."""
    place = study.folder.parent
    show("webexp export study --out data", place, release)
    show("webexp backup study --out backup.db", place, release)
    for file in study.folder.glob("study.db*"):
        file.unlink()
    return show("webexp restore study backup.db", place, release).seconds


def deciding(study):
    place, people = study.folder.parent, stored_people(study)
    (place / "export.csv").write_text(prolific_export(people))
    for line in (
        *("reconcile study export.csv", "bonuses study", "bonuses study --paid 1", "history study"),
        f"exclude study {people[1].id} --reason bot",
        f"erase study {people[2].id}",
        "remove-ids study",
    ):
        show(f"webexp {line}", place)
    shutil.rmtree(study.folder)
    show("analysis code data --out sheet.csv", place)


def main():
    without_data()
    for people in (STORED // 10, STORED):
        print(f"{people:,} participants")
        with stocked(people, FIRST) as study:
            before = keeping_data(study, FIRST)
        with stocked(people) as study:
            print(f"  restore is {before / keeping_data(study, NOW):.1f} times as fast as in {FIRST.name}")
            deciding(study)
