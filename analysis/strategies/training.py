"""Refits the coder after a change to its examples, lexicon or features.

python -m analysis.strategies.training
"""

from analysis.strategies.coder import WEIGHTS, Coder, load_examples

if __name__ == "__main__":
    weights = Coder.fitted_to(load_examples()).model.weights
    # Adding zero turns -0.0 into 0.0.
    (weights.round(2) + 0).to_csv(WEIGHTS, float_format="%g", lineterminator="\n")
