import re
from collections import Counter

import pytest
from sqlalchemy import update

from tests.support.participant import Participant
from webexp.storage.designs import study_row
from webexp.storage.schema import participants
from webexp.storage.slots import EARLIER


def let_time_pass(lab):
    with lab.database().transaction() as connection:
        connection.execute(update(participants).values(seen_at=participants.c.seen_at - 31 * 60))


def hint_of(person):
    page = person.read()
    return "weak_hint" if "always" in page else "strong_hint" if "never" in page else "no_hint"


def test_assignment_comes_in_permuted_blocks(lab):
    client = lab.client()
    hints = [hint_of(Participant(client, f"w{number}")) for number in range(60)]
    blocks = [tuple(hints[start : start + 3]) for start in range(0, 60, 3)]
    assert all(len(set(block)) == 3 for block in blocks)
    assert len(set(blocks)) > 2


def conditions_of(lab, group, count):
    client = lab.client()
    for number in range(count):
        Participant(client, f"{group}{number}")
    return lab.export().column("condition")


@pytest.mark.parametrize("refill", [False, True])
def test_a_new_condition_does_not_catch_up_and_the_cap_counts_everyone(any_lab, refill):
    any_lab.design('[[conditions]]\nname = "a"\n[[conditions]]\nname = "b"')
    any_lab.set(refill=refill, target=9, cap=9)
    assert conditions_of(any_lab, "first", 6) == list("aaabbb")
    any_lab.add('[[conditions]]\nname = "c"')
    assert conditions_of(any_lab, "then", 3) == list("aaaabbbbc")
    assert "I agree" not in any_lab.client().get("/?participant=late").text


def test_another_task_is_balanced_by_itself_but_another_text_is_not(lab):
    lab.design('[[conditions]]\nname = "a"\n[[conditions]]\nname = "b"\ndeadline = "soft"')

    def slots():
        lab.client()
        return lab.database().read(study_row).consented

    (first,) = conditions_of(lab, "pilot", 1)
    lab.set(title="Renamed")
    assert slots() == {first: 1}
    lab.edit('name = "b"\ndeadline = "soft"', 'name = "b"\ndeadline = "hard"')
    assert slots() == {EARLIER: 1}
    conditions_of(lab, "main", 4)
    assert slots() == {EARLIER: 1, "a": 2, "b": 2}


def test_looking_and_declining_take_no_slot(lab):
    lab.set(cap=1)
    client = lab.client()
    for _ in range(3):
        assert "I agree" in client.get("/?participant=a1").text
    assert "chose not to" in client.post("/consent?participant=a1", data={"agree": "no"}).text
    assert not lab.export().participants
    assert "How the quiz works" in Participant(client, "a1").read()


@pytest.mark.parametrize(
    "value",
    [
        "",
        " ",
        "{{%PROLIFIC_PID%}}",
        "%SURVEY_CODE%",
        "${e://Field/id}",
        "[id]",
        "ID",
        "undefined",
        "a,9.99",
        "=1",
        "a\0",
        "x" * 200,
    ],
)
def test_a_link_without_a_real_id_makes_no_record(lab, value):
    client, query = lab.client(), {"participant": value}
    for response in (
        client.get("/", params=query),
        client.post("/consent", params=query, data={"agree": "yes"}),
    ):
        assert response.status_code == 400 and "no usable participant ID" in response.text
    assert not lab.export().participants


def test_the_link_resumes_a_run_and_bars_a_retake(any_lab):
    any_lab.set(trials=4, completion_code="C0DE")
    client = any_lab.client()
    person = Participant(client, "a1").answer(2)
    reopened = client.get(person.link).headers["Location"]
    again = Participant(client, "a1")
    assert again.page == reopened and again.start() == person.prompt
    person.finish("my private words")
    for response in client.get(person.link), client.post(f"/consent{person.link[1:]}", data={"agree": "yes"}):
        assert "C0DE" in response.text
        assert not re.search(f"{person.page}|{reopened}|private words|correctly", response.text)
    assert len(any_lab.export().participants) == 1
    assert not client.cookies


def test_a_consent_form_sent_twice_is_one_fully_trusted_run(lab):
    lab.set(id_parameter="")
    client = lab.client()
    forms = [dict(re.findall(r'name="(visit|design)" value="(\w+)"', client.get("/").text)) for _ in range(2)]
    pages = [
        client.post("/consent", data={"agree": "yes", **forms[index]}).headers["Location"]
        for index in (0, 0, 1)
    ]
    assert pages[0] == pages[1] != pages[2]
    assert "erase my answers" in client.get(f"{pages[0]}/stop").text


def test_nobody_is_enrolled_under_terms_that_they_did_not_see(lab):
    seen = re.search(r'name="design" value="(\w+)"', lab.client().get("/?participant=a1").text)[1]
    lab.set(base=0.5)
    response = lab.client().post("/consent?participant=a1", data={"agree": "yes", "design": seen})
    assert "$0.50" in response.text and "changed while" in response.text
    assert not lab.export().participants


@pytest.mark.parametrize("how", ["cap", "close"])
def test_a_closed_study_turns_newcomers_away_and_lets_others_finish(any_lab, how):
    any_lab.set(trials=2, recruiter="prolific", completion_code="C0DE", cap=1 if how == "cap" else 9)
    client = any_lab.client()
    inside, post = Participant(client, "a1", "PROLIFIC_PID"), any_lab.log_in(client)
    if how == "close":
        post("/admin/door", closed="yes")
    for response in (
        client.get("/?PROLIFIC_PID=b2"),
        client.post("/consent?PROLIFIC_PID=b2", data={"agree": "yes"}),
    ):
        assert response.status_code == 403 and "return your submission" in response.text
    assert client.get(inside.link).status_code == 303
    assert "https://app.prolific.com/submissions/complete?cc=C0DE" in inside.finish().read()
    post("/admin/door", closed="no")
    assert client.get("/?PROLIFIC_PID=b2").status_code == (403 if how == "cap" else 200)


def test_sonas_credit_link_appears_only_at_the_finish(lab):
    credit = "https://sona.example.edu/webstudy_credit.aspx?experiment_id=1&survey_code={id}"
    lab.set(trials=2, id_parameter="code", exit_url=credit)
    client = lab.client()
    early = client.get("/?code=0042").text
    person = Participant(client, "0042", "code")
    early += person.read() + client.get(f"{person.page}/stop").text + person.answer_all().read()
    assert "webstudy_credit" not in early
    assert "experiment_id=1&amp;survey_code=0042" in person.finish().read()


def test_previews_take_no_slot_and_are_not_analysed_or_paid(any_lab):
    any_lab.set(trials=2, cap=3)
    client = any_lab.client()
    post = any_lab.log_in(client)
    for _ in range(10):
        page = post("/admin/preview", condition="strong_hint").headers["Location"].removesuffix("/consent")
        assert "This was a preview" in Participant(client, None, page=page).finish().read()
    assert len({hint_of(Participant(client, f"w{number}")) for number in range(3)}) == 3
    previews = [person for person in any_lab.export().participants if person["exclusion"] == "preview"]
    assert [person["condition"] for person in previews] == ["strong_hint"] * 10
    assert not any_lab.bonuses()


@pytest.mark.parametrize("refill", [False, True])
@pytest.mark.long
def test_when_half_of_one_condition_drops_out(any_lab, refill):
    any_lab.set(trials=2, refill=refill)
    client = any_lab.client()
    people = [Participant(client, f"w{number}") for number in range(12)]
    leavers = [person.answer() for person in people if hint_of(person) == "no_hint"][:2]
    for person in people:
        if person not in leavers:
            person.finish()
    let_time_pass(any_lab)
    for number in range(2 if refill else 3):
        Participant(client, f"late{number}").finish()

    rows = any_lab.export().participants
    finishers = Counter(person["condition"] for person in rows if not person["exclusion"])
    assert [finishers[name] for name in ("no_hint", "weak_hint", "strong_hint")] == (
        [4, 4, 4] if refill else [3, 5, 5]
    )
    assert [person["condition"] for person in rows if person["exclusion"] == "incomplete"] == ["no_hint"] * 2
    any_lab.log_in(client)
    assert 'Trials 1–2 <span class="aside">2 in no_hint</span>' in client.get("/admin").text


def test_people_keep_their_design_through_an_edit(any_lab):
    any_lab.keep_only("strong_hint")
    page = Participant(any_lab.client(), "early").answer(9).page
    any_lab.set(bonus=0.05, trials=3, completion_code="FIXED")
    any_lab.edit("Weigh that", "Ponder that")
    any_lab.edit("zero,none,0.338,number", "nil,none,0.338,number", "triplets.csv")
    any_lab.edit("zucchini,vegetable,0.331,broccoli,0.034", "", "triplets.csv")
    client = any_lab.client()
    early = Participant(client, "early", page=page)
    assert "Weigh that" in early.read() and "Ponder that" in Participant(client, "late").read()
    assert "FIXED" in early.finish().read()

    export = any_lab.export()
    assert {"zero", "zucchini"} <= {trial["cue"] for trial in export.trials}
    assert any_lab.bonuses() == {"early": "0.50"}
    designs = export.study["designs"]
    assert [(design["trials"], design["pay"]["bonus"]) for design in designs] == [(50, "0.01"), (3, "0.05")]
    assert export.column("design") == sorted({design["id"] for design in designs})
    assert len(set(export.column("consent_version"))) == 2


def test_the_currency_cannot_change_once_it_is_promised(lab):
    Participant(lab.client(), "a1")
    lab.set(currency="GBP")
    assert "promised USD" in lab.run("serve", "--port", 0, fails=True).stderr
    assert "promised USD" in lab.run("check", fails=True).stdout


def test_the_experimenters_own_run_becomes_a_preview_and_leaves_no_trace_on_the_design(any_lab):
    any_lab.keep_only("weak_hint")
    any_lab.set(cap=1)
    Participant(any_lab.client(), "me").answer(3)
    any_lab.run("mark-preview", "me", "--yes")
    any_lab.edit('"weak_hint"', '"mild"')
    Participant(any_lab.client(), "a1")
    export = any_lab.export()
    assert (export.column("exclusion"), export.study["conditions"]) == (["incomplete", "preview"], ["mild"])
    assert not any_lab.bonuses()
