"""Simulated studies with known effects, in the layout of an export."""

import json

import numpy as np
import pandas as pd
from scipy.special import expit

from analysis.dataset.codes import STRATEGIES
from analysis.dataset.load import Dataset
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
    return findings


def findings_of(people, trials, mixed=False):
    """The analysis without the trip through files, for many studies in a row."""
    flags = {"timed_out": bool, "interrupted": bool}
    conditions = list(people["condition"].unique())
    trials = pd.DataFrame({"intent": None, "intent_rt_ms": np.nan, **trials.astype(flags)})
    dataset = Dataset(pd.DataFrame({"design": "", **people}), trials, conditions)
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
