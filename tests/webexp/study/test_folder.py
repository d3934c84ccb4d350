import pytest

from tests.support.participant import Participant
from webexp.study.folder import load_study


def test_texts_follow_the_settings(lab):
    lab.set(name="Lab *7* <b>", base=2.5, bonus=0.05, currency="GBP", minutes=11, trials=20, board="Board Q")
    page = lab.client().get("/?participant=a1").text
    for fact in (
        "Lab *7* &lt;b&gt;",
        "£2.50",
        "£0.05",
        "£1.00",
        "11 minutes",
        "20 short",
        "Board Q",
        "lab@example.org",
    ):
        assert fact in page


def test_no_page_mentions_money_when_there_is_no_pay(lab):
    lab.set(base=0, bonus=0, trials=2)
    client = lab.client()
    pages = client.get("/?participant=a1").text
    person = Participant(client, "a1")
    pages += person.read() + client.get(f"{person.page}/stop").text + person.answer_all().read()
    person.submit("strategy", strategy_text="")
    pages += person.read() + person.finish().read()
    assert not [
        word for word in ("$", "bonus", "paid", " pay", "earn ") if word in pages.replace("learn", "")
    ]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (
            "study.toml",
            "bonus = ",
            "bonsu = ",
            "line {line}, pay.bonsu: there is no such setting; write 'bonus'",
        ),
        (
            "study.toml",
            "minutes = 8",
            "trials = 8",
            "line {line}, pay.trials: this setting belongs in another",
        ),
        ("study.toml", "base = 1.20", "base = 1,20", "line {line}"),
        ("study.toml", "bonus = 0.01", "bonus = 0.005", "line {line}, pay.bonus"),
        ("study.toml", "bonus = 0.01", "bonus = nan", "line {line}, pay.bonus"),
        ("study.toml", "trials = 50", "trials = 51", "51 trials need as many triplets"),
        ("study.toml", "trials = 50", "trials = true", "line {line}, quiz.trials"),
        ("study.toml", '["US"]', '["USA"]', "line {line}, eligibility.countries: 'USA' is not"),
        ("study.toml", '["English"]', '["Englsh"]', "'Englsh' is not"),
        ("study.toml", 'name = "strong_hint"', 'name = "Strong-hint"', "line {line}, conditions.3.name"),
        ("study.toml", '"strong_hint"', '"no_hint"', "two conditions are called 'no_hint'"),
        ("study.toml", 'exit_url = ""', 'exit_url = "javascript:x"', "starting with https://"),
        ("study.toml", '"lighthouse"', '"Dart"', "also a cue"),
        ("study.toml", '"triplets.csv"', '"words.csv"', "words.csv does not exist"),
        ("triplets.csv", "bell,ring", "bell,", "triplets.csv, row 4"),
        ("consent.md", "{{ minutes }}", "{{ minuets }}", "consent.md, line {line}: there is no value called"),
        ("consent.md", "{{ minutes }}", "{{ minutes }", "consent.md, line {line}"),
    ],
)
def test_a_mistake_is_refused_at_start_with_its_place(lab, file, old, new, message):
    line = (lab.folder / file).read_text("utf-8").partition(old)[0].count("\n") + 1
    lab.edit(old, new, file)
    assert message.format(line=line) in lab.run("serve", fails=True).stderr
    assert not (lab.folder / "study.db").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows_give_the_same_design(lab, encoding):
    lab.edit("Example University", "Universität Köln")
    before = load_study(lab.folder).design.id
    for path in lab.folder.iterdir():
        path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert load_study(lab.folder).design.id == before
