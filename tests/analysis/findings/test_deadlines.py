import pytest

from analysis.findings import deadlines
from analysis.report.wording.caveats import describe
from analysis.stats.result import direction
from tests.analysis.simulated import block, findings_of, simulate_blocks


def hurried(deadline, limit, levels=(1, 1), correct_takes_longer=0):
    """Only the second condition has the limit, which changes nobody's pace."""
    blocks = {"calm": [block("quiz")], "hurried": [block("quiz")]}
    people, trials, study = simulate_blocks(blocks, dict(zip(blocks, zip(levels), strict=True)), n=40)
    study["designs"][0]["conditions"][1]["blocks"] = [block("quiz", deadline=deadline, time_limit_s=limit)]
    rt = trials["rt_ms"] + correct_takes_longer * trials["correct"]
    late = (rt > 1000 * limit) & trials["participant"].isin(people["participant"][40:])
    trials = trials.assign(
        rt_ms=rt, timed_out=late, correct=trials["correct"] * ~(late & (deadline == "hard"))
    )
    return findings_of(people, trials, study=study)


def doubted(findings):
    found = [*deadlines.hard(findings), *deadlines.soft(findings)]
    return {id for caveat in found if caveat.decisive for id in caveat.tests}


@pytest.mark.parametrize(("test", "longer"), [("regret", 0), ("slope", 0), ("accuracy", 2000), ("rt", 0)])
def test_a_difference_that_only_the_deadline_made_is_in_doubt(test, longer):
    findings = hurried("hard", 3.5, correct_takes_longer=longer)
    assert direction(findings.test(test, "calm", "hurried"))
    assert f"{test}:calm-hurried" in findings.undercut


def test_a_difference_that_the_timeouts_cannot_explain_stands():
    findings = hurried("hard", 6, levels=(2, -1))
    assert not findings.trials["answered"].all()
    assert not {"accuracy:calm-hurried", "regret:calm-hurried"} & doubted(findings)


def test_a_short_soft_limit_cuts_off_times_but_not_choices():
    findings = hurried("soft", 3)
    (caveat,) = deadlines.soft(findings)
    assert direction(findings.test("rt", "calm", "hurried")) == 1
    assert "rt:calm-hurried" in caveat.tests and "accuracy:calm-hurried" not in caveat.tests
    said = describe(findings, caveat)
    assert "of the trials of the hurried condition" in said and "The limits differed" in said
    assert not doubted(hurried("soft", 20))


@pytest.mark.parametrize("deadline", ["hard", "soft"])
def test_a_limit_bears_only_on_the_conditions_that_had_it(deadline):
    calm, cut = [block("quiz")], [block("quiz", deadline=deadline, time_limit_s=3)]
    people, trials, study = simulate_blocks({"a": calm, "b": calm, "c": cut, "d": cut}, n=8)
    findings = findings_of(people, trials, study=study)
    caveats = [each for each in findings.caveats if each.kind in ("censored", "late")]
    decisive = {id: each.decisive for each in caveats for id in each.tests}
    assert [decisive.get(f"rt:{pair}") for pair in ("a-b", "c-d", "b-c")] == [None, False, True]
    assert decisive["rt_by_condition"]
    if deadline == "hard":
        assert "trials in the c and d conditions before a choice" in describe(findings, caveats[0])
