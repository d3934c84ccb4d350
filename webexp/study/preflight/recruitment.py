"""Whether people can arrive, and get back to be credited."""

import re
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from webexp.study.findings import Finding, note, problem
from webexp.study.folder import Study
from webexp.study.recruiters import recruiter_for
from webexp.study.settings import Recruitment

# The settings that a recruiter has no use for.
UNUSED = {"prolific": ("id_parameter", "exit_url"), "link": ("declined_code",)}

# How SONA, Qualtrics, Prolific and manuals mark the place of an ID.
_PLACEHOLDER = re.compile(r"\b[xX]{3,}\b|%[A-Z_]{3,}%|\[[A-Za-z_ %]+\]|<[\w ]+>|(?<==)ID\b")
_ADDRESS = re.compile(r"://|www\.|prolific\.co|\bcc=", re.IGNORECASE)


def unused_settings(study: Study) -> Iterator[Finding]:
    settings = study.settings.recruitment
    recruiter, default = recruiter_for(settings), Recruitment()
    for name in UNUSED[settings.recruiter]:
        untouched = getattr(default, name)
        if getattr(settings, name) not in (untouched, getattr(recruiter, name, untouched)):
            cure = f'Set it back to "{untouched}"' if untouched else "Leave it empty"
            yield problem(
                ("recruitment", name),
                f"this has no effect with your recruiter. {cure}, or change the recruiter",
            )


def missing_code(study: Study) -> Iterator[Finding]:
    recruiter = recruiter_for(study.settings.recruitment)
    if recruiter.needs_code and not recruiter.code:
        yield problem(
            ("recruitment", "completion_code"),
            f"without it nobody can be paid. Copy the code from your study's page on {recruiter.name}",
        )


def codes(study: Study) -> Iterator[Finding]:
    settings = study.settings.recruitment
    recruiter = recruiter_for(settings)
    for name in ("completion_code", "declined_code"):
        code, setting = getattr(settings, name), ("recruitment", name)
        if _ADDRESS.search(code):
            cure = "Keep only what follows cc=" if recruiter.needs_code else "Give it as the exit address"
            yield problem(setting, f"this is a web address, not a code. {cure}")
        elif re.fullmatch("[xX]{4,}", code) or {"{", "}"} & set(code):
            yield problem(setting, "this is a placeholder, and would be shown as it is. Write the real code")
        elif recruiter.needs_code and not re.fullmatch(r"[\w-]*", code):
            yield problem(setting, "write the code alone, without spaces or punctuation")
    if settings.declined_code and settings.declined_code.casefold() == settings.completion_code.casefold():
        yield problem(
            ("recruitment", "declined_code"),
            "this is the completion code, so people who decline would count as finished. Give them their own",
        )


def way_in(study: Study) -> Iterator[Finding]:
    if not re.fullmatch(r"[\w.\[\]-]*", recruiter_for(study.settings.recruitment).id_parameter):
        yield problem(
            ("recruitment", "id_parameter"),
            'write only the name that stands before "=" in the study link, such as "participant"',
        )


def way_back(study: Study) -> Iterator[Finding]:
    recruiter, setting = recruiter_for(study.settings.recruitment), ("recruitment", "exit_url")
    url = study.settings.recruitment.exit_url
    query = urlsplit(url).query
    if found := _PLACEHOLDER.search(query) or _PLACEHOLDER.search(unquote(url.split("/", 3)[-1])):
        yield problem(
            setting, f"{found[0]} is a placeholder, so nobody would be credited. Write {{id}} there"
        )
    elif "{id}" not in url and re.search(r"survey_code|webstudy_credit|\{id\}|[?&]\w+=$", unquote(url)):
        yield problem(setting, "this address needs each person's ID to credit them. Write {id} in its place")
    elif re.search(r"\s", url):
        yield problem(setting, "an address cannot hold a space. Copy it again")
    elif recruiter.code or (recruiter.exit_url and not recruiter.needs_code):
        yield Finding("ok", f"Completion: finishers get {recruiter.exit_url or 'the code ' + recruiter.code}")
    elif not recruiter.needs_code:
        yield Finding(
            "note", "Completion: finishers get no code or link. Set one if your recruiter needs it."
        )


def slots(study: Study) -> Iterator[Finding]:
    settings = study.settings.recruitment
    if settings.refill and settings.cap is None and len(study.design.conditions) == 1:
        yield problem(
            ("recruitment", "refill"), "this has no effect with one condition and no cap. Turn it off"
        )
    if settings.cap and settings.cap < settings.target:
        yield note(("recruitment", "cap"), f"the study fills before its target of {settings.target}")


CHECKS = (unused_settings, codes, way_in, way_back, slots)
