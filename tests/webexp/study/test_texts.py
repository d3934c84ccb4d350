import re

import pytest

from webexp.study.braces import Mistake, fill
from webexp.study.folder import load_study
from webexp.study.phrases.phrasebook import ENGLISH
from webexp.study.text_values import VALUES, values_of

SOME = {"trials": 50, "bonus": "$0.01", "title": "x" * 300}


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("{{ trials * 2 - 1 }} and {{ (trials / 8) | round | int }}", "99 and 6"),
        ("{% if trials > 60 %}long{% elif bonus and bonus != '' %}paid{% else %}free{% endif %}", "paid"),
        ("{{ 'a' | upper if not bonus else 'b' }}{# unseen #} {% raw %}{{ x }}{% endraw %}", "b {{ x }}"),
    ],
)
def test_values_conditions_and_arithmetic(source, text):
    assert fill(source, SOME) == text


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{{ bonus * trials }}", "Amounts are text"),
        ("{{ bonus + 1 }}", "Amounts are text"),
        ("{{ bonus | int }}", "Amounts are text"),
        ("{% if not trials %}{{ 'x' * trials }}{% endif %}", "Amounts are text"),
        ("{% if bonus == 0 %}x{% endif %}", "compares text with a number"),
        ("{{ trials / 0 }}", "cannot be worked out"),
        ("{{ trials in trials }}", "cannot be worked out"),
        ('{% include "study.toml" %}', "cannot do this"),
        ('{% extends "debrief.md" %}', "cannot do this"),
        ("{% for letter in title %}x{% endfor %}", "cannot do this"),
        ("{% set trials = 2 %}", "cannot do this"),
        ("{{ title.upper() }}", "cannot do this"),
        ("{{ 9 ** 9 ** 9 }}", "cannot do this"),
        ("{{ title | center(1000000000) }}", "only filters"),
        ("{{ trials | round(-999999999) }}", "only filters"),
        ("{{ lipsum }}", "no value called"),
        pytest.param("{{ " + "9" * 5000 + " }}", "too long", id="digits"),
        pytest.param("{{ " + "(" * 5000 + "1" + ")" * 5000 + " }}", "20 levels", id="brackets"),
        pytest.param("{{ " + "1 + " * 5000 + "1 }}", "20 levels", id="sums"),
        pytest.param("{% if bonus %}" * 30 + "{% endif %}" * 30, "20 levels", id="conditions"),
        pytest.param("{{ trials }}" * 1001, "limit of 1,000", id="tags"),
        pytest.param("{{ title }}" * 200, "limit of 50,000", id="filled"),
        pytest.param("> " * 200 + "dropped", "20 levels", id="quotations"),
        pytest.param("[" * 1001, "limit of 1,000", id="links"),
        pytest.param(r'{{ "\ud800" }}', "cannot be worked out", id="no character"),
        pytest.param("x" * 50_001, "limit of 50,000", id="long"),
    ],
)
def test_anything_else_is_refused_with_its_cause(source, cause):
    with pytest.raises(Mistake, match=cause):
        fill(source, SOME)


def test_every_value_is_explained(lab):
    assert values_of(load_study(lab.folder).settings, ENGLISH).keys() == VALUES.keys()


def consent(lab):
    return load_study(lab.folder).design.texts["consent"]


def test_the_consent_text_lists_what_this_study_collects(lab):
    assert "your age, gender, country of residence and first language;" in consent(lab)
    assert "participant ID" in consent(lab) and "no set end date" in consent(lab)
    assert not re.search("politic|legal|asked to mark", consent(lab))

    lab.set(demographics=["politics", "age"], id_parameter="", measure_intent=True)
    lab.set(retention="10 years", legal_basis="your consent")
    for words in ("your age and political leaning;", "asked to mark", "data: 10 years", "them: your consent"):
        assert words in consent(lab)
    assert not re.search("gender|ID|no set end date", consent(lab))


def test_without_the_setting_all_five_questions_are_asked_and_named(lab):
    lab.edit("demographics = ", "# demographics = ")
    assert "first language and political leaning" in consent(lab)
