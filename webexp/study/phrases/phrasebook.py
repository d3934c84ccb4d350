"""Says things in a study's language."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Literal
from unicodedata import normalize

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal, get_decimal_symbol
from markupsafe import Markup, escape

from webexp.study import money, places
from webexp.study.phrases.catalogue import MARKED, PHRASES, PLACEHOLDER, Phrase, forms_of


class Phrasebook:
    """`changes` holds what differs from the English catalogue."""

    def __init__(self, language: str = "en", changes: Mapping[str, Phrase] | None = None) -> None:
        self.language, self.changes = language, dict(changes or {})
        self.locale = Locale.parse(language, sep="-")

    def __call__(self, key: str, /, mark: Markup | None = None, **values: Any) -> str:
        """Plain text, or HTML if it is given any. `mark` is what its [brackets] become, as in <b>{}</b>."""
        text = self.unfilled(key, values.get("count"))
        shown = {name: self.number(one) if type(one) in (int, float) else one for name, one in values.items()}
        if mark is None and not any(isinstance(value, Markup) for value in values.values()):
            return PLACEHOLDER.sub(lambda found: str(shown[found[1]]), text)
        html = str(escape(text))
        if mark:
            html = MARKED.sub(lambda found: str(mark).replace("{}", found[1]), html)
        return Markup(PLACEHOLDER.sub(lambda found: escape(shown[found[1]]), html))

    def unfilled(self, key: str, count: float | None = None) -> str:
        """With its placeholders, as the page's script takes it."""
        forms = forms_of(self.changes.get(key) or PHRASES[key])
        locale = self.locale if key in self.changes else ENGLISH.locale
        return forms.get("other" if count is None else locale.plural_form(count), forms["other"])

    def number(self, value: float) -> str:
        return format_decimal(value, locale=self.locale)

    @property
    def decimal_sign(self) -> str:
        return get_decimal_symbol(self.locale)

    def money(self, amount_cents: int, currency: str) -> str:
        return money.display(amount_cents, currency, self.locale)

    def join(self, items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
        # Our English has no comma before "and".
        return format_list(list(items), style, "en_GB" if self.language == "en" else self.locale)

    @cached_property
    def countries(self) -> dict[str, str]:
        """ISO code to name, in order of name."""
        return self._named(
            "countries", places.countries() | dict(self.locale.territories), places.countries()
        )

    @cached_property
    def languages(self) -> dict[str, str]:
        """The English name, which is what is stored, to the name shown. "Another language" comes last."""
        codes = places.language_codes()
        local = {name: self.locale.languages.get(code, name) for name, code in codes.items()}
        other = {places.OTHER_LANGUAGE: self(f"languages.{places.OTHER_LANGUAGE}")}
        return self._named("languages", local, codes) | other

    def _named(self, section: str, names: Mapping[str, str], keys: Iterable[str]) -> dict[str, str]:
        shown = {key: str(self.changes.get(f"{section}.{key}", names[key])) for key in keys}
        return dict(sorted(shown.items(), key=lambda item: _without_accents(item[1])))


def _without_accents(name: str) -> str:
    return "".join(sign for sign in normalize("NFKD", name.casefold()) if not "\u0300" <= sign <= "\u036f")


ENGLISH = Phrasebook()
