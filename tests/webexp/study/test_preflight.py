import pytest

from analysis.dataset.participants import MAX_CONDITIONS
from webexp.server.readiness import review

PROLIFIC = {"recruiter": "prolific", "completion_code": "C0DE"}
SONA = "https://lab.example.edu/webstudy_credit.aspx?experiment_id=1&credit_token=a"


def test_check_states_the_pay_and_the_cost(lab):
    lab.set(recruiter="prolific", completion_code="C0DE", cap=200)
    output = lab.run("check").stdout
    assert "$9.00 an hour" in output  # 1.20 for 8 minutes
    assert "$340.00 for 200" in output  # 200 × (1.20 + 50 × 0.01)
    assert not (lab.folder / "study.db").exists()


@pytest.mark.parametrize(
    ("settings", "setting", "cause"),
    [
        ({"recruiter": "prolific"}, "completion_code", "nobody can be paid"),
        (PROLIFIC | {"base": 1}, "base", "Raise it to $1.07"),
        (PROLIFIC | {"currency": "EUR"}, "currency", "GBP or USD"),
        ({"id_parameter": ""}, "bonus", "no list can name them"),
        ({"currency": "JPY", "base": 200, "bonus": 0.5}, "bonus", "no unit below ¥1"),
        ({"currency": "KRW", "base": 1500.5, "bonus": 10}, "base", "whole number"),
        ({"exit_url": f"{SONA}&survey_code=XXXX"}, "exit_url", "XXXX is a placeholder"),
        ({"exit_url": f"{SONA}&survey_code=%SURVEY_CODE%"}, "exit_url", "is a placeholder"),
        ({"exit_url": "https://panel.example/done/[participant]"}, "exit_url", "is a placeholder"),
        ({"exit_url": f"{SONA}&survey_code=1234"}, "exit_url", "each person's ID"),
        ({"exit_url": "https://panel.example/done?p="}, "exit_url", "each person's ID"),
        ({"exit_url": "https://panel.example/done?p=%7Bid%7D"}, "exit_url", "each person's ID"),
        (
            PROLIFIC | {"completion_code": "https://app.prolific.com/submissions/complete?cc=C0DE"},
            "completion_code",
            "what follows cc=",
        ),
        (PROLIFIC | {"declined_code": "app.prolific.com/submissions/complete?cc=N0"}, "declined_code", "cc="),
        (PROLIFIC | {"completion_code": "Code: C0DE"}, "completion_code", "the code alone"),
        (PROLIFIC | {"declined_code": "c0de"}, "declined_code", "would count as finished"),
        ({"completion_code": "https://panel.example/done"}, "completion_code", "as the exit address"),
        ({"completion_code": "done-{id}"}, "completion_code", "placeholder"),
        (PROLIFIC | {"exit_url": "https://panel.example/done"}, "exit_url", "no effect"),
        (PROLIFIC | {"id_parameter": "pid"}, "id_parameter", "no effect"),
        ({"declined_code": "N0"}, "declined_code", "no effect"),
        ({"id_parameter": "code=%SURVEY_CODE%"}, "id_parameter", "only the name"),
        ({"title": "{{ trials }} words"}, "title", "would see the braces"),
        ({"contact": "x" * 5001}, "contact", "limit of 5,000"),
        ({"demographics": ["gender", "country", "first_language"]}, "demographics", "depends on the age"),
        ({"demographics": ["age", "country"]}, "demographics", "leave the first languages empty"),
        ({"demographics": ["age", "income"]}, "demographics", "no question 'income'"),
    ],
)
def test_a_problem_is_found_at_its_setting_and_line(lab, settings, setting, cause):
    lab.set(**settings)
    (problem,) = review(lab.folder).problems
    assert (problem.file, problem.setting[-1]) == ("study.toml", setting)
    assert cause in problem.text
    assert (lab.folder / "study.toml").read_text("utf-8").splitlines()[problem.line - 1].startswith(setting)


@pytest.mark.parametrize(
    "settings",
    [
        PROLIFIC | {"id_parameter": "PROLIFIC_PID", "declined_code": "N0"},
        {"exit_url": f"{SONA}&survey_code={{id}}"},
        {"exit_url": "https://panel.example/done?token=aXXXXb%2F%3D&key=YWJj=="},
        {"id_parameter": "", "bonus": 0, "completion_code": "Words 101"},
        {"currency": "JPY", "base": 200, "bonus": 2},
        {"demographics": ["Age"], "countries": [], "first_languages": []},
        {"protocol": "2027_14*", "retention": "10 years", "legal_basis": "Article 6(1)(a)"},
    ],
)
def test_sound_settings_pass(lab, settings):
    lab.set(**settings)
    assert review(lab.folder).problems == []


def problems(lab):
    return [(one.setting, one.text) for one in review(lab.folder).problems]


@pytest.mark.parametrize("braces", ["{{ strong }}", "{% if bonus %}", "{cue}"])
def test_a_hint_cannot_hold_placeholders(lab, braces):
    lab.edit('**never** right. Weigh that before you make your final choice."""\n\n#', f'{braces}"""\n\n#')
    assert [setting for setting, _ in problems(lab)] == [("conditions", 2, "hint")]


def test_no_more_conditions_than_the_report_compares(lab):
    def add(names):
        lab.edit("[identity]", "".join(f'[[conditions]]\nname = "{name}"\n' for name in names) + "[identity]")

    add(f"extra_{number}" for number in range(MAX_CONDITIONS - 3))
    assert problems(lab) == []
    add(["one_more"])
    assert "at most 30" in problems(lab)[0][1]


def test_settings_that_others_cancel(lab):
    lab.keep_only("no_hint")
    lab.set(measure_intent=True, refill=True)
    lab.edit('name = "no_hint"', 'name = "no_hint"\nmeasure_intent = false')
    assert [setting for setting, _ in problems(lab)] == [
        ("quiz", "measure_intent"),
        ("recruitment", "refill"),
    ]


def test_a_storage_period_that_no_text_shows_is_a_problem(lab):
    (lab.folder / "consent.md").write_text("Please take part.", "utf-8")
    lab.set(retention="ten years")
    assert problems(lab) == [
        (("ethics", "retention"), "no text shows this. Write {{ ethics_retention }} in the consent text")
    ]
    assert "first language, which this text does not say" in lab.run("check", fails=True).stdout


@pytest.mark.parametrize(
    ("word", "encoding", "shown"),
    [("Käse", "mac_roman", "KŠse"), ("ręka", "cp1250", "rêka"), ("ręka", "utf-8", "ręka")],
)
def test_check_shows_non_ascii_words_as_participants_will_see_them(lab, word, encoding, shown):
    path = lab.folder / "triplets.csv"
    path.write_bytes(path.read_text("utf-8-sig").replace("bell,", f"{word},").encode(encoding))
    assert f"as follows: {shown}." in lab.run("check").stdout


TWO_BLOCKS = '[[blocks]]\nname = "a"\ntrials = 30\n[[blocks]]\nname = "b"\ntrials = 20\n'
ONE = '[[conditions]]\nname = "one"\n'


@pytest.mark.parametrize(
    ("design", "level", "line", "cause"),
    [
        (f'text = "{{{{ trials }}}} left"\n{ONE}', "problem", "text = ", "would see the braces"),
        (f'{ONE}blocks.b.hint = "{"x" * 5001}"', "problem", "blocks.b.hint", "limit of 5,000"),
        (f'{ONE}[conditions.blocks.b]\ntext = "<b>Go</b>"', "note", "text = ", "as it is typed"),
        (f"{ONE}blocks.b.time_limit_s = 0.2", "problem", "blocks.b.time", "nobody can read the cue"),
        (f"time_limit_s = 2\n{ONE}measure_intent = true", "note", "time_limit_s = 2", "at least 2.5 seconds"),
        (f"feedback = false\n{ONE}feedback = true", "note", "feedback = false", "nobody gets this"),
        (f'{ONE}[[conditions]]\nname = "two"\nblocks.b.feedback = true', "note", 'name = "two"', "the same"),
    ],
)
def test_blocks_are_checked_where_their_settings_stand(lab, design, level, line, cause):
    lab.design(f"{TWO_BLOCKS}{design}\n")
    (found,) = [one for one in review(lab.folder).findings if cause in one.text]
    assert found.level == level
    assert (lab.folder / "study.toml").read_text("utf-8").splitlines()[found.line - 1].startswith(line)


def test_conditions_that_differ_in_one_block_are_no_twins(lab):
    lab.design(f'{TWO_BLOCKS}{ONE}[[conditions]]\nname = "two"\nblocks.b.feedback = false\n')
    assert "the same" not in lab.run("check").stdout


def test_too_few_minutes_show_in_the_hourly_pay(lab):
    lab.set(minutes=2)
    assert "about 5 minutes, which makes the base pay $14.40 an hour" in lab.run("check").stdout
