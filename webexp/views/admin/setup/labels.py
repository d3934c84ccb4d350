"""What each setting is called."""

import tomllib
from dataclasses import dataclass, field
from importlib.resources import files

from stimuli.support.toml import Location


@dataclass(frozen=True)
class Label:
    label: str
    help: str = ""
    rows: int = 0
    unset: str = ""
    choices: dict[str, str] = field(default_factory=dict)
    rank: int = 0


_GROUPS = {
    group: {key: Label(**one, rank=rank) for rank, (key, one) in enumerate(labels.items())}
    for group, labels in tomllib.loads(files(__package__).joinpath("labels.toml").read_text("utf-8")).items()
}


def about(place: Location) -> Label:
    """A part of a setting, such as one chance of a reward, goes by the name of the whole."""
    keys = [part for part in place if isinstance(part, str)]
    group = _GROUPS["study"] if len(keys) == 1 else _GROUPS.get(keys[0], _GROUPS["rules"])
    known = (group[key] for key in reversed(keys) if key in group)
    return next(known, Label(keys[-1].replace("_", " ").capitalize(), rank=len(group)))
