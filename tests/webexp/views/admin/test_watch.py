from sqlalchemy import update

from tests.support.dashboard import logged_in
from tests.support.participant import Participant
from webexp.storage.schema import participants

NOON = 1_767_268_800  # 1 January 2026


def took(lab, client, **seconds):
    for name, duration in seconds.items():
        Participant(client, name, "PROLIFIC_PID").finish()
        with lab.database().transaction() as connection:
            times = {"started_at": NOON + 3600 - duration, "ended_at": NOON + 3600}
            connection.execute(update(participants).filter_by(recruiter_id=name).values(times))


def test_watch_counts_people_time_and_money(any_lab):
    any_lab.set(trials=10, recruiter="prolific", completion_code="C0DE")
    client = any_lab.client()
    took(any_lab, client, a1=300, b2=540, c3=590, d4=3000)
    bars = logged_in(any_lab, client).tree.xpath("//svg//title/text()")
    assert bars == [
        f"1 Jan 2026, {time} UTC: 1 consented, 1 finished" for time in ("12:10", "12:50", "12:51", "12:55")
    ]
    Participant(client, "e5", "PROLIFIC_PID").answer(3)
    page = logged_in(any_lab)
    # 1.20 and 1.30 in the median 565 s.
    for fact in (
        "4 of 165",
        "9.4 min",
        "$7.65 an hour, or $8.28",
        "Below Prolific",
        "Active now: 1",
        "trial 4",
    ):
        assert fact in page


def test_the_hourly_pay_is_what_each_person_was_promised(lab):
    lab.set(trials=1, recruiter="prolific", completion_code="C0DE")
    took(lab, lab.client(), a1=600)
    lab.set(base=3)
    client = lab.client()
    lab.log_in(client)
    text = client.get("/admin").text
    assert "$7.20" in text and "Below Prolific" in text and "$18.00" not in text
    took(lab, client, b2=900)
    page = logged_in(lab)
    assert "$7.20 an hour, or $7.26 with the mean bonus, for the 1 person promised $1.20 Below" in page
    assert "$12.00 an hour, or $12.04 with the mean bonus, for the 1 person promised $3.00" in page


def test_the_next_step_follows_the_study(lab):
    lab.set(trials=1, target=2)
    client = lab.client()
    page = logged_in(lab, client)
    assert "Next: Edit the study" in page
    Participant(client, "a1").finish()
    assert "Next: Nothing" in page.open("/admin")
    Participant(client, "b2").finish()
    assert "but the analysis plan asks for 165 people" in page.open("/admin")
    assert "The analysis plan asks for 165 people" in page.open("/admin/setup/publish")
    pay = page.press("Close the study").follow("Go to Pay")
    pay.press("Open a batch").press("Mark as paid")
    assert "Next: Get the report" in page.open("/admin")


def test_closing_is_advised_at_the_plans_sample_and_a_full_study_is_not_called_complete(lab):
    lab.edit("per_group = 55", "per_group = 1", "plan.toml")
    lab.set(trials=1, target=2, cap=2)
    client = lab.client()
    Participant(client, "a1").finish()
    Participant(client, "b2").finish(country="GB")
    page = logged_in(lab, client)
    assert "Next: Every slot is taken" in page and "1 of 2 finished" in page
    lab.set(cap=4)
    client = lab.client()
    Participant(client, "c3").finish()
    Participant(client, "d4").finish()
    page = logged_in(lab, client)
    assert (
        "reached your target. Close the study" in page and "3 finished and usable; the target was 2" in page
    )


def test_a_dropouts_place_names_only_questions_that_their_quiz_had(lab):
    lab.set(trials=14)
    client = lab.client()
    for name, answers in {"a1": 2, "b2": 11}.items():
        client.post(f"{Participant(client, name).answer(answers).page}/stop", data={"answers": "keep"})
    page = logged_in(lab, client)
    assert "Trials 1–10 1 in" in page and "Trials 11–14 1 in" in page


def test_places_follow_the_blocks_and_a_persons_page_tells_rewards_from_better_choices(any_lab):
    any_lab.design("""
        [[blocks]]
        name = "learn"
        trials = 3
        [[blocks]]
        name = "haste"
        trials = 12
        deadline = "hard"
        time_limit_s = 2
        reward = { strong = 0, weak = 0.000001 }
        [[conditions]]
        name = "all"
        [[questions]]
        name = "secret"
        kind = "text"
        text = "A secret?"
    """)
    client = any_lab.client()
    for name, answers in {"a1": 2, "b2": 3, "c3": 13}.items():
        Participant(client, name).answer(answers).submit("stop", answers="keep")
    last = (
        Participant(client, "d4")
        .answer(2)
        .answer(right=False)
        .answer(2, choice=None, rt_ms=2000)
        .answer_all()
    )
    last.submit("strategy", strategy_text="None"), last.submit("questions", secret="My own words")
    page = logged_in(any_lab, client)
    assert "Trials 1–3, in learn 1 in all 1 Trials 4–13, in haste 1 in all 1 Trials 14–15, in haste" in page
    person = page.open("/admin/people").follow("d4")
    assert "Reached demographics" in person and "learn 3 2 2 0 haste 12 10 0 2" in person
    assert "Bonus earned $0.02" in person and "My own words" not in person.response.text


def test_nobody_is_called_analysed_whom_the_plan_or_another_task_may_leave_out(lab):
    def pages():
        page = logged_in(lab)
        return page, page.open(f"/admin/people/{pseudonym}")

    lab.design('[[conditions]]\nname = "all"\nfeedback = true')
    lab.set(trials=1, target=2)
    Participant(lab.client(), "a1").finish()
    (pseudonym,) = lab.export().column("participant")
    watch, person = pages()
    assert "1 of 2 finished" in watch and "may exclude" not in watch and "Analysed yes" in person
    lab.edit("flags = []", 'flags = ["flag_fast"]', "plan.toml")
    watch, person = pages()
    assert "plan may exclude some" in watch and "Analysed unless a rule" in person
    lab.edit('"all"\nfeedback = true', '"all"\nfeedback = false')
    assert "1 person took another task" in watch.open("/admin/setup/publish")
    watch, person = pages()
    assert "0 of 2 finished" in watch and "Not counted: 1 who" in watch and "an earlier one" in person
