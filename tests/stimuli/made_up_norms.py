"""Norms with made-up strengths, in the layouts of the real files."""

import random
from string import ascii_lowercase


def write_usf(path, pairs):
    rows = [f"{cue.upper()}, {word.upper()}, YES, 150, 9, {value}, ¥, , 1" for cue, word, value in pairs]
    header = "CUE, TARGET, NORMED?, #G, #P, FSG, BSG, QH, TRF"
    lines = ["<HTML>", "<BODY>", "<PRE>", header, *rows, "</PRE>", "</BODY>", "</HTML>"]
    path.write_text("\n".join(lines), encoding="latin-1")
    return path


def write_swow(path, pairs, responses="R1"):
    rows = [f"{cue}\t{word}\t9\t100\t{value}" for cue, word, value in pairs]
    header = f"cue\tresponse\t{responses}\tN\t{responses}.Strength"
    path.write_text("\n".join([header, *rows, ""]), encoding="utf-8")
    return path


def random_associates(seed, words=520):
    """A network of nonsense words, dense enough that items often share words or evoke one another."""
    rng = random.Random(seed)
    vocabulary = [ascii_lowercase[n % 26] + "".join(rng.choices("bcfhjklmnpr", k=6)) for n in range(words)]
    ranges = [(0.2, 0.5), (0.1, 0.19), (0.02, 0.1), (0.01, 0.06), (0.01, 0.03)]
    return {
        cue: {
            word: round(rng.uniform(*limits), 3)
            for word, limits in zip(rng.sample(vocabulary, 5), ranges, strict=True)
        }
        for cue in vocabulary
    }
