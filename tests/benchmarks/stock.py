"""Fills a study with simulated participants, far faster than a rehearsal can."""

import secrets
import time
from random import Random

from sqlalchemy import insert

from webexp.rehearsal.circumstances import circumstances
from webexp.rehearsal.people import Person
from webexp.rehearsal.strategy_texts import strategy_text
from webexp.storage import schema
from webexp.study.folder import load_study


def stock(lab, count):
    lab.client()
    design = load_study(lab.folder).design
    by_condition = circumstances(design, 1)
    with lab.database().transaction() as connection:
        for number in range(count):
            participant, trials = _simulate(design, by_condition, number)
            connection.execute(insert(schema.participants), participant)
            connection.execute(insert(schema.trials), trials)
    lab.close()


def _simulate(design, by_condition, number):
    chance, condition = Random(number), design.conditions[number % 3]
    person, name = Person(chance, 50), f"p{secrets.token_hex(6)}"
    person.enter(by_condition[condition.name][0])
    order, trials = chance.sample(range(50), 50), []
    for trial, triplet in enumerate((design.triplets[index] for index in order), start=1):
        move = person.move(triplet)
        person.learn(move, move.choice == triplet.weak)
        row = {
            "participant": name,
            "trial": trial,
            "cue": triplet.cue,
            "correct": move.choice == triplet.weak,
        }
        row |= {"timed_out": move.rt_ms > 30_000, "interrupted": False, "weak_first": trial % 2 == 0}
        trials.append(
            row | vars(move) | ({} if condition.measure_intent else {"intent": None, "intent_rt_ms": None})
        )
    results = "".join(str(int(trial["correct"])) for trial in trials)
    text = strategy_text(person.strategy, chance)
    started = time.time() - 86_400 + number
    participant = {
        "id": name,
        "token": secrets.token_urlsafe(18),
        "link_token": secrets.token_hex(12),
        "recruiter_id": (recruiter_id := secrets.token_hex(12)),
        "id_key": recruiter_id,
        "visit": secrets.token_hex(16),
        "design": design.id,
        "condition": condition.name,
        "preview": False,
        "step": "finished",
        "started_at": started,
        "seen_at": started + 400,
        "ended_at": started + chance.uniform(300, 700),
        "triplets": order,
        "weak_first": "01" * 25,
        "results": results,
        "earned_cents": results.count("1"),
        "first_side_answers": 25,
        # Real texts are all different, so none may be served from a cache.
        "strategy_text": f"{text} {chance.choice(design.triplets).cue} was number {number}",
        "answers": {
            "age": [chance.randint(18, 80)],
            "gender": [chance.choice(["female", "male"])],
            "country": ["US"],
            "first_language": ["English"],
        },
    }
    return participant, trials
