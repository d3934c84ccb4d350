"""Word meanings from a pretrained encoder. Only training needs this, and the `train` extra."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_BATCH = 500


def word_vectors(words: Iterable[str]) -> pd.DataFrame:
    """A row for each word, centred and of about unit length. Downloads the encoder once (90 MB)."""
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

    encoder = InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx", revision=REVISION))
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json", revision=REVISION)).compile()
    by_length: dict[int, dict[str, list[int]]] = defaultdict(dict)
    for word in sorted(set(words)):
        tokens = [token for token in tokenizer.encode(word).ids if token]  # 0 is padding
        by_length[len(tokens)][word] = tokens

    rows: dict[str, np.ndarray] = {}
    for group in by_length.values():
        for start in range(0, len(group), _BATCH):
            batch = list(group)[start : start + _BATCH]
            ids = np.array([group[word] for word in batch])
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            means = encoder.run(None, inputs)[0].mean(axis=1)
            rows |= dict(zip(batch, means / np.linalg.norm(means, axis=1, keepdims=True), strict=True))
    vectors = pd.DataFrame(np.array(list(rows.values()), dtype=float), index=list(rows)).sort_index()
    vectors -= vectors.mean()
    return vectors / np.linalg.norm(vectors, axis=1).mean()
