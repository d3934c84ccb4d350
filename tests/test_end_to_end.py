"""From the participant's answers to the report, through the exported files."""

import analysis
from stimuli.tables import write_table
from tests.support.participant import Participant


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
