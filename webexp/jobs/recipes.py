"""Each job, as the commands that a person would type. They run in the job's own folder."""

from dataclasses import dataclass

# Stands for the study folder.
STUDY = "DIR"


@dataclass(frozen=True)
class Command:
    doing: str
    line: str
    # Those that the experimenter's choices may add to the line.
    options: tuple[str, ...] = ()
    is_an_export: bool = False


@dataclass(frozen=True)
class Recipe:
    title: str
    commands: tuple[Command, ...]
    # Patterns of the files to offer. A folder is offered as one .zip, and all else is deleted.
    results: tuple[str, ...]
    # Whoever sees results while people still arrive may stop on a lucky p value.
    is_a_look: bool = False
    needs_password: bool = False
    needs_plan: bool = False


def _export(name: str, options: str = "") -> Command:
    return Command(
        "Exporting the data", f"webexp export {STUDY} --as-job --out {name} {options}", is_an_export=True
    )


def _rehearse(options: str = "") -> Command:
    return Command("Simulating participants", f"webexp rehearse {STUDY} --out data {options}")


_REPORT = ("report/*.docx", "report/report.html", "report")

RECIPES = {
    "data": Recipe("Data, as CSV files", (_export("data.zip"),), ("data.zip",)),
    "workbook": Recipe("Data, as an Excel workbook", (_export("data.xlsx"),), ("data.xlsx",)),
    "public": Recipe("Public data", (_export("public-data.zip", "--public"),), ("public-data.zip",)),
    "sheet": Recipe(
        "Coding sheet",
        (_export("data"), Command("Suggesting codes", "analysis code data --out codes.xlsx")),
        ("codes.xlsx",),
    ),
    "rehearsal": Recipe(
        "Report on a rehearsal",
        (_rehearse("--to-target"), Command("Writing the report", "analysis report data --out report")),
        _REPORT,
    ),
    "report": Recipe(
        "Report",
        (
            _export("data"),
            Command("Writing the report", "analysis report data --out report", ("--codes", "--design")),
        ),
        _REPORT,
        is_a_look=True,
    ),
    "archive": Recipe(
        "Public archive",
        (
            _export("data"),
            Command(
                "Writing and checking it", "analysis deposit data --out archive", ("--codes", "--only-copy")
            ),
        ),
        ("archive",),
        is_a_look=True,
    ),
    "ethics": Recipe(
        "Ethics pack",
        (Command("Printing the pages", f"webexp ethics {STUDY} --out ethics.html"),),
        ("ethics.html",),
    ),
    "preregistration": Recipe(
        "Preregistration",
        (_rehearse(), Command("Writing it", "analysis preregister plan.toml --study data --out stage-1")),
        ("stage-1/*.docx", "stage-1/*.html"),
        needs_plan=True,
    ),
    "backup": Recipe(
        "Backup",
        (Command("Copying the database", f"webexp backup {STUDY} --out backup.db"),),
        ("backup.db",),
        needs_password=True,
    ),
    "plan": Recipe(
        "Check of the plan",
        (
            _rehearse("--draft --participants 1"),
            Command("Checking the plan", "analysis power --plan plan.toml --study data"),
        ),
        (),
    ),
}
