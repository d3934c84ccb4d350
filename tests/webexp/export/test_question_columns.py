import json
import re

import pytest

import analysis
from analysis.deposit.archive import write_deposit
from analysis.findings.plan.fit import plan_for
from analysis.strategies.sheet.writer import write_sheet
from stimuli.errors import InputError
from stimuli.tables import read_table
from tests.support.dashboard import logged_in
from tests.support.lab import read_csv
from tests.support.participant import ELIGIBLE, Participant
from tests.support.questions import PEN, PLANS, REMARKS, RUSHES, SEEN, SLEEP, ask
from webexp.server.readiness import review


@pytest.fixture(autouse=True)
def short(lab):
    lab.set(trials=1)


def take(client, name, about=ELIGIBLE, **answers):
    person = Participant(client, name).answer()
    for route, form in (
        ("strategy", {"strategy_text": name[0]}),
        ("questions", answers),
        ("demographics", about),
    ):
        assert person.submit(route, **form).status_code == 303
    return person


def by_person(export, *names):
    return {row["strategy_text"]: [row[name] for name in names] for row in export.participants}


def codebook(export):
    return {row["column"]: row for row in read_csv(export.folder / "codebook.csv")}


def test_scores_add_up_right_answers_and_scale_values(lab):
    ask(
        lab,
        PLANS,
        RUSHES,
        *(one | {"score": "wit"} for one in (PEN, SEEN | {"answer": "no"}, SLEEP | {"answer": 8})),
    )
    client = lab.client()
    take(client, "a", plans="4", rushes="1", pen="$.17", seen="no", sleep="8.0")
    take(client, "b", plans="1", rushes="5", pen="Seventeen!", seen="yes", sleep="9")
    take(client, "c", plans="3")
    Participant(client, "d")
    export = lab.export()
    assert by_person(export, "plans", "rushes", "care", "pen", "pen_correct", "wit") == {
        "a": ["4", "1", "9", "$.17", "1", "3"],
        "b": ["1", "5", "2", "Seventeen!", "1", "1"],
        "c": ["3", "", "", "", "0", "0"],
        "": [""] * 6,
    }
    described = codebook(export)
    assert set(export.participants[0]) < set(described)
    assert described["rushes"]["values"].startswith("1 = Never; 2 = Rarely")
    assert (described["care"]["values"], described["wit"]["values"]) == ("2 to 10", "0 to 3")
    declared = export.study["designs"][0]["questions"]
    assert [one["private"] for one in declared] == [False, False, True, False, False]


def test_a_public_export_holds_nothing_that_comes_from_a_private_question(lab):
    open_text = REMARKS | {"name": "shared", "private": False}
    ask(lab, PLANS, RUSHES | {"private": True}, PEN | {"score": "wit"}, REMARKS, open_text, SLEEP)
    take(lab.client(), "worker77", plans="4", rushes="1", remarks="my secret", shared="=1+1, WORKER77")
    public, private = lab.export("--public"), lab.export()
    dropped = set(private.participants[0]) - set(public.participants[0])
    assert dropped - {"age", "politics", "strategy_text", "started_at"} == {
        *("rushes", "care", "pen", "pen_correct", "wit", "remarks")
    }
    assert dropped == {name for name, row in codebook(private).items() if row["private"] == "1"}
    assert "my secret" not in public.text and "worker77" not in (public.text + private.text).lower()
    assert public.column("shared") == ["'=1+1, [ID]"]
    assert list(read_table(public.folder / "participants.csv", []).columns["shared"]) == ["=1+1, [ID]"]


@pytest.mark.parametrize("private", [True, False])
def test_a_public_export_does_not_describe_those_whom_a_private_answer_may_exclude(lab, private):
    ask(lab, SEEN | {"private": private}, SLEEP)
    (lab.folder / "plan.toml").write_text('[exclude]\nanswers = { seen = "yes" }\n')
    take(lab.client(), "a", seen="yes", sleep="7")
    personal = {"age_band", "gender", "country", "first_language", "sleep"}
    assert personal & set(lab.export("--public").participants[0]) == (set() if private else personal)
    assert "gender" in lab.export().participants[0]


@pytest.mark.parametrize(
    ("question", "rule", "refusal", "agreement"),
    [
        (SEEN, 'answers = { consent_to_use = ["No"] }', "no", "yes"),
        (SEEN | {"answer": "yes"}, 'failed = ["consent_to_use"]', "no", "yes"),
        (PLANS, "answers = { consent_to_use = 1.0 }", "1", "2"),
        (PLANS, "below = { consent_to_use = 3 }", "2", "3"),
    ],
)
def test_a_public_export_holds_no_answer_of_anyone_without_consent(lab, question, rule, refusal, agreement):
    ask(lab, question | {"name": "consent_to_use"})
    (lab.folder / "plan.toml").write_text(f"[exclude]\n{rule}\n")
    for name, answer in (("a1", refusal), ("b2", agreement), ("c3", agreement), ("d4", agreement)):
        take(lab.client(), name, consent_to_use=answer)
    lab.run("exclude", "b2", "--reason", "Asked to be removed")
    lab.run("exclude", "c3", "--reason", "bot")
    public = lab.export("--public")
    answered = {row["participant"] for row in public.trials}
    assert {
        row["exclusion"]: (row["participant"] in answered, row["country"]) for row in public.participants
    } == {
        "no_consent": (False, ""),
        "Asked to be removed": (False, ""),
        "bot": (True, "US"),
        "": (True, "US"),
    }
    assert len(lab.export().trials) == 4


def test_a_refusal_outlasts_a_broken_plan_and_new_words_but_a_wrong_rule_can_be_mended(lab):
    def plan(answer, rest=""):
        (lab.folder / "plan.toml").write_text(f'{rest}[exclude]\nanswers = {{ consent = "{answer}" }}\n')
        return {name: found for name, (found,) in by_person(lab.export(), "exclusion").items()}

    ask(lab, SEEN | {"name": "consent"})
    take(lab.client(), "a", consent="yes")
    take(lab.client(), "b", ELIGIBLE | {"country": "FR"}, consent="no")
    assert plan("yes") == {"a": "no_consent", "b": "country"}
    assert plan("no") == plan("no", "alpha = 0,05\n") == {"a": "", "b": "no_consent"}
    refusal = lab.run("export", "--public", "--out", lab.folder.with_name("public"), fails=True).stderr
    assert "plan.toml cannot be read" in refusal
    ask(lab, SEEN | {"name": "consent", "options": ["Yes", "Never"]})
    assert plan("Never") == {"a": "", "b": "no_consent"}
    for rules, reason in (("", "no_consent"), ("exclude.answers.consent = []", "country")):
        (lab.folder / "plan.toml").write_text(rules)
        assert by_person(lab.export(), "exclusion") == {"a": [""], "b": [reason]}


def test_no_other_decision_uncovers_a_refusal_and_the_commands_tell_of_it(lab):
    ask(lab, SEEN | {"name": "consent"})
    plan = lab.folder / "plan.toml"
    assert "no rule names consent" in lab.run("check").stdout
    plan.write_text('exclude.answers.consent = "no"')
    take(lab.client(), "a", consent="no")
    take(lab.client(), "b", consent="yes")
    Participant(lab.client(), "c").answer().submit("stop", answers="keep")
    said = lab.run("exclude", "a", "--reason", "bot").stdout
    assert "Not analysed: no_consent" in said and "as 'no_consent'" in said
    assert "Their lack of consent stands in place of this reason" in said
    assert "does not keep answers out" in lab.run("exclude", "b", "--reason", "bot").stdout
    assert "a lack of consent" in lab.run("exclude", "c", "--reason", "refused use").stdout
    assert "as 'refused use'" in lab.run("exclude", "c", "--reason", "too fast").stdout
    listed = logged_in(lab, address="/admin/people")
    assert listed.text.count("Refused consent") == 1
    lab.run("mark-preview", "a")
    public = lab.export("--public")
    answered = {row["participant"] for row in public.trials}
    shown = {row["exclusion"]: row["participant"] in answered for row in public.participants}
    assert shown == {"preview": False, "bot": True, "refused use": False}
    plan.write_text("exclude.answers.consent = []")
    assert "this lifts the rule on consent" in lab.run("check").stdout
    plan.write_text('exclude.answers = { consent = "yes", consent_0 = [] }')
    said = lab.run("check").stdout
    assert "this lifts the rule on consent_0" in said and "takes 'yes' for a REFUSAL" in said


@pytest.mark.parametrize(
    ("change", "rule", "mended"),
    [
        ({"answer": "yes"}, 'failed = ["consent"]', 'failed = ["consent"]\nanswers.consent = "no"'),
        ({}, 'answers.consent = "nope"', 'answers.consent = "no"'),
        ({}, 'answers.consent_t = "no"', 'answers.consent = "no"'),
        ({"options": ["yes", "never"]}, 'answers.consent = "never"', 'answers.consent = ["no", "never"]'),
        ({"name": "consent_2"}, 'answers.consent_2 = "no"', 'answers = { consent = "no", consent_2 = "no" }'),
    ],
)
def test_a_rule_on_consent_that_cannot_reach_everyone_stops_sharing_and_analysis(lab, change, rule, mended):
    ask(lab, SEEN | {"name": "consent"})
    take(lab.client(), "a", consent="no")
    ask(lab, now := SEEN | {"name": "consent"} | change)
    take(lab.client(), "b", **{now["name"]: "yes"})
    (lab.folder / "plan.toml").write_text(f"[exclude]\n{rule}")
    refusal = lab.run("export", "--public", "--out", lab.folder.with_name("public"), fails=True).stderr
    assert 'answers = { consent = ["no"] }' in refusal
    with pytest.raises(InputError, match="cannot tell who refused"):
        analysis.analyse(analysis.load(lab.export().folder))
    with pytest.raises(InputError, match="cannot tell who refused"):
        write_sheet(lab.export().folder, lab.folder.with_name("codes.csv"))
    (lab.folder / "plan.toml").write_text(f"[exclude]\n{mended}")
    # The dashboard checks a plan against a rehearsal, which knows only the present question.
    lab.run("rehearse", "--participants", 1, "--out", rehearsal := lab.folder.with_name("rehearsal"))
    assert plan_for(analysis.load(rehearsal))
    assert len(lab.export("--public").trials) == 1
    assert len(analysis.analyse(analysis.load(lab.export().folder)).people) == 1


@pytest.mark.parametrize(
    ("question", "refusal", "plan", "words"),
    [
        (SEEN, "no", "", "which answer to consent refuses"),
        (SEEN, "no", 'exclude.answer.consent = "no"', "cannot be read"),
        (SEEN, "no", '[[hypotheses]]\nanswers.consent = "no"', "cannot be read"),
        (PLANS, "1", 'exclude.answers.consent = "Never"', "cannot tell who refused"),
    ],
)
def test_nothing_is_shared_without_a_rule_on_consent_that_works(
    lab, tmp_path, question, refusal, plan, words
):
    ask(lab, question | {"name": "consent"})
    take(lab.client(), "a", consent=refusal)
    (lab.folder / "plan.toml").write_text(plan)
    assert words in lab.run("export", "--public", "--out", tmp_path / "public", fails=True).stderr
    with pytest.raises(InputError, match=words):
        write_deposit(lab.export().folder, tmp_path / "archive")
    assert [one for one in review(lab.folder).findings if one.file == "plan.toml"]
    (lab.folder / "plan.toml").write_text("exclude.answers.consent = []")
    assert len(lab.export("--public").trials) == 1


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"text": "Shall we discard your data?"}, "Call this one 'consent_2'"),
        ({"name": "data_use", "text": "Have you met this quiz ?"}, "Keep the word consent in its name"),
        ({"kind": "scale"}, "Call this one 'consent_2'"),
        ({"text": "Shall we discard your data?", "name": "consent_2"}, None),
        ({"text": "Shall we discard your data?", "options": ["Discard", "Keep"]}, None),
        ({"text": SEEN["text"].upper()}, None),
    ],
)
def test_a_question_on_consent_keeps_its_meaning_once_it_was_asked(lab, change, words):
    ask(lab, SEEN | {"name": "consent"})
    person = Participant(lab.client(), "a").answer()
    person.submit("strategy")
    assert person.submit("questions").status_code == 400
    ask(lab, SEEN | {"name": "consent"} | change)
    assert (words or "is ready") in " ".join(lab.run("check", fails=bool(words)).output.split())


@pytest.mark.parametrize(("question", "refusal", "other"), [(SEEN, "no", "yes"), (PLANS, 1, 5)])
def test_a_rule_that_people_answered_under_is_replaced_only_once_it_is_lifted(
    lab, tmp_path, question, refusal, other
):
    def shares(*answers, fails=False):
        (lab.folder / "plan.toml").write_text(f"exclude.answers.consent = {json.dumps(answers)}")
        return lab.run("export", "--public", "--out", tmp_path / "public", fails=fails).stderr

    ask(lab, question | {"name": "consent"})
    shares(refusal)
    take(lab.client(), "a", consent=str(refusal))
    assert "could share what they refused" in shares(other, fails=True)
    (lab.folder / "plan.toml").write_text("")
    assert "could share what they refused" in lab.export().study["consent_problem"]
    shares(refusal, other), shares(refusal)
    assert lab.export().column("exclusion") == ["no_consent"]
    shares(other, fails=True)
    take(lab.client(), "b", consent=str(other))
    shares(other, fails=True), shares(refusal, fails=True)
    shares(), shares(other)
    assert by_person(lab.export(), "exclusion") == {"a": [""], "b": ["no_consent"]}


def test_a_rule_on_consent_may_outlast_its_question_but_must_have_had_one(lab, tmp_path):
    ask(lab, SEEN)
    take(lab.client(), "a", seen="no")
    (lab.folder / "plan.toml").write_text('exclude.answers.consent = "no"')
    refusal = lab.run("export", "--public", "--out", tmp_path / "public", fails=True).stderr
    assert "which nobody was asked" in refusal
    lab.run("rehearse", "--participants", 1, "--out", tmp_path / "rehearsal")
    assert plan_for(analysis.load(tmp_path / "rehearsal"))


def test_a_misspelt_private_stops_the_public_export(lab, tmp_path):
    ask(lab, SEEN)
    take(lab.client(), "a", seen="yes")
    ask(lab, SEEN | {"privat": True})
    assert "privat" in lab.run("export", "--public", "--out", tmp_path / "public", fails=True).stderr
    assert lab.export().column("seen") == ["yes"]


def test_a_question_can_be_made_private_after_the_last_answer(lab):
    ask(lab, PLANS, RUSHES)
    take(lab.client(), "a", plans="4", rushes="1")
    (design,) = lab.export().column("design")
    ask(lab, PLANS, RUSHES | {"private": True})
    assert {"plans", "rushes", "care"} & set(lab.export("--public").participants[0]) == {"plans"}
    export = lab.export()
    assert [each["label"] for each in export.study["history"] if each["kind"] == "privacy"] == ["rushes"]
    (described,) = export.study["designs"]
    assert (described["id"], [one["private"] for one in described["questions"]]) == (design, [False, True])
    assert export.column("care") == ["9"] and codebook(export)["care"]["private"] == "1"
    ask(lab, PLANS)
    lab.client()
    assert "rushes" not in lab.export("--public").participants[0]
    lab.run("undo", re.search(r"(\w+) .* made the answers to rushes private", lab.run("history").stdout)[1])
    assert lab.export("--public").column("rushes") == ["1"]


def test_each_person_is_read_by_their_own_design_and_privacy_holds_for_all(lab):
    ask(lab, SEEN | {"answer": "no", "score": "naive", "private": True}, PLANS, SLEEP)
    take(lab.client(), "a", seen="no", plans="2", sleep="6")
    inside = Participant(lab.client(), "b").answer()
    ask(lab, SEEN | {"text": "Is it new?", "answer": "yes", "score": "naive"}, SLEEP | {"name": "care"})
    take(lab.client(), "c", seen="no", care="11", sleep="3")
    inside.submit("strategy", strategy_text="b")
    inside.submit("questions", seen="yes", plans="5")
    export = lab.export()
    assert [count for _, count in export.study["arrivals"]] == [2, 1]
    assert by_person(export, "seen", "naive", "care", "sleep") == {
        "a": ["no", "1", "2", "6"],
        "b": ["yes", "0", "5", ""],
        "c": ["no", "0", "11", ""],
    }
    first, second = (design["id"] for design in export.study["designs"])
    meaning = codebook(export)["seen"]["meaning"]
    assert meaning.index(first) < meaning.index("this task") < meaning.index(second) < meaning.index("it new")
    assert not {"seen", "seen_correct", "naive"} & set(lab.export("--public").participants[0])


def test_answers_go_with_an_erasure_and_no_backup_brings_them_back(any_lab, tmp_path):
    lab = any_lab
    ask(lab, REMARKS, PLANS)
    client = lab.client()
    take(client, "a", remarks="erased-by-request", plans="1")
    take(
        client, "minor", ELIGIBLE | {"age": "15", "confirmed_age": "15"}, remarks="erased-for-age", plans="1"
    )
    take(client, "d", remarks="kept", plans="2")
    lab.run("backup", "--out", tmp_path / "backup.db")
    lab.run("erase", "a")
    lab.run("restore", tmp_path / "backup.db")
    export = lab.export()
    assert [export.column(name)[:2] for name in ("remarks", "plans", "care", "age")] == [["", ""]] * 4
    assert b"kept" in lab.stored_bytes() and b"erased-" not in lab.stored_bytes()


def test_answers_are_in_no_export_while_a_request_for_erasure_waits(lab):
    ask(lab, SEEN | {"when": "before", "answer": "no", "score": "naive"})
    person = Participant(lab.client(), "a1")
    person.submit("questions", seen="no")
    person.client.post(
        person.client.get(person.link).headers["Location"] + "/stop", data={"answers": "erase"}
    )
    assert by_person(lab.export(), "exclusion", "seen", "seen_correct", "naive") == {
        "": ["erased", "", "", ""]
    }


def test_an_id_that_was_typed_goes_with_the_ids(lab):
    lab.set(bonus=0)
    ask(lab, REMARKS, SEEN)
    take(lab.client(), "worker77", remarks="I am worker77", seen="no")
    lab.run("remove-ids")
    assert by_person(lab.export(), "remarks", "seen", "age") == {"w": ["I am [ID]", "no", "34"]}
    assert b"worker77" not in lab.stored_bytes()


def test_a_restore_keeps_answers_that_only_the_backup_has(lab, tmp_path):
    ask(lab, SEEN | {"when": "before"})
    person = Participant(lab.client(), "a1")
    lab.run("backup", "--out", tmp_path / "early.db")
    person.submit("questions", seen="no")
    lab.run("backup", "--out", tmp_path / "late.db")
    lab.lose_database()
    for name in ("early", "late", "early"):
        lab.run("restore", tmp_path / f"{name}.db")
    assert lab.export().column("seen") == ["no"]
