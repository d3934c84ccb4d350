"""Prints the strategy coder's accuracy and speed: python -m tests.benchmarks.coder [PART...]"""

import random
import sys
import time
from pathlib import Path

import pandas as pd

from analysis.strategies.coder.suggestions import load_examples, suggest
from analysis.strategies.training import train, vectors_for

TEXTS = Path(__file__).parents[1] / "analysis" / "strategies" / "coder"
SEALED = ("held_out", "other_rules")
FOLDS = 5


def read_texts(name):
    return pd.read_csv(TEXTS / f"{name}.csv", dtype=str, keep_default_na=False)


def summary(suggestions, codes):
    correct = suggestions["suggested"].to_numpy() == codes.to_numpy()
    flagged = suggestions["review"].to_numpy()
    counts = {"correct": correct, "flagged": flagged, "sure and wrong": ~flagged & ~correct}
    return f"{len(codes)} texts; " + ", ".join(f"{v.sum()} {k} ({v.mean():.1%})" for k, v in counts.items())


def totals():
    """Whoever studies the errors of a sealed set spoils it. Only development.csv is there to be studied."""
    for name in (*SEALED, "development"):
        texts = read_texts(name)
        print(f"{name}:", summary(suggest(texts["strategy_text"].tolist()), texts["strategy"]))


def out_of_fold(examples):
    """Suggestions for each batch from a coder that was fitted without it."""
    folds = pd.Series(pd.factorize(examples["batch"])[0] % FOLDS)
    vectors = vectors_for(examples)
    parts = [
        suggest(part["strategy_text"].tolist(), train(examples[folds != fold], vectors)).set_axis(part.index)
        for fold, part in examples.groupby(folds)
    ]
    return pd.concat(parts).sort_index()


def batches():
    examples = load_examples()
    suggestions = out_of_fold(examples)
    for name, batch in examples.groupby("batch"):
        print(f"  {name}:", summary(suggestions.loc[batch.index], batch["strategy"]))
    print("Cross-validated:", summary(suggestions, examples["strategy"]))


def speed():
    """Texts are made distinct, because a repeated one is coded only once."""
    pool = load_examples()["strategy_text"].tolist()
    draw = random.Random(1)
    start = time.process_time()
    suggest(["no plan"])
    print(f"Loading: {time.process_time() - start:.2f} s")
    for count, joined in [(180, 1), (1_800, 1), (18_000, 1), (180, 100)]:
        texts = [f"{number} {' '.join(draw.choices(pool, k=joined))}"[:5000] for number in range(count)]
        start = time.process_time()
        suggest(texts)
        length = sum(map(len, texts)) // count
        print(f"{count} texts of {length} characters: {time.process_time() - start:.2f} s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, totals, batches)}
    for name in sys.argv[1:] or parts:
        parts[name]()
