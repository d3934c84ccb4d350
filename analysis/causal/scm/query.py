"""Queries as people write them: P(Y=1 | X=0), P(Y=1 | do(X=0)), P(Y[X=1, M=M[X=0]]=1 | X=0)."""

import re
from contextlib import suppress

from analysis.causal.scm.model import Model, Potential, Value
from stimuli.errors import InputError

MAX_LENGTH = 500
_TOKEN = re.compile(r"""==|"[^"]*"|'[^']*'|[^\s()\[\],|="']+|\S""")

Settings = list[tuple[Potential, Value | Potential]]


def answer(model: Model, text: str) -> float:
    if len(text) > MAX_LENGTH:
        raise InputError(f"The query is over the limit of {MAX_LENGTH} characters.")
    query = _Parser(model, text)
    query.expect("P")
    query.expect("(")
    event = query.settings()
    given = query.settings(with_do=True) if query.accept("|") else []
    query.expect(")")
    query.expect("")
    return model.probability(_event(event, query.do), _event(given, query.do))


def _event(settings: Settings, do: Settings) -> dict[str | Potential, Value]:
    """do(...) applies to every term of the query, as it does in Pearl's notation."""
    event: dict[str | Potential, Value] = {}
    for term, value in settings:
        if isinstance(value, Potential):
            raise InputError(f"Compare {term.name} with one of its values, not with a variable.")
        event[Potential(term.name, {**_intervention(do), **term.do})] = value
    return event


def _intervention(settings: Settings) -> dict[str, Value | Potential]:
    do = {term.name: value for term, value in settings if not term.do}
    if len(do) < len(settings):
        raise InputError("An intervention sets each variable once, by its plain name.")
    return do


class _Parser:
    def __init__(self, model: Model, text: str) -> None:
        self.model = model
        self.tokens = [*("=" if token == "==" else token for token in _TOKEN.findall(text)), ""]
        self.do: Settings = []

    def accept(self, *tokens: str) -> bool:
        if found := self.tokens[: len(tokens)] == list(tokens):
            del self.tokens[: len(tokens)]
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.lost(repr(token) if token else "the end")

    def lost(self, wanted: str) -> InputError:
        found = repr(self.tokens[0]) if self.tokens[0] else "the end"
        return InputError(f"Expected {wanted}, but found {found}. A query looks like P(Y[X=1]=1 | X=0).")

    def word(self) -> str:
        if self.tokens[0] in "()[],|=":
            raise self.lost("a name or a value")
        return self.tokens.pop(0).strip("\"'")

    def settings(self, with_do: bool = False) -> Settings:
        settings: Settings = []
        while True:
            if with_do and self.accept("do", "("):
                self.do += self.settings()
                self.expect(")")
            else:
                term = self.term(self.word())
                self.expect("=")
                settings.append((term, self.value(term.name)))
            if not self.accept(","):
                return settings

    def term(self, name: str) -> Potential:
        if not self.accept("["):
            return Potential(name)
        do = _intervention(self.settings())
        self.expect("]")
        return Potential(name, do)

    def value(self, name: str) -> Value | Potential:
        word = self.word()
        if word in self.model[name].values and self.tokens[0] != "[":
            return word
        if word in self.model.variables:
            return self.term(word)
        with suppress(ValueError):
            return int(number) if (number := float(word)).is_integer() else number
        return word
