"""How simulated people behave. The rates follow section 4.2 of Forney (2018); the rest is plausible."""

from dataclasses import dataclass
from random import Random

from stimuli.word_list import Triplet
from webexp.participation.questions import POLITICS
from webexp.study.settings import Condition, Eligibility

STRATEGIES = ("guessing", "counter_intent", "intent", "other")
# Table 4.1. A condition with another name is treated by whether it has a hint.
STRATEGY_COUNTS = {"no_hint": (10, 18, 15, 12), "weak_hint": (11, 17, 18, 9), "strong_hint": (9, 30, 5, 11)}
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


class Person:
    def __init__(self, random: Random, condition: Condition, trials: int) -> None:
        like = (
            condition.name
            if condition.name in STRATEGY_COUNTS
            else "weak_hint"
            if condition.hint
            else "no_hint"
        )
        self.random = random
        self.marks_intent = condition.measure_intent
        self.strategy = random.choices(STRATEGIES, STRATEGY_COUNTS[like])[0]
        self.counter_rate = COUNTER_RATE[self.strategy] + HINT_LIFT[like] + random.gauss(0, 0.09)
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
        marked = reveal + (self._time(900) if self.marks_intent else 0)
        distraction = 30_000 if random.random() < 0.002 else 0
        chosen = marked + self._time(1300) + counters * self._time(700) + distraction
        return Move(intent, other if counters else intent, *(round(ms, 1) for ms in (reveal, marked, chosen)))

    def strategy_text(self) -> str:
        text = "".join(map(self.random.choice, (OPENINGS, TEXTS[self.strategy], ENDINGS)))
        return text[0].upper() + text[1:]

    def demographics(self, eligibility: Eligibility) -> dict[str, str]:
        random = self.random
        answers = {
            "age": str(min(eligibility.min_age + round(random.gammavariate(2.9, 6.9)), 110)),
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
