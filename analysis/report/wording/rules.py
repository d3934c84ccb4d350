"""The rules of a study's blocks, and what they make of the words "correct" and "regret"."""

from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt

from analysis.dataset.blocks import Block, Schedules
from analysis.dataset.dataset import Dataset
from analysis.report import apa
from analysis.report.text import BOLD, ITALIC, counted, label, listing, sentences
from analysis.report.wording.intent import STRATEGIC
from analysis.report.wording.places import places, stated

IMPULSE = (
    "In the quiz, the word that is more strongly associated with the cue, and so the likely first impulse or "
    "intent, is always wrong."
)
LONGEST_QUOTE = 300


@dataclass(frozen=True)
class Rules:
    """Each sentence says in which blocks and conditions it holds, unless that is all of them."""

    schedules: Schedules
    future: bool = False

    def verb(self, past: str, plain: str) -> str:
        return f"will {plain}" if self.future else past

    def layout(self) -> Iterator[str]:
        layouts: dict[str, list[str]] = {}
        for (design, _), blocks in self.schedules.items():
            names = listing(f"{label(each.name)} ({counted(each.trials, 'trial')})" for each in blocks)
            layout = f"{len(blocks)} blocks: {names}" if len(blocks) > 1 else "one block"
            layouts.setdefault(layout, []).append(design)
        for layout, designs in layouts.items():
            if len(layouts) > 1:
                yield f"In design {listing(dict.fromkeys(designs))}, the trials formed {layout}."
            elif layout != "one block":
                yield f"The trials {self.verb('formed', 'form')} {layout}."

    def rewards(self) -> str:
        return stated(self.schedules, self._reward)

    def feedback(self) -> str:
        def clause(block: Block) -> str:
            if not block.reward:
                return ""
            if not block.feedback:
                return f"no outcome {self.verb('was', 'be')} shown before the end of the study"
            if block.reward.certain:
                return f"feedback {self.verb('followed', 'follow')} every answer"
            return f"participants {self.verb('saw', 'see')} after every answer whether it was rewarded"

        return stated(self.schedules, clause)

    def deadlines(self, has_bonus: bool) -> str:
        cost = f"{self.verb('earned', 'earn')} no bonus" if has_bonus else "marked as late"

        def clause(block: Block) -> str:
            if not (limit := block.time_limit_s):
                return ""
            if block.hard:
                return self._hard_deadline(block)
            return (
                f"an answer later than {limit:g} s after the cue {self.verb('was', 'be')} accepted but {cost}"
            )

        return stated(self.schedules, clause)

    def hard_deadlines(self) -> str:
        return stated(self.schedules, self._hard_deadline)

    def marks(self) -> str:
        asked = places(self.schedules, lambda block: block.measure_intent)
        if True not in asked:
            return ""
        blocks = [block for each in self.schedules.values() for block in each if block.measure_intent]
        paid = any(block.by_mark for block in blocks)
        return (
            f"Between the reveal and the final choice, {sentences('participants', asked[True])} "
            f"{self.verb('marked', 'mark')} the word that they {'feel' if self.future else 'felt'} like "
            f"choosing. This mark {self.verb('was', 'be')} timed{', unpaid' * (not paid)} and final."
        )

    def texts(self) -> str:
        def clause(block: Block) -> str:
            text = f"“{as_shown(block.text)}”" if len(block.text) <= LONGEST_QUOTE else "a page of text"
            return block.text and f"participants {self.verb('first read', 'first read')} {text}"

        return stated(self.schedules, clause).replace(".”.", ".”")

    def word_lists(self) -> str:
        lists = places(self.schedules, lambda block: block.word_list)
        used = listing(f"{name} {where}" for name, where in lists.items() if name) if any(lists) else ""
        return f"The word list {self.verb('was', 'be')} {used}." if len(lists) > 1 else ""

    def _hard_deadline(self, block: Block) -> str:
        if not (block.hard and block.time_limit_s):
            return ""
        return (
            f"a trial {self.verb('ended', 'end')} as an unrewarded timeout if no choice "
            f"{'comes' if self.future else 'came'} within {block.time_limit_s:g} s of the cue"
        )

    def _reward(self, block: Block) -> str:
        if not (reward := block.reward):
            return "the data do not record the rule that decided the reward"
        words = (
            ("the word that a participant marked", "the word that they did not mark")
            if reward.by_mark
            else ("the strong associate", "the weak associate")
        )
        if reward.certain:
            better = words[reward.contrary > reward.obvious].replace("they", "a participant")
            return f"{better} {self.verb('was always', 'always be')} correct"
        return (
            f"{words[0]} {self.verb('was', 'be')} rewarded with probability {_chance(reward.obvious)}, and "
            f"{words[1]} with probability {_chance(reward.contrary)}"
        )


def terms(dataset: Dataset, with_rules: bool = True) -> str:
    """What a reader must know to follow any result."""
    if dataset.as_published:
        return f"{IMPULSE} Regret is a participant’s number of wrong answers."
    rules, certain = Rules(dataset.schedules), _is_certain(dataset)
    counts = "were correct" if certain else "were correct, in that they had the better chance of a reward"
    stated_rules = sentences(
        IMPULSE
        if certain and dataset.weak_is_better
        else f"Each trial offered a strong and a weak associate of a cue word. {rules.rewards()}",
        "" if all(block.feedback for block in dataset.every_block) else rules.feedback(),
        rules.hard_deadlines(),
    )
    return sentences(
        *rules.layout(),
        stated_rules * with_rules,
        f"Accuracy is the share of a participant’s choices that {counts}"
        f"{'; timeouts are counted apart' * dataset.has_hard_deadline}.",
        f"Regret is their number of {regret_unit(dataset)}."
        if certain
        else "Regret is the number of rewards that they could expect to forgo by their wrong choices"
        f"{' and timeouts' * dataset.has_hard_deadline}.",
        STRATEGIC * any(block.by_mark for block in dataset.every_block),
    )


def regret_unit(dataset: Dataset) -> str:
    if not _is_certain(dataset):
        return "rewards forgone"
    return "wrong answers" + " and timeouts" * dataset.has_hard_deadline


def as_shown(text: str) -> str:
    """Hints and texts are Markdown, and participants saw their emphasis."""
    marks = {"em": ITALIC, "strong": BOLD, "br": " "}
    tokens = MarkdownIt("js-default").parseInline(text)[0].children or []
    return "".join(marks.get(token.tag, token.content) for token in tokens)


def _is_certain(dataset: Dataset) -> bool:
    return all(block.reward and block.reward.certain for block in dataset.every_block)


def _chance(value: float) -> str:
    return f"{value:g}" if value in (0, 1) else apa.number(value, 2 if round(value, 2) == value else 4, True)
