"""A study in a made-up language of Hebrew letters, in which any Latin letter is English left over."""

import re

import tomlkit

from webexp.study.phrases.catalogue import PHRASES

_LETTERS = str.maketrans("abcdefghijklmnopqrstuvwxyz", "אבגדהוזחטיכלמנסעפצקרשתךםןף")
# Were it not escaped, it would break the page or its attributes, and be gone from the text.
TRAP = "</'\"&>"


def translated(text):
    return "".join(
        part if part.startswith("{") else part.lower().translate(_LETTERS)
        for part in re.split(r"({\w+})", text)
    )


def tag(key):
    """Follows the phrase, and tells which it is."""
    return f"{TRAP}{list(PHRASES).index(key)}#"


def translate(lab, design, end=tag):
    """`design` holds the blocks, conditions and questions."""
    phrases = {"language": "he"}
    for key, english in PHRASES.items():
        section, name = key.split(".")
        text = english if isinstance(english, str) else english["other"]
        phrases.setdefault(section, {})[name] = translated(text) + end(key)
    lab.design(design)
    lab.set(title="חידון", name="חוקרת", institution="מכון", email="1@2.3")
    files = {
        "phrases.toml": tomlkit.dumps(phrases),
        "triplets.csv": "cue,strong,weak\n" + "".join(f"רמז{a},חזק{a},חלש{a}\n" for a in "אבגדהוזחטי"),
        "consent.md": "הסכמה {{ base_pay }} {{ demographics }}",
        "instructions.md": "הוראות {{ bonus }}",
        "debrief.md": "הסבר",
    }
    for name, text in files.items():
        (lab.folder / name).write_text(text, "utf-8")
    lab.edit('"lighthouse"', '"מגדלור"'), lab.edit('"cliff"', '"צוק"'), lab.edit('"ship"', '"ספינה"')


def english_in(text):
    return re.findall(r"[A-Za-z][A-Za-z ]*", re.sub(r"{\w+}", "", text))
