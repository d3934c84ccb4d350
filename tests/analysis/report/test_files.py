import json
import subprocess
import sys

import docx
import pytest
from click.testing import CliRunner
from lxml import html

import analysis
from analysis.commands import main
from analysis.report import apa
from analysis.report.word import runs
from tests.analysis.report.reading import text_of
from tests.analysis.simulated import design, simulate, study, write

ODD = "<b>$1 & *x_y$ שלום"
FIGURES = {
    "regret",
    "accuracy",
    "reaction_time",
    "strategy_regret",
    "strategy_regret_by_condition",
    "strategy_reaction_time",
}


def report(data, out, *options):
    return CliRunner().invoke(
        main, ["report", str(data), "--out", str(out), *options], catch_exceptions=False
    )


def results(out):
    return json.loads((out / "results.json").read_text(), parse_constant=pytest.fail)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """A public export of a rehearsal, with five unequal conditions."""
    effects = {"control": 0, ODD: 0.5, "c": 0, "d": 0, "e": 1}
    people, trials = simulate(effects, n=[9, 14, 6, 11, 20], trials=20, lost=0.1)
    described = study(design(conditions=effects, trials=20), title=f"{ODD}\x07", simulated=True, public=True)
    people = people.assign(age_band="25-34", gender="<script>alert(1)</script>")
    return write(tmp_path_factory.mktemp("data"), people, trials, described)


@pytest.fixture(scope="module")
def out(data, tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    assert "simulated participants" in report(data, out).output
    return out


def test_every_file_is_written(out):
    assert {file.name for file in out.glob("figures/*")} == {
        f"{name}.{kind}" for name in FIGURES for kind in ("png", "pdf")
    }
    tests = results(out)["tests"]
    assert sum(id.startswith("regret:") for id in tests) == 10 + 1
    for test in tests.values():
        assert (
            "effect" not in test or test["effect"]["low"] <= test["effect"]["value"] <= test["effect"]["high"]
        )


def paragraphs(file):
    found = docx.Document(file).element.body.xpath(".//w:p")
    return {"".join("".join(each.xpath(".//w:t/text()")).split()) for each in found} - {""}


def test_the_page_holds_the_paper_and_the_supplement(out):
    page = html.parse(out / "report.html").find(".//main")
    on_page = "".join(page.text_content().split())
    words = [paragraphs(out / name) for name in ("report.docx", "supplement.docx")]
    assert [text for text in set.union(*words) if text not in on_page and "(supplement)" not in text] == []
    in_word = "".join(sorted(set.union(*words)))
    for element in page.xpath(".//p[not(@class='note')] | .//li | .//td"):
        assert "".join(element.text_content().split()) in in_word
    pictures = [len(docx.Document(out / name).inline_shapes) for name in ("report.docx", "supplement.docx")]
    assert sum(pictures) == len(page.findall(".//img")) == len(FIGURES)


@pytest.mark.parametrize("name", ["report.docx", "supplement.docx"])
def test_word_numbers_the_captions_and_follows_them(out, name):
    word = docx.Document(out / name)
    fields = [code.split() for code in word.element.body.xpath(".//w:instrText/text()")]
    assert fields.count(["SEQ", "Table", "\\*", "ARABIC"]) == len(word.tables)
    assert fields.count(["SEQ", "Figure", "\\*", "ARABIC"]) == len(word.inline_shapes)
    assert {shape._inline.get("distL") for shape in word.inline_shapes} == {"0"}
    targets = {field[1] for field in fields if field[0] == "REF"}
    assert targets and targets <= set(word.element.body.xpath(".//w:bookmarkStart/@w:name"))


def test_no_line_breaks_within_a_statistic_in_word():
    paragraph = docx.Document().add_paragraph()
    runs.write(
        paragraph, f"Of 9, 10 left, F(1, 58) = 2.10, {apa.P} < .001, 95% CI [−0.20, −0.10], as before."
    )
    whole = ["F(1, 58) = 2.10,", "p < .001,", "95% CI [−0.20, −0.10],"]
    pieces = [each.replace("\xa0", " ") for each in paragraph.text.split(" ")]
    assert pieces == ["Of", "9,", "10", "left,", *whole, "as", "before."]


def test_the_page_stands_alone_and_typed_text_stays_text(out):
    page = html.parse(out / "report.html").getroot()
    assert all(source.startswith("data:") for source in page.xpath("//@src"))
    within = {link[1:] for link in page.xpath("//@href") if not link.startswith("https://doi.org/")}
    assert {"table_1", "figure_s1", "forney_2018"} <= within <= set(page.xpath("//@id"))
    assert page.find(".//script") is None
    assert page.find(".//h1").text == f"{ODD} : simulated results"


def test_figures_of_simulated_data_say_so(data):
    figures = analysis.draw_figures(analysis.analyse(analysis.load(data)))
    assert {figure.get_suptitle() for figure in figures.values()} == {"SIMULATED DATA"}
    assert [text.get_text() for text in figures["regret"].legends[0].texts][-2:] == ["RDT agent", "CDT agent"]


def test_the_same_input_gives_the_same_results(data, out):
    assert (
        json.loads(json.dumps(analysis.analyse(analysis.load(data)).as_json()))["tests"]
        == results(out)["tests"]
    )


def test_a_pilot_with_the_required_columns_replaces_an_earlier_report(tmp_path):
    people, trials = simulate(n=1)
    write(
        tmp_path, people[["participant", "condition"]], trials[["participant", "trial", "correct", "rt_ms"]]
    )
    (tmp_path / "figures").mkdir()
    (tmp_path / "results.json").write_text('{"figures": ["strategy_regret"]}')
    for name in ("strategy_regret.png", "mine.png"):
        (tmp_path / "figures" / name).touch()

    assert report(tmp_path, tmp_path).exit_code == 0
    assert results(tmp_path)["n"] == {"analysed": 3, "excluded": 0}
    assert all(test["not_computable"] for test in results(tmp_path)["tests"].values())
    assert "Fewer than two groups" in (tmp_path / "report.html").read_text("utf-8")
    assert {file.stem for file in tmp_path.glob("figures/*.png")} == {
        "regret",
        "accuracy",
        "reaction_time",
        "mine",
    }


THIN = {
    "no rows": (lambda people, trials: (people[:0], trials[:0]), "Nobody can be analysed."),
    "all excluded": (
        lambda people, trials: (people.assign(exclusion="age"), trials),
        "Nobody can be analysed.",
    ),
    "one condition": (lambda people, trials: (people.assign(condition="all"), trials), "a single condition"),
    "one trial": (lambda people, trials: (people, trials[trials["trial"] == 1]), "were not computable"),
    "all correct": (lambda people, trials: (people, trials.assign(correct=1)), "The values do not vary"),
    "no times": (lambda people, trials: (people, trials.assign(interrupted=1)), "Every trial was late"),
    "no strategies": (lambda people, trials: (people.assign(strategy=""), trials), "no strategy texts"),
    "an empty group": (
        lambda people, trials: (people.assign(exclusion=["age"] * 5 + [""] * 10), trials),
        "Nobody in the no hint condition could be analysed",
    ),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("thin", "said"), THIN.values(), ids=THIN)
def test_thin_data_still_gives_a_report(tmp_path, thin, said):
    findings = analysis.analyse(analysis.load(write(tmp_path, *thin(*simulate(n=5, trials=10)))))
    assert said in text_of(findings)
    assert json.dumps(findings.as_json(), allow_nan=False)


def test_bad_data_leaves_a_message_and_no_output(tmp_path):
    people, trials = simulate(n=2)
    outcome = report(write(tmp_path, people, trials.drop(index=4)), tmp_path / "out")
    assert outcome.exit_code == 1
    assert "trials.csv, row 6, participant p00000: trial 5 is missing" in outcome.output
    assert not (tmp_path / "out").exists()


def test_the_package_loads_its_libraries_only_when_used():
    code = "import sys, analysis.commands.report; print({'pandas', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
    assert all(callable(getattr(analysis, name)) for name in analysis.__all__)
