"""A design in the words of a Method section: as it was run, or as it will be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from babel import Locale
from babel.numbers import get_currency_precision
from markdown_it import MarkdownIt

from analysis.dataset.study import Design
from analysis.report import apa
from analysis.report.blocks import Table, see
from analysis.report.references import FORNEY
from analysis.report.text import BOLD, ITALIC, counted, label, link, listing, sentences, the_conditions, title
from stimuli.word_list import PUBLISHED, load_word_list

RECRUITERS = {"prolific": "on Prolific", "link": "through a link", "sona": "through SONA"}
COUNTRIES = Locale("en").territories
WITH_THE = ("United", "Netherlands", "Philippines", "Bahamas", "Gambia", "Maldives", "Republic", "Islands")


@dataclass(frozen=True)
class Procedure:
    """It states only what all of the `designs` share, apart from their conditions and hints."""

    designs: Sequence[Design]
    future: bool = False

    @property
    def shared(self) -> Design:
        first = self.designs[0] if self.designs else {}
        return {key: value for key, value in first.items() if all(d.get(key) == value for d in self.designs)}

    def verb(self, past: str, plain: str) -> str:
        return f"will {plain}" if self.future else past

    def recruitment(self) -> Iterator[str]:
        design, verb = self.shared, self.verb
        if recruiter := design.get("recruiter"):
            where = RECRUITERS.get(recruiter, f"through {recruiter}")
            yield f"Participants {verb('were', 'be')} recruited {where} for an online study."
        if rules := _eligibility(design):
            yield f"They {verb('had', 'have')} to {rules}."
        if "base" in (pay := design.get("pay", {})):
            minutes = pay.get("minutes")
            task = f"task advertised as taking {minutes:g} minute{'s' * (minutes != 1)}" if minutes else ""
            they = f"For a {task}, they" if task else "They"
            yield f"{they} {verb('received', 'receive')} {pay_terms(design)}."
        ethics = design.get("ethics", {})
        if board := ethics.get("board"):
            protocol = f" (protocol {ethics['protocol']})" if ethics.get("protocol") else ""
            yield f"The responsible ethics board {'is' if self.future else 'was'} {board}{protocol}."

    def assignment(self, conditions: Sequence[str]) -> str:
        """`conditions` stand in for those of a design that does not list its own."""
        offered = {
            frozenset(names): names
            for design in self.designs
            for names in [[each["name"] for each in design.get("conditions", [])] or list(conditions)]
        }
        were, (first, *later) = self.verb("were", "be"), offered.values()
        if not later and len(first) == 1:
            return f"All participants {were} in {one_of(first)}."
        how = {False: ", in permuted blocks", True: ", with the slots of lost participants refilled"}
        to = ", and later to ".join(map(one_of, (first, *later)))
        return sentences(
            "The conditions changed while the study ran." if later else "",
            f"On consenting, participants {were} assigned{' at random' * (len(first) > 1)} to {to}"
            f"{how[bool(self.shared['refill'])] if 'refill' in self.shared else ''}.",
        )

    def quiz(self) -> Iterator[str]:
        design, verb = self.shared, self.verb
        trials = counted(design["trials"], "trial") if "trials" in design else "a series of trials"
        yield (
            f"They {verb('answered', 'answer')} {trials} in an order shuffled for each person. Each trial "
            f"{verb('showed', 'show')} a cue word; participants {verb('were', 'be')} asked to think of the "
            "first word to come to mind, and then to reveal and choose between a strong and a weak "
            f"associate of the cue. The weak associate {verb('was always', 'always be')} correct, its "
            f"position {verb('was', 'be')} counterbalanced, and feedback {verb('followed', 'follow')} every "
            "answer."
        )
        if limit := design.get("time_limit_s"):
            cost = (
                f"{verb('earned', 'earn')} no bonus"
                if design.get("pay", {}).get("bonus")
                else "marked as late"
            )
            yield f"An answer later than {limit:g} s after the cue {verb('was', 'be')} accepted but {cost}."
        if asked := asked_intent(design):
            where = "" if len(asked) == len(design["conditions"]) else f" in {the_conditions(asked)}"
            yield (
                f"Between the reveal and the final choice, participants{where} {verb('marked', 'mark')} the "
                f"word that they {'feel' if self.future else 'felt'} like choosing. This mark "
                f"{verb('was', 'be')} timed, unpaid and final."
            )
        if "triplets" in design and has_published_words(design):
            yield f"The words are those that {FORNEY} drew from the norms of {link('Nelson et al. (2004)')}."
        if self.hints().rows:
            appeared = verb("appeared", "appear")
            yield f"Any hint{see('hints')} {appeared} in the instructions and after each answer."
        yield (
            f"Finally, participants {verb('described', 'describe')} their strategy and "
            f"{verb('answered', 'answer')} questions about themselves."
        )

    def hints(self) -> Table:
        """Each condition's hint, with the designs that used it where it changed."""
        used: dict[str, dict[str, list[str]]] = {}
        for design in self.designs:
            for condition in design.get("conditions", []):
                if "hint" in condition:
                    used.setdefault(condition["name"], {}).setdefault(condition["hint"], []).append(
                        design["id"]
                    )
        rows = [
            [
                title(name) + (f" (design {listing(ids)})" if len(hints) > 1 else ""),
                f"“{_as_shown(hint)}”" if hint else "None",
            ]
            for name, hints in used.items()
            for hint, ids in hints.items()
        ]
        shown = any(hint for hints in used.values() for hint in hints)
        return Table(
            "hints", "Conditions and Their Hints", ["Condition", "Hint"], rows * shown, text_columns=2
        )


def one_of(conditions: Sequence[str]) -> str:
    count = "a single condition" if len(conditions) == 1 else f"one of {len(conditions)} conditions"
    return f"{count} ({listing(map(label, conditions), 'or')})"


def pay_terms(design: Design) -> str:
    """Completes "They received ..."."""
    pay = design["pay"]
    currency = pay.get("currency", "")

    def money(amount: float) -> str:
        digits = get_currency_precision(currency)
        return sentences(apa.number(amount, digits if round(amount, digits) == amount else 4), currency)

    bonus = f"{money(pay['bonus'])} for each correct answer given in time" if pay.get("bonus") else ""
    if not pay["base"]:
        return f"no base pay, but {bonus}" if bonus else "no pay"
    return money(pay["base"]) + (bonus and f" plus {bonus}")


def country(code: str) -> str:
    name = COUNTRIES.get(code, code)
    return f"the {name}" if code in COUNTRIES and any(word in name for word in WITH_THE) else name


def asked_intent(design: Design) -> list[str]:
    return [each["name"] for each in design.get("conditions", []) if each.get("measure_intent")]


def has_published_words(design: Design) -> bool:
    words = {(item["cue"], item["strong"], item["weak"]) for item in design["triplets"]}
    return words <= {item.words for item in load_word_list(PUBLISHED)}


def _eligibility(design: Design) -> str:
    rules, parts = design.get("eligibility", {}), []
    if age := rules.get("min_age"):
        parts.append(f"be at least {age} years old")
    if countries := rules.get("countries"):
        parts.append(f"live in {listing(map(country, countries), 'or')}")
    if languages := rules.get("first_languages"):
        parts.append(f"have {listing(languages, 'or')} as their first language")
    return listing(parts) if parts else ""


def _as_shown(hint: str) -> str:
    """Hints are Markdown, and participants saw their emphasis."""
    marks = {"em": ITALIC, "strong": BOLD, "br": " "}
    tokens = MarkdownIt("js-default").parseInline(hint)[0].children or []
    return "".join(marks.get(token.tag, token.content) for token in tokens)
