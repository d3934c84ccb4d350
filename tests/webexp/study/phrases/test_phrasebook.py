import pytest
from markupsafe import Markup

from webexp.study import places
from webexp.study.phrases.phrasebook import ENGLISH, Phrasebook

BOLD = Markup("<b>{}</b>")


def test_a_phrase_and_its_values_stay_text():
    say = Phrasebook("en", {"pay.bonus": "<script>a & b</script> [<i>{amount}</i>]"})
    assert say("pay.bonus", BOLD, amount="[{amount}<br>]") == (
        "&lt;script&gt;a &amp; b&lt;/script&gt; <b>&lt;i&gt;[{amount}&lt;br&gt;]&lt;/i&gt;</b>"
    )
    assert type(say("pay.bonus", amount="<br>")) is str  # which the page then escapes


@pytest.mark.parametrize(
    ("count", "said"), [(1, "1 sekunda"), (22, "22 sekundy"), (5, "5 sekund"), (1.5, "1,5 sekundy!")]
)
def test_the_count_picks_the_form(count, said):
    forms = {"one": "{count} sekunda", "few": "{count} sekundy", "many": "{count} sekund"}
    say = Phrasebook("pl", {"last_page.missed": forms | {"other": "{count} sekundy!"}})
    assert say("last_page.missed", count=count) == said


def test_a_phrase_left_in_english_keeps_english_grammar():
    assert Phrasebook("ru")("last_page.missed", count=21) == "The time ran out on 21 questions."
    assert Phrasebook("ja")("last_page.missed", count=1) == "The time ran out on 1 question."


def test_money_lists_and_names_follow_the_language():
    say = Phrasebook("de", {"countries.US": "USA", "languages.Another language": "Andere"})
    assert say.money(123_450, "EUR") == "1.234,50\xa0€"
    assert say.join("abc", "or") == "a, b oder c"
    assert (say.countries["US"], say.languages["French"]) == ("USA", "Französisch")
    assert list(say.countries.values())[:2] == ["Afghanistan", "Ägypten"]
    assert list(say.languages.items())[-1] == ("Another language", "Andere")
    assert (say.countries.keys(), sorted(say.languages)) == (
        places.countries().keys(),
        sorted(places.languages()),
    )
    assert (ENGLISH.money(120, "USD"), ENGLISH.join("abc")) == ("$1.20", "a, b and c")
