"""Puts the screens, the variables and the settings into one file that needs nothing else."""

from datetime import date
from functools import partial
from importlib.metadata import version

from jinja2 import Environment, PackageLoader, StrictUndefined

from webexp.app import markdown
from webexp.ethics import stills
from webexp.ethics.rules import versions
from webexp.ethics.screens import STAND_IN_CODE, capture
from webexp.ethics.variables import never_filled, variables
from webexp.export.columns import PARTICIPANTS, TRIALS
from webexp.export.plan_rules import rules_of_exclusion, telling_rules
from webexp.export.questions import own_columns
from webexp.storage import plans
from webexp.study import money, places
from webexp.study.folder import Study
from webexp.study.phrases.catalogue import PHRASES, forms_of
from webexp.study.phrases.phrasebook import ENGLISH
from webexp.study.questions.demographics import demographics
from webexp.study.recruiters import recruiter_for
from webexp.study.text_values import values_of


def ethics_pack(study: Study) -> str:
    design, unused = study.design, never_filled(study)
    own = own_columns([design])
    way_through, ways_out = capture(study)
    jinja = Environment(
        loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    jinja.filters.update(
        as_read=lambda text: stills.of_page(f"<div>{markdown(text)}</div>"),
        forms=forms_of,
        numbered=stills.numbered,
        in_words=ENGLISH.join,
        money=partial(money.display, currency=design.pay.currency),
    )
    return jinja.get_template("pack.html").render(
        **values_of(study.settings, ENGLISH),
        design=design,
        blocks=versions(design),
        word_lists={block.word_list: design.words_of(block) for block in design.every_block},
        english_phrases=PHRASES,
        english_labels={one.name: one.text for one in demographics(ENGLISH)},
        recruitment=study.settings.recruitment,
        recruiter=recruiter_for(study.settings.recruitment),
        countries=[places.countries()[code] for code in design.eligibility.countries],
        hourly=money.nearest(money.cents(design.pay.base) * 60 / design.pay.minutes, design.pay.currency),
        way_through=way_through,
        ways_out=ways_out,
        stand_in_code=STAND_IN_CODE,
        variables=[one for one in variables() if not unused.issuperset(one.columns)],
        exported={
            "participant": [one for one in (*PARTICIPANTS, *own) if one.name not in unused],
            "question": [column for column in TRIALS if column.name not in unused],
        },
        telling=telling_rules(rules_of_exclusion(plans.written(study.folder) or "") or [], own),
        page_style=stills.style(),
        software=f"intent-study {version('intent-study')}",
        today=date.today(),
    )
