import pandas as pd
from click.testing import CliRunner

from analysis.commands import main
from analysis.strategies.coding import code_strategies
from tests.analysis.report.reading import read
from tests.analysis.simulated import block, design, simulate, study, write

SURE = "I always picked the opposite of my gut feeling."


def test_another_language_gets_no_suggestion_and_another_rule_a_doubtful_one():
    reversal = [{"name": "a", "blocks": [block("quiz", reward={"strong": 1, "weak": 0})]}]
    designs = [
        design("en", language="en-GB"),
        design("de", language="de"),
        design("turned") | {"conditions": reversal},
    ]
    people = pd.DataFrame(
        {"participant": list("123"), "design": ["en", "de", "turned"], "strategy_text": SURE}
    )
    table = code_strategies(people, study=study(*designs)).table
    assert table["suggested"].fillna("").tolist() == ["counter_intent", "", "counter_intent"]
    assert table["source"].tolist() == ["program", "uncoded", "program"]
    assert table["review"].tolist() == [False, True, True]


def test_the_sheet_and_the_report_say_that_nothing_was_suggested(tmp_path):
    people, trials = simulate(n=2, trials=5)
    people = people.drop(columns="strategy").assign(strategy_text="Immer gegen das Bauchgefühl.")
    german, sheet = study(design(trials=5, language="de")), tmp_path / "codes.csv"
    data = write(tmp_path / "data", people, trials, german)
    result = CliRunner().invoke(main, ["code", str(data / "participants.csv"), "--out", str(sheet)])
    assert "suggests nothing for 6 texts" in result.output
    codes = pd.read_csv(sheet)
    assert codes["suggested"].isna().all()
    assert "nobody has coded the participants’ accounts" in read(data, people, trials, german)

    codes.assign(coder_1=["intent", "other", *[""] * 4]).to_csv(sheet, index=False)
    text = read(data, people, trials, german, sheet)
    assert "Human coders assigned 2 codes. Left uncoded" in text
    assert "4 texts in a language that the program does not read" in text
