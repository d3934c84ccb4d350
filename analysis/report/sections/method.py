"""The Method, from study.json. It claims only what that file says, and what all pooled designs share."""

from collections.abc import Iterator

from markdown_it import MarkdownIt

from analysis.dataset.study import Design
from analysis.findings.analyse import Findings
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, ref
from analysis.report.text import BOLD, ITALIC, counted, label, listing, sentences, title
from stimuli.word_list import PUBLISHED, load_word_list

RECRUITERS = {"prolific": "on Prolific", "link": "through a link"}


def blocks(findings: Findings) -> Blocks:
    study, designs = findings.dataset.study or {}, findings.dataset.designs
    design = _shared(designs)
    yield Heading("Method", level=1)
    yield Heading("Procedure")
    if findings.dataset.simulated:
        yield Paragraph("No person took part. What follows describes the study that was simulated.")
    if all(len(each) == 1 for each in designs):
        imported = study.get("source") == "mturk"
        yield Paragraph(
            sentences(
                "The data were imported from a Mechanical Turk batch file." if imported else "",
                "The data folder does not describe the recruitment, pay, instructions or hints, so this "
                "report makes no claim about them.",
                _observed(findings),
            )
        )
    else:
        pooled = len(designs) > 1
        if recruitment := sentences(*_recruitment(design)):
            yield Paragraph(recruitment)
        yield Paragraph(
            sentences(
                *_procedure(design, findings),
                f"Settings that differed between designs are left out here; see {ref('designs')}."
                if pooled
                else "",
            )
        )
        if rows := _hints(designs):
            yield Table("hints", "Conditions and Their Hints", ["Condition", "Hint"], rows, text_columns=2)


def _shared(designs: list[Design]) -> Design:
    first = designs[0] if designs else {}
    return {key: value for key, value in first.items() if all(each.get(key) == value for each in designs)}


def _observed(findings: Findings) -> str:
    if findings.people.empty:
        return ""
    lengths = listing(map(str, sorted(set(findings.people["trials"]))), "or")
    return f"Each analysed participant answered {lengths} trials in {_conditions(findings)}."


def _conditions(findings: Findings) -> str:
    count = len(findings.conditions)
    names = f" ({listing(map(label, findings.conditions), 'or')})" if count else ""
    return f"{'a single condition' if count == 1 else f'one of {count} conditions'}{names}"


def _recruitment(design: Design) -> Iterator[str]:
    if recruiter := design.get("recruiter"):
        yield (
            f"Participants were recruited {RECRUITERS.get(recruiter, f'through {recruiter}')} and took part "
            "online."
        )
    if rules := _eligibility(design):
        yield f"They had to {rules}."
    if pay := pay_terms(design):
        minutes = design["pay"].get("minutes")
        yield (
            f"The pay was {pay}{f', for a task advertised as taking {minutes:g} minutes' if minutes else ''}."
        )
    ethics = design.get("ethics", {})
    if board := ethics.get("board"):
        protocol = ethics.get("protocol")
        yield f"The responsible ethics board was {board}{f' (protocol {protocol})' if protocol else ''}."


def _eligibility(design: Design) -> str:
    rules, parts = design.get("eligibility", {}), []
    if age := rules.get("min_age"):
        parts.append(f"be at least {age} years old")
    if countries := rules.get("countries"):
        parts.append(f"live in {listing(('the US' if code == 'US' else code for code in countries), 'or')}")
    if languages := rules.get("first_languages"):
        parts.append(f"have {listing(languages, 'or')} as their first language")
    return listing(parts) if parts else ""


def pay_terms(design: Design) -> str:
    pay = design.get("pay", {})
    if "base" not in pay:
        return ""

    def money(amount: float) -> str:
        return sentences(apa.number(amount, 2 if round(amount, 2) == amount else 4), pay.get("currency", ""))

    bonus = f" plus {money(pay['bonus'])} for each correct answer given in time" if pay.get("bonus") else ""
    return money(pay["base"]) + bonus


def _procedure(design: Design, findings: Findings) -> Iterator[str]:
    if len(findings.conditions) > 1:
        blocks = {False: ", in permuted blocks", True: ", with the slots of lost participants refilled"}
        how = blocks[bool(design["refill"])] if "refill" in design else ""
        yield f"On consenting, participants were assigned at random to {_conditions(findings)}{how}."
    else:
        yield f"All participants were in {_conditions(findings)}."
    trials = counted(design["trials"], "trial") if "trials" in design else "a series of trials"
    yield (
        f"They answered {trials} in an order shuffled for each person. Each trial showed a cue word; "
        "participants were to think of the first word that came to mind, and then revealed and chose "
        "between a strong and a weak associate of the cue. The weak associate was always correct, and its "
        "position was counterbalanced. Feedback followed every answer."
    )
    if limit := design.get("time_limit_s"):
        yield f"An answer later than {limit:g} s after the cue was accepted but earned no bonus."
    if asked := asked_intent(design):
        yield (
            f"After the reveal and before each final choice, participants marked the word that they felt "
            f"like choosing ({asked}). This mark was timed, earned nothing and could not be changed."
        )
    if "triplets" in design and has_published_words(design):
        yield "The words came from Forney (2018), who drew them from the norms of Nelson et al. (2004)."
    if _hints(findings.dataset.designs):
        yield f"Any hint ({ref('hints')}) appeared in the instructions and after each answer."
    yield "Finally, participants described their strategy and answered demographic questions."


def _hints(designs: list[Design]) -> list[list[str]]:
    """Each condition's hint, with the designs that used it where it changed."""
    used: dict[str, dict[str, list[str]]] = {}
    for design in designs:
        for condition in design.get("conditions", []):
            if "hint" in condition:
                used.setdefault(condition["name"], {}).setdefault(condition["hint"], []).append(design["id"])
    return [
        [
            title(name) + (f" (design {listing(ids)})" if len(hints) > 1 else ""),
            f"“{_as_shown(hint)}”" if hint else "None",
        ]
        for name, hints in used.items()
        for hint, ids in hints.items()
    ]


def _as_shown(hint: str) -> str:
    """Hints are Markdown, and participants saw their emphasis."""
    marks = {"em": ITALIC, "strong": BOLD, "br": " "}
    tokens = MarkdownIt("js-default").parseInline(hint)[0].children or []
    return "".join(marks.get(token.tag, token.content) for token in tokens)


def asked_intent(design: Design) -> str:
    names = [label(each["name"]) for each in design.get("conditions", []) if each.get("measure_intent")]
    return f"conditions: {listing(names)}" if names else ""


def has_published_words(design: Design) -> bool:
    words = {(item["cue"], item["strong"], item["weak"]) for item in design["triplets"]}
    return words <= {item.words for item in load_word_list(PUBLISHED)}
