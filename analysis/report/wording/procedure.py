"""A design in the words of a Method section: as it was run, or as it will be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from babel import Locale
from babel.numbers import get_currency_precision

from analysis.dataset.blocks import Schedules, described_blocks
from analysis.dataset.study import Design, language
from analysis.report import apa
from analysis.report.blocks import Table, see
from analysis.report.references import FORNEY
from analysis.report.text import counted, label, link, listing, sentences, title
from analysis.report.wording.places import places
from analysis.report.wording.rules import Rules, as_shown
from stimuli.word_list import PUBLISHED, load_word_list

RECRUITERS = {"prolific": "on Prolific", "link": "through a link", "sona": "through SONA"}
ENGLISH = Locale("en")
COUNTRIES = ENGLISH.territories
WITH_THE = ("United", "Netherlands", "Philippines", "Bahamas", "Gambia", "Maldives", "Republic", "Islands")


@dataclass(frozen=True)
class Procedure:
    """It states only what all of the `designs` share, apart from their conditions and blocks.

    `schedules` are the blocks as the data show them, where there are data.
    """

    designs: Sequence[Design]
    future: bool = False
    schedules: Schedules | None = None

    @property
    def blocks(self) -> Schedules:
        return self.schedules or {key: own for each in self.designs for key, own in _blocks_of(each).items()}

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
            yield f"{they} {verb('received', 'receive')} {pay_terms(design, self.blocks)}."
        elif self.designs and all("base" in each.get("pay", {}) for each in self.designs):
            terms = list(dict.fromkeys(pay_terms(each, self.blocks) for each in self.designs))
            they = "Depending on when they took part, they" if terms[1:] else "They"
            yield f"{they} received {', or '.join(terms)}."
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
        design, verb, rules = self.shared, self.verb, Rules(self.blocks, self.future)
        trials = counted(design["trials"], "trial") if "trials" in design else "a series of trials"
        yield (
            f"They {verb('answered', 'answer')} {trials} in an order shuffled for each person. Each trial "
            f"{verb('showed', 'show')} a cue word; participants {verb('were', 'be')} asked to think of the "
            "first word to come to mind, and then to reveal and choose between a strong and a weak "
            f"associate of the cue, whose positions {verb('were', 'be')} counterbalanced."
        )
        yield from rules.layout()
        yield from (rules.marks(), rules.rewards(), rules.feedback())
        yield rules.deadlines(has_bonus=any(each.get("pay", {}).get("bonus") for each in self.designs))
        yield from (rules.texts(), rules.word_lists())
        yield from self._words()
        if self.hints().rows:
            several = any(len(blocks) > 1 for blocks in self.blocks.values())
            early = any(
                it.get("when") == "before" for each in self.designs for it in each.get("questions", [])
            )
            where = (
                "before its block and after each answer in it"
                if several
                else f"{'before the quiz' if early else 'in the instructions'} and after each answer"
            )
            yield f"Any hint{see('hints')} {verb('appeared', 'appear')} {where}."
        if spoken := languages(self.designs):
            yield f"The study {verb('was', 'be')} in {spoken}."
        asked = f" and {verb('answered', 'answer')} questions about themselves"
        yield (
            f"Finally, participants {verb('described', 'describe')} their strategy"
            f"{asked * all(each.get('demographics', True) != [] for each in self.designs)}."
        )

    def _words(self) -> Iterator[str]:
        if not (items := self.shared.get("triplets")):
            return
        named = self.shared.get("word_lists") or {"": range(len(items))}
        for name, positions in named.items():
            if has_published_words({"triplets": [it for at, it in enumerate(items) if at in positions]}):
                yield (
                    f"The words{name and f' in {name}'} are those that {FORNEY} drew from the norms of "
                    f"{link('Nelson et al. (2004)')}."
                )
        if len(named) == 1 and len(items) > self.shared.get("trials", len(items)):
            yield f"Each person’s cues {self.verb('were', 'be')} drawn at random from {len(items):,}."

    def hints(self) -> Table:
        """Each condition's hint, with the blocks or designs that used it where it changed."""
        stated = {
            (design["id"], each["name"])
            for design in self.designs
            for each in design.get("conditions", [])
            if "hint" in each or "blocks" in each
        }
        rows = []
        for name in dict.fromkeys(key[1] for key in self.blocks if key in stated):
            own = {key: blocks for key, blocks in self.blocks.items() if key in stated and key[1] == name}
            rows += [
                [
                    title(name) + (where and f" ({where.removeprefix('in ').removeprefix('the ')})"),
                    f"“{as_shown(hint)}”" if hint else "None",
                ]
                for hint, where in places(own, lambda block: block.hint).items()
            ]
        shown = any(block.hint for blocks in self.blocks.values() for block in blocks)
        return Table(
            "hints", "Conditions and Their Hints", ["Condition", "Hint"], rows * shown, text_columns=2
        )


def one_of(conditions: Sequence[str]) -> str:
    count = "a single condition" if len(conditions) == 1 else f"one of {len(conditions)} conditions"
    return f"{count} ({listing(map(label, conditions), 'or')})"


def pay_terms(design: Design, schedules: Schedules | None = None) -> str:
    """Completes "They received ..."."""
    pay = design["pay"]
    currency = pay.get("currency", "")

    def money(amount: float) -> str:
        digits = get_currency_precision(currency)
        return sentences(apa.number(amount, digits if round(amount, digits) == amount else 4), currency)

    rewards = [block.reward for blocks in (schedules or {}).values() for block in blocks]
    answer = "correct" if all(each and each.certain for each in rewards) else "rewarded"
    bonus = f"{money(pay['bonus'])} for each {answer} answer given in time" if pay.get("bonus") else ""
    if not pay["base"]:
        return f"no base pay, but {bonus}" if bonus else "no pay"
    return money(pay["base"]) + (bonus and f" plus {bonus}")


def country(code: str) -> str:
    name = COUNTRIES.get(code, code)
    return f"the {name}" if code in COUNTRIES and any(word in name for word in WITH_THE) else name


def asked_intent(design: Design) -> list[str]:
    return [name for (_, name), blocks in _blocks_of(design).items() if any(b.measure_intent for b in blocks)]


def has_published_words(design: Design) -> bool:
    words = {(item["cue"], item["strong"], item["weak"]) for item in design["triplets"]}
    return words <= {item.words for item in load_word_list(PUBLISHED)}


def _eligibility(design: Design) -> str:
    rules, parts = design.get("eligibility", {}), []
    if age := rules.get("min_age"):
        parts.append(f"be at least {age} years old")
    if countries := rules.get("countries"):
        parts.append(f"live in {listing(map(country, countries), 'or')}")
    if first := rules.get("first_languages"):
        parts.append(f"have {listing(first, 'or')} as their first language")
    return listing(parts) if parts else ""


def languages(designs: Sequence[Design]) -> str:
    """Empty if all were in English. A code that names no known language is given as it is."""
    names = list(dict.fromkeys(ENGLISH.languages.get(language(it)) or it["language"] for it in designs))
    return listing(names, "or") if names not in ([], ["English"]) else ""


def _blocks_of(design: Design) -> Schedules:
    names = [each["name"] for each in design.get("conditions", [])] or [""]
    return {(design["id"], name): described_blocks(design, name) for name in names}
