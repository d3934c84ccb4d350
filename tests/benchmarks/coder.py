"""Prints the strategy coder's accuracy and speed: python -m tests.benchmarks.coder [PART...]"""

import random
import sys
import time
from pathlib import Path

import pandas as pd

from analysis.strategies.coder.suggestions import load_examples, suggest
from analysis.strategies.training import train, vectors_for

HELD_OUT = Path(__file__).parents[1] / "analysis" / "strategies" / "coder" / "held_out.csv"
FOLDS = 5


def summary(suggestions, codes):
    correct = suggestions["suggested"].to_numpy() == codes.to_numpy()
    sure = ~suggestions["review"].to_numpy()
    return (
        f"{len(codes)} texts, {correct.mean():.1%} correct; "
        f"{sure.mean():.1%} not flagged, of which {correct[sure].mean():.1%} correct"
    )


def letters(texts):
    return texts["strategy_text"].str.lower().str.replace("[^a-z]", "", regex=True)


def held_out():
    """Totals only: whoever studies these errors spoils the set."""
    texts = pd.read_csv(HELD_OUT, dtype=str, keep_default_na=False)
    found = suggest(texts["strategy_text"].tolist())
    print("Held out:", summary(found, texts["strategy"]))
    novel = ~letters(texts).isin(letters(load_examples()))
    print("Of those, not also among the examples:", summary(found[novel], texts["strategy"][novel]))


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
    parts = {part.__name__: part for part in (speed, held_out, batches)}
    for name in sys.argv[1:] or parts:
        parts[name]()
