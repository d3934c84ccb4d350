"""What simulated people answer to a study's questions."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from math import ceil, floor, inf
from random import Random
from statistics import NormalDist

from webexp.study.design import Design
from webexp.study.questions.declaration import Question
from webexp.study.questions.demographics import POLITICS, Demographic
from webexp.study.settings import Eligibility

INELIGIBLE_RATE = 0.05
SKIP_RATE = 0.01
# Of right answers that add to no score, as in a check.
PASS_RATE = 0.88
# Between a person's aptitude for the quiz and the trait behind each score.
CORRELATION = 0.6
REMARKS = ("Nothing to add.", "It was harder than I expected.", "I am not sure.")


class Respondent:
    def __init__(self, design: Design, random: Random, aptitude: float) -> None:
        self.design, self.random = design, random
        shared = CORRELATION * NormalDist().inv_cdf(max(aptitude, 1e-9))
        self.traits: dict[str, float] = defaultdict(lambda: random.gauss(shared, (1 - CORRELATION**2) ** 0.5))
        self.about = demographics(design.eligibility, random)

    def form(self, questions: Iterable[Question]) -> dict[str, str]:
        return {
            one.name: self.about[one.name] if isinstance(one, Demographic) else self._typed(self._answer(one))
            for one in questions
        }

    def _answer(self, question: Question) -> str | float:
        random = self.random
        if not question.required and random.random() < SKIP_RATE:
            return ""
        level = 0.8 * self.traits[question.score or question.name] + random.gauss(0, 0.6)
        if question.kind == "scale":
            points = len(question.options)
            point = round((points + 1) / 2 + (-level if question.reversed else level) * points / 4)
            return min(max(point, 1), points)
        if question.right_answers and (level > 0 if question.score else random.random() < PASS_RATE):
            return str(question.right_answers[0]) if question.kind == "choice" else question.right_answers[0]
        if question.kind == "number":
            return _number(question, NormalDist().cdf(level))
        options = question.options or REMARKS
        return random.choice([one for one in options if not question.is_right(one)] or options)

    def _typed(self, answer: str | float) -> str:
        if isinstance(answer, str):
            return answer
        return f"{Decimal(str(answer)):f}".replace(".", self.design.say.decimal_sign)


def _number(question: Question, share: float) -> float:
    """Within its limits, and as near to the range from 0 to 100 as they allow."""
    least, most = (
        -inf if question.min is None else question.min,
        inf if question.max is None else question.max,
    )
    low = max(least, min(most - 100, 0))
    high = min(most, low + 100)
    if question.whole:
        low, high = ceil(low), floor(high)
    return min(max(round(low + share * (high - low), None if question.whole else 2), low), high)


def demographics(eligibility: Eligibility, random: Random) -> dict[str, str]:
    answers = {
        "age": str(
            min(eligibility.min_age + round(random.gammavariate(2.9, 6.9)), max(eligibility.min_age, 85))
        ),
        "gender": random.choices(["female", "male", "non_binary", "declined"], [56, 40, 2, 2])[0],
        "country": random.choice(eligibility.countries or ("US", "GB", "CA")),
        "first_language": random.choice(eligibility.first_languages or ("English",)),
        "politics": random.choice([*POLITICS, "declined"]),
    }
    if random.random() < INELIGIBLE_RATE:
        answers |= random.choice([{"country": "IN"}, {"first_language": "Spanish"}])
    return answers
