"""Simulated studies with known effects, in the layout of an export."""

import json

import numpy as np
import pandas as pd
from scipy.special import expit

from analysis.dataset.blocks import find_schedules
from analysis.dataset.codes import STRATEGIES
from analysis.dataset.dataset import Dataset
from analysis.dataset.outcomes import rules_of, with_outcomes
from analysis.dataset.published import CONDITIONS
from analysis.findings.analyse import Findings
from analysis.stats.result import NotComputable
from stimuli.word_list import PUBLISHED, load_word_list

TRIPLETS = load_word_list(PUBLISHED)
NO_EFFECT = dict.fromkeys(CONDITIONS, 0)
CODING = ["strategy", "suggested", "review", "coder_1", "coder_2", "person"]
# The published shares of each strategy.
STRATEGY_SHARES = np.array([30, 65, 38, 32]) / 165


def simulate(effects=NO_EFFECT, n=30, trials=50, seed=0, learning=0.0, skill_sd=0.6, lost=0.0, prefix="p"):
    """Participants and trials. `effects` are each condition's log odds of a correct answer in mid-quiz.

    People differ in skill, in their rate of learning and in speed, and items differ in difficulty.
    Strategies are unrelated to all of these. A share `lost` drop out or turn out to be ineligible.
    """
    rng = np.random.default_rng(seed)
    condition = np.repeat(list(effects), n)
    count = len(condition)
    people = pd.DataFrame(
        {
            "participant": [f"{prefix}{i:05}" for i in range(count)],
            "condition": condition,
            "exclusion": rng.choice(["", "incomplete", "country"], count, p=[1 - lost, lost / 2, lost / 2]),
            "strategy": rng.choice(STRATEGIES, count, p=STRATEGY_SHARES),
        }
    )
    trial = np.tile(np.arange(1, trials + 1), (count, 1))
    item = rng.permuted(trial - 1, axis=1)
    level = np.repeat(list(effects.values()), n)[:, None] + rng.normal(0, skill_sd, (count, 1))
    slope = learning + rng.normal(0, skill_sd / 4, (count, 1))
    log_odds = level + slope * (trial - (trials + 1) / 2) / 10 + np.linspace(-0.4, 0.4, trials)[item]
    correct = rng.random(trial.shape) < expit(log_odds)
    rt = rng.lognormal(rng.normal(7.9, 0.35, (count, 1)), 0.4, trial.shape)
    cue, strong, weak = np.array([triplet.words for triplet in TRIPLETS], dtype=object).T[:, item]
    columns = {
        "participant": people["participant"].to_numpy().repeat(trials),
        "trial": trial,
        "cue": cue,
        "choice": np.where(correct, weak, strong),
        "correct": correct.astype(int),
        "rt_ms": rt.round(1),
        "reveal_ms": (rt * rng.uniform(0.2, 0.6, trial.shape)).round(1),
        "timed_out": (rt > 30_000).astype(int),
        "interrupted": (rng.random(trial.shape) < 0.01).astype(int),
    }
    last = np.where(people["exclusion"] == "incomplete", rng.integers(0, trials, count), trials)
    answered = (trial <= last[:, None]).ravel()
    return people, pd.DataFrame({name: values.ravel()[answered] for name, values in columns.items()})


def block(name, trials=20, **settings):
    """One of a condition's blocks in study.json."""
    plain = {"reward": {"strong": 0, "weak": 1}, "feedback": True, "deadline": "soft", "time_limit_s": 30}
    return {"name": name, "trials": trials, **plain, "hint": "", "measure_intent": False} | settings


def simulate_blocks(blocks, levels=None, n=30, seed=0, id="d1", **others):
    """Participants, trials and study.json. `blocks` lists each condition's.

    `levels` are a condition's log odds of a correct answer in each block. People mark the strong word on
    four trials in five, and take as long under a hard deadline as without one.
    """
    rng = np.random.default_rng([seed, 1])
    lengths = [each["trials"] for each in next(iter(blocks.values()))]
    people, trials = simulate(dict.fromkeys(blocks, 0), n, sum(lengths), seed, **others)
    person = pd.Index(people["participant"]).get_indexer(trials["participant"])
    number = np.repeat(range(len(lengths)), lengths)[trials["trial"] - 1]
    n_of = np.broadcast_to(n, len(blocks))
    cell = np.repeat(range(len(blocks)), n_of)[person] * len(lengths) + number
    rule = pd.json_normalize([each for own in blocks.values() for each in own]).take(cell).reset_index()
    level = np.ravel([(levels or {}).get(name, [0] * len(lengths)) for name in blocks])[cell]
    correct = rng.random(len(trials)) < expit(level + rng.normal(0, 0.6, len(people))[person])

    chances = rule.reindex(columns=[f"reward.{key}" for key in ("strong", "weak", "intent", "other")])
    obvious, contrary = (chances.iloc[:, i].fillna(chances.iloc[:, i + 2]) for i in (0, 1))
    marked_weak = rng.random(len(trials)) < 0.2
    weak = (correct == (contrary > obvious)) ^ (chances["reward.intent"].notna() & marked_weak)
    late = trials["rt_ms"] > 1000 * rule["time_limit_s"]
    missed = late & (rule["deadline"] == "hard")
    best = np.maximum(obvious, contrary)
    chance = np.where(correct, best, np.minimum(obvious, contrary)) * ~missed
    strong_word, weak_word = (
        trials["cue"].map({each.words[0]: each.words[i] for each in TRIPLETS}) for i in (1, 2)
    )
    asked = rule["measure_intent"] & ~missed
    trials = trials.assign(
        block=rule["name"],
        choice=weak_word.where(weak, strong_word).mask(missed),
        chose_weak=weak.astype("float").mask(missed),
        correct=(correct & ~missed).astype(int),
        rewarded=(rng.random(len(trials)) < chance).astype(int),
        regret=(best - chance).round(6),
        intent=weak_word.where(marked_weak, strong_word).where(asked),
        intent_rt_ms=(0.8 * trials["rt_ms"]).round(1).where(asked),
        rt_ms=trials["rt_ms"].mask(missed, 1000 * rule["time_limit_s"]),
        timed_out=late.astype(int),
    )
    listed = [{"name": name, "hint": own[0]["hint"], "blocks": own} for name, own in blocks.items()]
    described = design(id, trials=sum(lengths)) | {"conditions": listed}
    return people.assign(design=id), trials, study(described, format=2)


def write(folder, people, trials, study=None):
    folder.mkdir(parents=True, exist_ok=True)
    people.to_csv(folder / "participants.csv", index=False)
    trials.to_csv(folder / "trials.csv", index=False)
    if study:
        (folder / "study.json").write_text(json.dumps(study))
    return folder


def unmixed(findings):
    """Spares a test the mixed model, which takes far longer than all the rest."""
    vars(findings)["mixed_model"] = NotComputable("this test does without it")
    vars(findings)["block_models"] = dict.fromkeys(findings.blocks, findings.mixed_model)
    return findings


def findings_of(people, trials, mixed=False, study=None):
    """The analysis without the trip through files, for many studies in a row."""
    flags = {"timed_out": bool, "interrupted": bool}
    conditions = list(people["condition"].unique())
    absent = dict.fromkeys(("intent_rt_ms", "chose_weak", "rewarded", "regret"), np.nan)
    trials = pd.DataFrame({"intent": None, "block": None, "answered": True, **absent, **trials.astype(flags)})
    people = pd.DataFrame({"design": study["designs"][0]["id"] if study else "", **people})
    schedules = find_schedules(trials, people, study or {})
    trials = with_outcomes(trials, rules_of(trials, people, schedules))
    dataset = Dataset(people, trials, conditions, study, schedules=schedules)
    coding = people.set_index("participant")[["strategy"]].reindex(columns=CODING).assign(source="person")
    return Findings(dataset, coding) if mixed else unmixed(Findings(dataset, coding))


def design(id="d1", conditions=CONDITIONS, **changes):
    """One entry of study.json's designs."""
    return {
        "id": id,
        "consent_version": "c1",
        "recruiter": "prolific",
        "refill": False,
        "trials": 50,
        "time_limit_s": 30,
        "pay": {"currency": "USD", "base": "1.20", "bonus": "0.01", "minutes": 8},
        "eligibility": {"min_age": 18, "countries": ["US"], "first_languages": ["English"]},
        "ethics": {"board": "", "protocol": "", "contact": ""},
        "conditions": [
            {"name": name, "hint": f"Hint *number* {i}." if i else "", "measure_intent": False}
            for i, name in enumerate(conditions)
        ],
        "triplets": [dict(zip(("cue", "strong", "weak"), each.words, strict=True)) for each in TRIPLETS],
        "texts": {"consent": "Consent.", "instructions": "Instructions.", "debrief": "Debrief."},
    } | changes


def study(*designs, **changes):
    designs = designs or [design()]
    conditions = list(dict.fromkeys(each["name"] for one in designs for each in one["conditions"]))
    return {"format": 1, "title": "Hints", "conditions": conditions, "designs": list(designs)} | changes
