"""Each template, from `init` through a rehearsal to a report."""

import pytest
from click.testing import CliRunner

import analysis
from analysis.report.document import compose
from tests.support.lab import CONTACT
from webexp.commands import main
from webexp.server.readiness import review
from webexp.study import templates


def rehearsed(template, tmp_path):
    study, data = str(tmp_path / "study"), str(tmp_path / "data")
    for words in (
        ["init", study, "--template", template, *CONTACT],
        ["rehearse", study, "--participants", "12", "--out", data],
    ):
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
    return analysis.analyse(analysis.load(data))


@pytest.mark.parametrize("template", templates.NAMES)
def test_a_template_is_consistent_and_its_hypotheses_are_tested(template, tmp_path):
    findings = rehearsed(template, tmp_path)
    remarks = [one for one in review(tmp_path / "study").findings if one.file]
    assert {one.setting[0] for one in remarks} == {"ethics"}, remarks
    hypotheses = findings.as_json()["hypotheses"]
    assert hypotheses and all(0 < one["p"] < 1 for one in hypotheses.values())
    assert compose(findings).paper


@pytest.mark.long
@pytest.mark.parametrize("template", templates.NAMES)
def test_a_templates_report_is_written_with_its_figures(template, tmp_path):
    analysis.write_report(rehearsed(template, tmp_path), tmp_path / "report")
    assert "H1" in (tmp_path / "report" / "report.html").read_text("utf-8")
