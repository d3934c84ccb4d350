"""What simulated people write about how they chose."""

from random import Random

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


def strategy_text(strategy: str, random: Random) -> str:
    text = "".join(map(random.choice, (OPENINGS, TEXTS[strategy], ENDINGS)))
    return text[0].upper() + text[1:]
