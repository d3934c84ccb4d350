"""What simulated people answer to a study's questions."""

from random import Random

from webexp.study.questions.demographics import POLITICS
from webexp.study.settings import Eligibility

INELIGIBLE_RATE = 0.05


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
