import pandas as pd

from analysis.strategies import training
from analysis.strategies.coder import features
from analysis.strategies.coder.clauses import LEXICON
from analysis.strategies.coder.suggestions import load_examples, suggest
from analysis.strategies.coder.weights import load_weights
from analysis.strategies.training import digest, train


def test_the_shipped_weights_were_fitted_to_these_examples_lexicon_and_features():
    _, fitted_to = load_weights()
    assert fitted_to == digest(load_examples()), "Refit: python -m analysis.strategies.training"


def test_the_digest_notices_each_kind_of_change(monkeypatch):
    examples = pd.DataFrame({"strategy_text": ["against my instinct"], "strategy": ["counter_intent"]})
    digests = [digest(examples), digest(examples.assign(strategy="other"))]
    digests.append(digest(examples.assign(strategy_text="against my gut")))
    monkeypatch.setattr(training, "LEXICON", LEXICON | {"weak": LEXICON["weak"][:-1]})
    digests.append(digest(examples))
    monkeypatch.setattr(features, "_STEM", 4)
    digests.append(digest(examples))
    assert len(set(digests)) == 5


def test_training_carries_a_code_over_to_a_word_of_similar_meaning():
    examples = pd.DataFrame({"strategy_text": ["apple", "hammer"] * 5, "strategy": ["intent", "other"] * 5})
    vectors = pd.DataFrame([[1, 0], [0.9, 0.1], [0, 1], [0.1, 0.9]], index=["apple", "pear", "hammer", "saw"])
    assert suggest(["pear", "saw"], train(examples, vectors))["suggested"].tolist() == ["intent", "other"]
