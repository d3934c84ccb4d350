"""The fitted weights on disk, with a digest of what they were fitted to."""

from pathlib import Path

import numpy as np
import pandas as pd

from analysis.strategies.coder.model import COLUMNS

WEIGHTS = Path(__file__).with_name("weights.npz")


def save_weights(weights: pd.DataFrame, digest: str, path: Path = WEIGHTS) -> None:
    names = np.frombuffer("\n".join(weights.index).encode(), dtype=np.uint8)
    hundredths = (100 * weights[COLUMNS].to_numpy()).round().astype(np.int16)
    np.savez_compressed(path, names=names, hundredths=hundredths, digest=digest)


def load_weights(path: Path = WEIGHTS) -> tuple[pd.DataFrame, str]:
    """A row for each feature, and the digest."""
    with np.load(path) as stored:
        names = stored["names"].tobytes().decode().split("\n")
        return pd.DataFrame(stored["hundredths"] / 100, names, COLUMNS), str(stored["digest"])
