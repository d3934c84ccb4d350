"""From the participant's answers to the report, through the exported files."""

import pytest

import analysis
from analysis.deposit.archive import write_deposit
from stimuli.errors import InputError
from stimuli.tables import write_table
from tests.support.participant import Participant
from tests.support.questions import PLANS, ask
from webexp.participation import enrolment


def test_two_designs_odd_texts_and_a_coding_sheet_reach_the_report(lab, tmp_path):
    lab.set(trials=4)
    client = lab.client()
    lab.log_in(client)("/admin/preview", condition="no_hint")
    for number, text in enumerate(["=1+1", "<b>NA</b>", "NA", "🙂 שלום,\n'x'"]):
        Participant(client, f"early{number}").answer(number, right=False).finish(text)
    lab.set(trials=5)
    client = lab.client()
    Participant(client, "late").answer(rt_ms=40_000, right=False).finish()
    Participant(client, "namibian").finish(country="NA")
    Participant(client, "minor").finish(age="15", confirmed_age="15")
    Participant(client, "gone").answer(2).submit("stop", answers="erase")
    Participant(client, "silent").answer(2)
    export = lab.export()

    findings = analysis.analyse(analysis.load(export.folder))
    assert sorted(findings.people["regret"]) == [0, 1, 1, 2, 3]
    assert set(findings.people["rt"]) == {1500.5}
    assert {"=1+1", "<b>NA</b>", "NA"} < set(findings.people["strategy_text"])
    analysis.write_report(findings, tmp_path / "report")
    assert "2 designs" in (tmp_path / "report" / "report.html").read_text("utf-8")

    rows = [(row["participant"], "", "other") for row in export.participants]
    write_table(tmp_path / "sheet.csv", ("participant", "strategy_text", "coder_1"), rows)
    later = analysis.load(export.folder, design=export.study["designs"][1]["id"])
    assert analysis.analyse(later, codes=tmp_path / "sheet.csv").people["strategy"].tolist() == ["other"]


OTHER_TASK = """
[[blocks]]
name = "one"
trials = 2
measure_intent = true

[[blocks]]
name = "two"
trials = 2
deadline = "hard"

[[conditions]]
name = "tried"
"""


def test_previews_of_other_designs_before_and_after_change_no_result(lab, tmp_path):
    def preview(condition):
        client = lab.client()
        token = lab.database().write(enrolment.preview, condition).token
        return Participant(client, None, page=f"/p/{token}")

    def results(*options):
        found = analysis.analyse(analysis.load(lab.export(*options).folder))
        return {key: value for key, value in found.as_json().items() if key not in ("n", "inputs")}

    settings = lab.folder / "study.toml"
    lab.set(trials=3)
    preview("no_hint").answer(2)
    lab.set(trials=4)
    ask(lab, PLANS | {"when": "before"})
    (lab.folder / "plan.toml").write_text('moderators = ["care"]')
    client = lab.client()
    for number in range(24):
        person = Participant(client, f"worker{number}")
        person.submit("questions", plans=str(1 + number % 4))
        person.answer(number % 5, right=False).finish()
    before, real = results(), settings.read_text()
    assert before["tests"]["score_slope:care"]["n"] == 24

    ask(lab, PLANS | {"when": "before", "text": "Other words?"})
    preview("weak_hint")
    settings.write_text(real.partition("\n[[questions]]")[0])
    lab.design(OTHER_TASK)
    ask(lab, PLANS)
    preview("tried")
    assert results() == before and results("--public")["tests"]["regret_by_condition"]["n"] == 24
    deposit = write_deposit(lab.export().folder, tmp_path / "archive")
    analysis.write_report(deposit.findings, tmp_path / "report")
    assert "Other words?" not in (tmp_path / "report" / "report.html").read_text("utf-8")


def test_a_pilot_is_reported_under_its_own_plan_once_the_study_has_moved_on(lab, tmp_path):
    def analysed():
        return analysis.analyse(analysis.load(lab.export().folder))

    lab.set(trials=2)
    client, plan = lab.client(), lab.folder / "plan.toml"
    for number in range(6):
        Participant(client, f"worker{number}").answer(number % 3, right=False).finish()
    pilot = plan.read_text("utf-8")
    lab.edit('name = "H1"', 'name = "Amended"', "plan.toml")
    before = analysed()
    assert "Amended" in before.hypotheses
    plan.write_text(
        '[[hypotheses]]\nname = "Next"\ntest = "chance:tried@two"\ndirection = "either"\nsmallest_d = 0.5'
    )
    with pytest.raises(InputError, match="not a test of this study"):
        analysed()

    ask(lab, PLANS)
    assert analysed().plan.text == before.plan.text
    # Another task has another plan, even if that would fit.
    lab.design(OTHER_TASK)
    plan.write_text("per_group = 9")
    lab.client()
    after = analysed()
    assert after.plan.text == pilot and after.as_json()["tests"] == before.as_json()["tests"]
    analysis.write_report(after, tmp_path / "report")
    assert "latest plan is not used" in (tmp_path / "report" / "report.html").read_text("utf-8")
    write_deposit(lab.export().folder, tmp_path / "archive")
    assert (tmp_path / "archive/data/plan.toml").read_text("utf-8") == pilot
    plan.write_text("exclude = [")
    with pytest.raises(InputError, match="line 1"):
        analysed()


def test_a_study_with_only_previews_of_an_earlier_design_fits_its_plan(lab):
    lab.client()
    lab.database().write(enrolment.preview, "no_hint")
    lab.design(OTHER_TASK)
    lab.edit("regret:no_hint-strong_hint", "chance:tried@two", "plan.toml")
    lab.client()
    assert analysis.analyse(analysis.load(lab.export().folder)).hypotheses["H1"].id == "chance:tried@two"
