"""The study's own questions and scores, in words."""

from collections.abc import Sequence
from dataclasses import replace

from analysis.dataset.dataset import Dataset
from analysis.dataset.questions import Asked, Declaration
from analysis.dataset.study import Design
from analysis.report.blocks import Table
from analysis.report.text import counted, italic, label, listing, sentences, title

LIMITS = {"min": "at least", "max": "at most"}


def asking(dataset: Dataset, aside: str, future: bool = False) -> str:
    """For the Method: which questions the latest design asks, and when."""
    questions = dataset.designs[-1].get("questions", []) if dataset.designs else []
    before = sum(each.get("when") == "before" for each in questions)
    times = {"between the instructions and the quiz": before, "after the quiz": len(questions) - before}
    if not (parts := [f"{counted(count, 'question')} {when}" for when, count in times.items() if count]):
        return ""
    alike = all(design.get("questions", []) == questions for design in dataset.designs)
    checks = [italic(label(each["name"])) for each in questions if each.get("attempts", 1) > 1]
    who = "Participants" if alike else "In the latest design, participants"
    verb, brought = ("will answer", "will bring") if future else ("answered", "brought")
    return sentences(
        f"{who} {verb} {listing(parts)}{aside}.",
        f"A wrong answer to {listing(checks, 'or')} {brought} the instructions back for another attempt."
        if checks
        else "",
    )


def particulars(question: Declaration) -> str:
    """All that it takes to ask and score a question again, apart from its text and options."""
    answers = question.get("answer", [])
    right = [f"“{each}”" for each in (answers if isinstance(answers, list) else [answers])]
    limits = [f"{word} {question[key]:,.12g}" for key, word in LIMITS.items() if key in question]
    attempts, score = question.get("attempts", 1), question.get("score")
    return sentences(
        f"Asked {question.get('when', 'after')} the quiz, and "
        f"{'required' if question.get('required') else 'optional'}.",
        f"A {'whole ' * question.get('whole', False)}number{f' of {listing(limits)}' if limits else ''}."
        * (question["kind"] == "number"),
        "Free text." * (question["kind"] == "text"),
        f"The right answer is {listing(right, 'or')}{f', in up to {attempts} attempts' * (attempts > 1)}."
        if right
        else "",
        f"Counts{', reversed,' * question.get('reversed', False)} toward the score {score}." if score else "",
    )


def options(question: Declaration) -> list[str]:
    """A scale's are numbered."""
    listed = question.get("options", [])
    if question["kind"] != "scale":
        return listed
    return [f"{point}{f' = {text}' * (text not in ('', str(point)))}" for point, text in enumerate(listed, 1)]


def question_table(design: Design) -> Table:
    rows = [
        [
            italic(label(it["name"])),
            "\n".join([it.get("text", ""), *(f"• {each}" for each in options(it))]),
            particulars(it),
        ]
        for it in design.get("questions", [])
    ]
    return Table("questions", "The Questions", ["Name", "Wording", "Use"], rows, text_columns=3)


def defined(asked: Asked) -> str:
    """A sentence on what a score or a numeric answer is, and when it is taken."""
    when = "after the quiz" if asked.follows_quiz else "before the quiz"
    if len({item.get("when", "after") for item in asked.items}) > 1:
        when = "before and after the quiz"
    if asked.kind != "score":
        scale = f" on a scale from 1 to {len(asked.options)}" * (asked.kind == "scale")
        text = " ".join(asked.items[0].get("text", "").split())
        question = f"“{text}”" if text else "one question"
        return f"{italic(title(asked.name))} is the answer{scale} to {question}, asked {when}."
    ratings = [item for item in asked.items if item["kind"] == "scale"]
    turned, keyed = sum(bool(item.get("reversed")) for item in ratings), len(asked.items) - len(ratings)
    most = keyed + sum(len(item.get("options", [])) for item in ratings)
    parts = [f"the number of right answers to {counted(keyed, 'question')}"] * bool(keyed)
    parts += [f"the sum of {counted(len(ratings), 'rating')}{f' ({turned} reversed)' * bool(turned)}"] * bool(
        ratings
    )
    return f"{italic(title(asked.name))} ({len(ratings)} to {most}) is {' plus '.join(parts)}, asked {when}."


def follows_manipulation(asked: Asked, dataset: Dataset) -> bool:
    """Even a question before the quiz comes after the instructions, which give the first block's rules.

    That block's hint and text come after the questions.
    """
    openings = {
        (design, replace(blocks[0], hint="", text="", word_list=""))
        for (design, _), blocks in dataset.schedules.items()
    }
    instructions_differ = len(openings) > len({design for design, _ in openings})
    return len(dataset.conditions) > 1 and (asked.follows_quiz or instructions_differ)


def caution(moderators: Sequence[Asked], dataset: Dataset) -> str:
    """What a moderator's timing leaves open."""
    said = []
    for after_quiz, when, cause in (
        (True, "after the quiz", "the quiz"),
        (False, "after instructions that differ between conditions", "the instructions"),
    ):
        late = [
            italic(label(each.name))
            for each in moderators
            if each.follows_quiz == after_quiz and (after_quiz or follows_manipulation(each, dataset))
        ]
        if late:
            manipulation = ", and so after the manipulation" * (len(dataset.conditions) > 1)
            said.append(
                f"The measurement of {listing(late)} comes {when}{manipulation}: it may reflect {cause}, "
                "and not only what people brought with them."
            )
    return sentences(*said)
