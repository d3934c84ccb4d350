"""How simulated people behave. The rates follow section 4.2 of Forney (2018); the rest is plausible."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from statistics import fmean

from stimuli.word_list import Triplet
from webexp.participation.forms import POLITICS
from webexp.study.design import Treatment
from webexp.study.settings import Eligibility

# Table 4.1. A condition with another name is treated by whether it has a hint.
STRATEGY_COUNTS = {
    "guessing": {"no_hint": 10, "weak_hint": 11, "strong_hint": 9},
    "counter_intent": {"no_hint": 18, "weak_hint": 17, "strong_hint": 30},
    "intent": {"no_hint": 15, "weak_hint": 18, "strong_hint": 5},
    "other": {"no_hint": 12, "weak_hint": 9, "strong_hint": 11},
}
# How often someone who has settled on a strategy goes against their intent.
COUNTER_RATE = {"guessing": 0.5, "counter_intent": 0.73, "intent": 0.48, "other": 0.5}
# Published regret falls with the hint by more than the mix of strategies explains.
HINT_LIFT = {"no_hint": -0.07, "weak_hint": 0.0, "strong_hint": 0.04}
STRONG_INTENT_RATE = 0.85
DROPOUT_RATE = 0.04
INELIGIBLE_RATE = 0.05

OPENINGS = ("", "", "", "Honestly, ", "Mostly ", "After a few rounds ", "In the end ")
TEXTS = {
    "guessing": (
        "I just guessed",
        "I could not work out the rule, so I picked at random",
        "I alternated between left and right",
        "I had no real strategy",
        "it was pure luck, nothing seemed to work",
    ),
    "counter_intent": (
        "I chose the opposite of what I wanted to pick",
        "I went against my first instinct",
        "I picked the word that seemed less related",
        "my gut kept being wrong, so I took the other word",
        "I looked for the less obvious one",
    ),
    "intent": (
        "I went with my gut",
        "I chose whichever word came to mind first",
        "I picked the word that fit best",
        "I trusted my first impression",
        "I took the most closely related word",
    ),
    "other": (
        "I picked the longer word",
        "I looked for synonyms",
        "I chose the word that comes first in the alphabet",
        "I tried to pick nouns over verbs",
        "I counted the vowels in each word",
    ),
}
ENDINGS = ("", ".", ".", ". Fun study!", ". It was harder than I expected.")


@dataclass(frozen=True)
class Move:
    intent: str
    choice: str
    reveal_ms: float
    intent_rt_ms: float
    rt_ms: float


def _scaled(published: Mapping[str, float], like: str, effect: float) -> float:
    """A condition's rate, at `effect` times its published distance from the mean of all three."""
    mean = fmean(published.values())
    return mean + effect * (published[like] - mean)


class Person:
    def __init__(self, random: Random, condition: Treatment, trials: int, effect: float = 1) -> None:
        like = condition.name if condition.name in HINT_LIFT else "weak_hint" if condition.hint else "no_hint"
        self.random = random
        self.marks_intent = condition.measure_intent
        # Marking takes time, which is a difference between conditions like any other.
        self.marking_ms = 900 * abs(effect) if self.marks_intent else 0
        weights = [max(_scaled(counts, like, effect), 0) for counts in STRATEGY_COUNTS.values()]
        self.strategy = random.choices(list(STRATEGY_COUNTS), weights)[0]
        lift = _scaled(HINT_LIFT, like, effect)
        self.counter_rate = COUNTER_RATE[self.strategy] + lift + random.gauss(0, 0.09)
        self.settles_at = random.randint(2, 12)
        self.pace = random.lognormvariate(0, 0.25)
        self.leaves_at = random.randint(1, trials) if random.random() < DROPOUT_RATE else None

    def move(self, trial: int, triplet: Triplet) -> Move:
        random = self.random
        intent, other = triplet.strong, triplet.weak
        if random.random() > STRONG_INTENT_RATE:
            intent, other = other, intent
        counters = random.random() < (self.counter_rate if trial >= self.settles_at else 0.35)
        reveal = self._time(1100)
        marked = reveal + self._time(400) + self._time(self.marking_ms)
        distraction = 30_000 if random.random() < 0.002 else 0
        chosen = marked + self._time(900) + counters * self._time(700) + distraction
        return Move(intent, other if counters else intent, *(round(ms, 1) for ms in (reveal, marked, chosen)))

    def strategy_text(self) -> str:
        text = "".join(map(self.random.choice, (OPENINGS, TEXTS[self.strategy], ENDINGS)))
        return text[0].upper() + text[1:]

    def demographics(self, eligibility: Eligibility) -> dict[str, str]:
        random = self.random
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

    def _time(self, median_ms: float) -> float:
        return median_ms * self.pace * self.random.lognormvariate(0, 0.35)
