import pytest
from click.testing import CliRunner

from stimuli.tables import write_table
from stimuli.word_list import PUBLISHED, Triplet, load_word_list
from tests.stimuli.made_up_norms import write_usf
from webexp.commands import main

PAIRS = [
    ("cat", "dog", ".340"),
    ("cat", "fur", ".040"),
    ("tea", "coffee", ".350"),
    ("tea", "leaf", ".030"),
    ("bed", "sex", ".330"),
    ("bed", "pillow", ".050"),
]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_usf(tmp_path / "norms", PAIRS)
    return lambda line, *more: CliRunner().invoke(main, ["stimuli", *line.split(), *map(str, more)])


def test_a_built_list_has_the_published_columns_and_passes_the_audit(run, tmp_path):
    assert run("build norms --count 2 --seed 1 --out list.csv").exit_code == 0
    assert (tmp_path / "list.csv").read_text("utf-8-sig").splitlines() == [
        PUBLISHED.read_text().splitlines()[0],
        "cat,dog,0.34,fur,0.04",
        "tea,coffee,0.35,leaf,0.03",
    ]
    assert "found nothing" in run("check list.csv norms").output


def test_an_edited_list_is_not_lost_to_a_new_one(run, tmp_path):
    (tmp_path / "list.csv").write_text("my own")
    assert "list-earlier-1.csv" in run("build norms --count 2 --out list.csv").output
    assert "earlier" not in run("build norms --count 2 --out list.csv").output
    assert (tmp_path / "list-earlier-1.csv").read_text() == "my own"


def test_sexual_terms_are_avoided_unless_allowed(run, tmp_path):
    result = run("build norms --count 3 --out list.csv")
    assert (result.exit_code, "can supply 2" in result.output) == (1, True)
    assert not (tmp_path / "list.csv").exists()
    assert run("build norms --count 3 --out list.csv --allow-offensive").exit_code == 0
    assert "bed: 'sex'" in run("check list.csv norms").output


@pytest.mark.parametrize("name", ["avoid.txt", "avoid.csv", "avoid.xlsx"])
def test_words_to_avoid(run, tmp_path, name):
    write_table(tmp_path / name, ["Dogs"], [["horse"]])
    run("build norms --count 1 --out list.csv --avoid", name)
    assert load_word_list(tmp_path / "list.csv") == [Triplet("tea", "coffee", "leaf", 0.35, 0.03)]


def test_the_norms_are_never_overwritten(run):
    assert "is one of the inputs" in run("build norms --count 1 --out norms").output


def test_the_published_lists_repeats_are_found(run):
    output = run("check", PUBLISHED, "norms").output
    assert "'house' appears 3 times: mortgage, mansion, roof" in output
    assert "'music' appears 2 times: jazz, orchestra" in output
