"""The words for a replication, a plan and the mixed model. Their numbers are tested with the findings."""

import hashlib
import json
import os
import re

import docx
import pytest
from click.testing import CliRunner

from analysis.commands import main
from tests.analysis.findings.plan.plans import plan_text
from tests.analysis.findings.scored import scoring, with_regrets
from tests.analysis.report.reading import cautions, read, text_of, under
from tests.analysis.simulated import (
    TRIPLETS,
    block,
    design,
    findings_of,
    simulate,
    simulate_blocks,
    study,
    write,
)

HELPED = {"no_hint": 0, "weak_hint": 0.25, "strong_hint": 0.7}
PLAN = """
per_group = 40
[[hypotheses]]
name = "H1"
claim = "A strong hint lowers regret."
test = "regret:no_hint-strong_hint"
direction = "positive"
smallest_d = 0.5
"""


def planned(folder, plan, *data):
    (folder / "plan.toml").write_text(plan)
    return read(folder, *data)


@pytest.mark.parametrize(
    ("effect", "n", "hypothesis", "published"),
    [
        (1, 40, "was supported.", "replicated."),
        (-1, 40, "was contradicted", "did not replicate: it was reversed."),
        (0, 300, "was not supported", "did not replicate: any benefit is too small"),
        (0, 4, "remains undecided", "remains undecided"),
    ],
)
def test_the_verdicts_stand_at_the_top(tmp_path, effect, n, hypothesis, published):
    data = simulate({"no_hint": 0, "strong_hint": effect}, n, trials=10, seed=1)
    top = planned(tmp_path, PLAN, *data).split("\nPaper\n")[0]
    assert under(top, "Planned hypotheses").startswith(f"H1 (“A strong hint lowers regret”) {hypothesis}")
    assert under(top, "Replication").startswith(f"The benefit of the strong hint over no hint {published}")
    assert ("The hints did not bring the published benefit." in top) == (n == 300)


def test_only_a_published_effect_can_replicate(tmp_path):
    said = under(read(tmp_path, *simulate({"no_hint": 0, "weak_hint": 1})), "Replication")
    assert "was not significant in the original, was found here." in said


def test_a_verdict_on_flagged_people_is_in_doubt(tmp_path):
    people, trials = simulate(HELPED)
    text = planned(tmp_path, PLAN, people.assign(flag_automated=1), trials)
    said = under(text, "Planned hypotheses")
    assert "but this verdict is in doubt" in said and "(automated browser)" in said
    assert "| Found\n(in doubt)" in text


def test_the_table_without_exclusions_doubts_each_verdict_on_its_own_people(tmp_path):
    # Welch's test fails with 3 in the second group (p = 0.28), and holds with 23.
    people, trials = scoring([23, 24, 25, 26, 27] * 4 + [20, 28, 38] + [28, 29, 30, 31] * 5, [20, 23])
    people["exclusion"] = [""] * 23 + ["bot"] * 20
    text = planned(tmp_path, plan_text(("regret:no_hint-weak_hint", "positive", 0.3)), people, trials)
    row = text.partition("Verdicts With and Without the Exclusions")[2].partition("H1")[2]
    assert [cell.strip() for cell in row.split("|")][2] == "Found\n(in doubt)"
    assert row.split("|")[4].split("\n")[0].strip() == "Found" and "doubt" not in row.split("|")[4]


@pytest.mark.parametrize(
    ("scores", "sizes", "doubted"),
    [
        # One-sided in R: Student's p = 0.035 and Welch's = 0.28.
        ([23, 24, 25, 26, 27] * 4 + [20, 28, 38], [20, 3], True),
        # Both are significant one-sided (0.045 and 0.0007), though only Welch's is two-sided.
        ([17, 21, 25, 29, 33] * 4 + [29, 30, 32, 30], [20, 4], False),
    ],
)
def test_a_verdict_is_in_doubt_if_welchs_test_of_it_fails(tmp_path, scores, sizes, doubted):
    plan = plan_text(("regret:no_hint-weak_hint", "positive", 0.3))
    said = under(planned(tmp_path, plan, *scoring(scores, sizes)), "Planned results")
    assert said.startswith(
        "H1 was supported, but this verdict is in doubt: Welch’s" if doubted else "H1 was supported."
    )
    assert ("Welch" in said) == doubted


def test_an_effect_that_is_clearer_within_designs_is_not_in_doubt(tmp_path):
    # Pooled, R gives t(22) = 1.85: significant one-sided only. Within designs the groups do not overlap.
    scores = [19, 20, 21] * 2 + [29, 30, 31] * 2
    people, trials = scoring([*scores, *(score + 4 for score in scores)], [12, 12])
    people["design"] = (["d1"] * 6 + ["d2"] * 6) * 2
    plan = plan_text(("regret:no_hint-weak_hint", "positive", 0.3))
    text = planned(tmp_path, plan, people, trials, study(design(), design("d2", time_limit_s=60)))
    assert "becomes significant" in cautions(text)
    assert under(text, "Planned results").startswith("H1 was supported. ")


@pytest.mark.parametrize("registration", ["", "https://osf.io/abcde"])
def test_a_plan_is_called_what_the_record_shows(tmp_path, registration):
    plan = f'registration = "{registration}"{PLAN}'
    described = study(history=[{"kind": "plan", "consented": 0, "text": plan}] * bool(registration))
    text = planned(tmp_path, plan, *simulate(HELPED, n=10), described)
    assert (
        ("preregistered" in text.lower())
        == ("stored before the first participant" in text)
        == bool(registration)
    )
    assert ("no dated copy of the plan" in text) != bool(registration)
    assert re.search(r"\n(Planned|Preregistered) results\nH1.*\nExploratory results\n", text)
    assert "called for 40 participants in each condition" in under(text, "Deviations from the plan")


def test_a_verdict_that_rests_on_the_exclusions_says_so(tmp_path):
    people, trials = simulate({"no_hint": 0, "strong_hint": 0}, n=40, seed=1)
    score = people["participant"].map(trials.groupby("participant")["correct"].sum())
    people["flag_fast"] = ((people["condition"] == "no_hint") & (score > 25)).astype(int)
    text = planned(tmp_path, f'{PLAN}[exclude]\nflags = ["flag_fast"]', people, trials)
    assert f"Excluded by the plan: implausibly fast answers | {people['flag_fast'].sum()} | 0" in text
    changed = "changed the verdict on H1 from found to"
    assert changed in cautions(text) and changed in under(text, "Planned results")


def test_a_changed_verdict_is_not_blamed_on_another_with_the_same_test(tmp_path):
    # R's t.test gives a two-sided p of 0.00011 on the twelve, and 0.0031 with the thirteenth.
    people, trials = scoring([20, 22, 24, 20, 22, 24, 29, 27, 29, 31, 26, 28, 30], [7, 6])
    people.loc[6, "exclusion"] = "country"
    plan = plan_text(("regret:no_hint-weak_hint", "positive", 0.3), top="alpha = 0.0005")
    paper = planned(tmp_path, plan, people, trials).split("\nPaper\n")[1]
    assert "changed the verdict on H1 from found to undecided" in under(paper, "Planned results")
    assert "changed no verdict" in under(paper, "Replication")
    assert "changed the verdict" not in under(paper, "Replication") + under(paper, "Regret")


@pytest.mark.parametrize("looked", [False, True])
def test_a_plan_that_followed_a_look_says_so_beside_its_verdicts(tmp_path, looked):
    history = [
        {"kind": "plan", "consented": 0, "text": PLAN.replace("positive", "negative")},
        *[{"kind": "export", "consented": 9}] * looked,
        {"kind": "plan", "consented": 9, "text": PLAN},
    ]
    text = planned(tmp_path, PLAN, *simulate(HELPED, n=3), study(history=history))
    summary = text.split("\nSummary\n")[1].split("\nMethod\n")[0]
    for place in (cautions(text), summary, under(text, "Planned results")):
        assert ("cannot be shown to be confirmatory" in place) == looked
    assert "The plan’s hypotheses changed, when 9 participants had already consented" in text


def test_adding_the_registration_later_casts_no_doubt_on_the_tests(tmp_path):
    described = study(history=[{"kind": "plan", "consented": 0, "text": PLAN}])
    text = planned(tmp_path, f'registration = "https://osf.io/abcde"{PLAN}', *simulate(n=2), described)
    assert "it differs in its registration" in text and "confirmatory" not in text


def test_the_paper_says_that_its_hints_are_not_the_originals(tmp_path):
    paper = read(tmp_path, *simulate(n=2), study()).split("\nPaper\n")[1]
    assert "worded for this study" in under(paper, "Replication")


def test_the_paper_gives_grounds_but_no_typed_reason(tmp_path):
    people, trials = with_regrets([28, 22], [10, 14])
    people.loc[20:, "exclusion"] = ["country", "incomplete", "mail from jo@example.org", ""]
    text = planned(
        tmp_path, '[exclude]\nflags = ["flag_fast"]', people.assign(flag_fast=people.index == 23), trials
    )
    paper = text.split("\nPaper\n")[1].split("\nSupplement\n")[0]
    assert (
        "1 dropped out and 3 were excluded (1 as not eligible, 1 by the plan’s rules, and 1 by hand)" in paper
    )
    assert "example.org" not in paper
    assert paper.count("tests on so few") == 2  # in the Summary, and beside the first test


def test_the_summary_gives_the_size_of_each_effect(tmp_path):
    # Both groups have a variance of 20, so d is 6 / sqrt(20).
    said = under(planned(tmp_path, PLAN, *with_regrets([28, 25, 22], 10)), "Summary")
    assert "was supported (observed d = 1.34, 95% CI" in said and said.count("1.34") == 1
    assert "], no hint minus strong hint)" in said
    assert "neither found nor ruled out (observed d = 0.67, 95% CI" in said
    said = under(planned(tmp_path, PLAN, *with_regrets([24, 25, 25], 100)), "Summary")
    assert re.search(r"is below d = 0.50 \(observed d = −0.23, [^)]*, in the other direction\)", said)
    # By R's noncentral t, the two-sided interval reaches past 0.5, and the one-sided limit does not.
    said = under(planned(tmp_path, PLAN, *with_regrets([25, 25, 24], 100)), "Summary")
    assert "smaller than d = 0.50 by a one-sided test (observed d = 0.23, 95% CI [−0.04, 0.51]" in said


def test_a_test_in_two_families_says_why_its_p_differs(tmp_path):
    text = read(tmp_path, *simulate(HELPED | {"new": 0}, n=3, trials=5))
    assert "The 3 published effects were tested two-sided, and adjusted for one another" in text
    assert "adjusted over all 6 pairs" in under(text, "Regret")


def test_the_mixed_model_tells_of_a_singular_fit_and_of_a_failure():
    people, trials = simulate(HELPED, n=6, trials=10, skill_sd=0)
    said = under(text_of(findings_of(people, trials, mixed=True)), "Generalisation over items")
    assert "The fit was singular" in said
    said = under(
        text_of(findings_of(people, trials.assign(cue=None), mixed=True)), "Generalisation over items"
    )
    assert "could not be fitted, because the data do not give the cue" in said


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planned")
    write(folder / "data", *simulate(HELPED, n=20, trials=12, lost=0.1), study(design(trials=12)))
    (folder / "mine.toml").write_text(PLAN)
    return folder


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.long
def test_the_paper_is_of_a_size_to_submit(folder):
    outcome = run("report", folder / "data", "--plan", folder / "mine.toml", "--out", folder / "out")
    assert outcome.stderr.splitlines()[0] == "Reading the data..."
    paper = docx.Document(folder / "out/report.docx")
    text = "\n".join(paragraph.text for paragraph in paper.paragraphs)
    assert 1200 < len(text.split()) < 1700
    assert len(paper.tables) <= 4 and len(paper.inline_shapes) == 3
    assert not re.search(r"--\w|\.json|\.csv|Compare Figure|Read with care|this report", text)

    results = json.loads((folder / "out/results.json").read_text())
    two_sided = results["tests"]["regret:no_hint-strong_hint"]["p"]
    assert results["hypotheses"]["H1"]["p"] == pytest.approx(two_sided / 2)
    assert results["tests"]["mixed:no_hint-strong_hint"]["statistic"] < 0
    assert len(results["replication"]) == 3 and "mine.toml" in results["inputs"]


def test_stage_1_tells_what_will_be_done(folder):
    assert (
        run("preregister", folder / "mine.toml", "--study", folder / "data", "--out", folder).exit_code == 0
    )
    word = docx.Document(folder / "stage1.docx")
    text = "\n".join(paragraph.text for paragraph in word.paragraphs)
    assert "40 participants can be analysed in each condition, 120 in all" in text
    assert "They will answer 12 trials" in text
    assert not re.search(r"\b(was|answered|showed|received)\b", text.split("Exclusions")[0])
    question, hypothesis, power, test, outcomes = (cell.text for cell in word.tables[-1].rows[1].cells)
    assert question == "Does regret differ between the no hint and strong hint conditions?"
    assert hypothesis.startswith("H1. A strong hint lowers regret.")
    # power.t.test(40, 0.5, alternative = "one.sided")$power is 0.716
    # pt(qt(.05, 78, ncp = .5 * sqrt(20)), 78) is 0.722
    assert "at least 71% power to find d\xa0=\xa00.50, and at least 72% power to rule it out" in power
    assert test == "One-sided Student’s t test, α\xa0=\xa0.05."
    assert re.findall(r"(?m)^\w+(?=:)", outcomes) == ["Found", "Reversed", "Absent", "Undecided"]
    assert question in (folder / "stage1.html").read_text("utf-8")


@pytest.mark.parametrize("seconds", [-60, 60])
def test_stage_1_warns_of_settings_that_are_newer_than_the_rehearsal(folder, tmp_path, seconds):
    (tmp_path / "plan.toml").write_bytes((folder / "mine.toml").read_bytes())
    (tmp_path / "study.toml").touch()
    os.utime(tmp_path / "study.toml", ((folder / "data/study.json").stat().st_mtime + seconds,) * 2)
    outcome = run(
        "preregister", tmp_path / "plan.toml", "--study", folder / "data", "--out", tmp_path / "out"
    )
    assert ("run `webexp rehearse` again" in outcome.output) == (seconds > 0)


def test_the_report_does_not_vouch_for_a_table_that_changed_after_the_export(tmp_path):
    people, trials = simulate(n=2)
    exported = hashlib.sha256((write(tmp_path, people, trials) / "trials.csv").read_bytes()).hexdigest()
    text = read(tmp_path, people, trials, study(digests={"participants.csv": "0", "trials.csv": exported}))
    assert "Since the export, participants.csv has been saved again or edited" in text


def test_each_word_list_is_credited_for_itself(tmp_path):
    described = study()
    described["designs"][0]["triplets"].append({"cue": "qa", "strong": "qb", "weak": "qc"})
    described["designs"][0]["word_lists"] = {"usual.csv": list(range(50)), "own.csv": [50]}
    text = read(tmp_path, *simulate(n=2), described)
    assert "The words in usual.csv are those that Forney" in text and "The words in own.csv" not in text


def test_stage_1_says_how_to_get_data_from_a_study(folder, tmp_path):
    (tmp_path / "study.toml").touch()
    outcome = run("preregister", folder / "mine.toml", "--study", tmp_path, "--out", tmp_path / "out")
    assert outcome.exit_code == 1 and "webexp rehearse" in outcome.output


@pytest.mark.parametrize(
    ("plan", "said"),
    [
        (PLAN.replace("per_group = 40", ""), "needs per_group"),
        (PLAN.replace("no_hint", "none"), "choose from"),
    ],
)
def test_stage_1_refuses_a_plan_that_it_cannot_describe(folder, tmp_path, plan, said):
    (tmp_path / "plan.toml").write_text(plan)
    outcome = run(
        "preregister", tmp_path / "plan.toml", "--study", folder / "data", "--out", tmp_path / "out"
    )
    assert outcome.exit_code == 1 and said in outcome.output
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("hurried", "said"),
    [
        # Of ten trials: the correct ones and the timeouts. The calm have 6 or 8 correct, and no timeout.
        # Counted as correct, the hurried have 6.55 on average. R's p is .031 one-sided, and .062 two-sided.
        ([(3, 2), (4, 2), (5, 2), (6, 2)] * 9 + [(4, 2), (5, 2), (5, 2), (6, 2)], "H1 was supported."),
        # Then they have 6 or 8 as well, so d = 0, and 80 people rule out d = 0.5 (p = .013).
        (
            [(4, 2), (6, 2)] * 20,
            "H1 was supported, but this verdict is in doubt: it would be absent with all timeouts counted "
            "as correct.",
        ),
    ],
)
def test_a_verdict_is_in_doubt_if_it_changes_with_the_timeouts_recounted(tmp_path, hurried, said):
    quiz = [block("quiz", 10, deadline="hard", time_limit_s=30)]
    people, trials, described = simulate_blocks({"calm": quiz, "hurried": quiz}, n=40)
    scores = dict(zip(people["participant"], [(6, 0), (8, 0)] * 20 + hurried, strict=True))
    right, missed = (trials["participant"].map(lambda one, i=i: scores[one][i]) for i in (0, 1))
    correct, late = trials["trial"] <= right, trials["trial"] > 10 - missed
    strong, weak = (trials["cue"].map({each.words[0]: each.words[i] for each in TRIPLETS}) for i in (1, 2))
    trials = trials.drop(columns=["chose_weak", "rewarded", "regret"]).assign(
        choice=weak.where(correct, strong).mask(late),
        correct=correct.astype(int),
        timed_out=late.astype(int),
        rt_ms=900 + right,
        reveal_ms=400,
    )
    plan = plan_text(("regret:calm-hurried", "negative", 0.5))
    assert under(planned(tmp_path, plan, people, trials, described), "Planned results").startswith(said)


@pytest.mark.parametrize(
    ("test", "said"),
    [
        ("regret:same-flipped@second", 'compare them on accuracy, with "accuracy:same-flipped@second"'),
        ("slope:same-flipped", "the conditions’ rewards differ"),
        ("timeouts:same-flipped@first", "neither condition has a hard deadline"),
        ("regret:same-flipped@first", ""),
        ("timeouts:same-flipped", ""),
    ],
)
def test_a_hypothesis_that_no_data_could_test_gets_no_power_and_no_stage_1(tmp_path, test, said):
    first, second = block("first", 2), block("second", 2)
    flipped = second | {"reward": {"strong": 1, "weak": 0}, "deadline": "hard", "measure_intent": True}
    write(tmp_path, *simulate_blocks({"same": [first, second], "flipped": [first, flipped]}, n=2))
    plan, out = tmp_path / "mine.toml", tmp_path / "out"
    plan.write_text(plan_text((test, "either", 0.5), top="per_group = 40"))
    for command in (("power", "--plan", plan), ("preregister", plan, "--out", out)):
        outcome = run(*command, "--study", tmp_path)
        assert outcome.exit_code == bool(said) and said in outcome.output
    if not said:
        assert "asking is confounded with condition" in (out / "stage1.html").read_text()
