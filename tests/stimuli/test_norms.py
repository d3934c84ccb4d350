import pytest

from stimuli.errors import InputError
from stimuli.norms import load_norms
from tests.stimuli.made_up_norms import write_swow, write_usf


def test_usf_files_as_distributed(tmp_path):
    write_usf(tmp_path / "Cue_Target_Pairs.C", [("cue", "ball", ".300"), ("cue", "true", ".020")])
    write_usf(tmp_path / "Cue_Target_Pairs.L-O", [("null", "none", ".250"), ("null", "void", "¥")])
    (tmp_path / "README.txt").write_text("Not norms.")
    expected = {"cue": {"ball": 0.3, "true": 0.02}, "null": {"none": 0.25}}
    assert load_norms([tmp_path]).associates == expected
    assert load_norms([*tmp_path.glob("Cue*"), tmp_path]).associates == expected
    assert load_norms([tmp_path]).spell("ball") == "ball"


@pytest.mark.parametrize("responses", ["R1", "R123"])
def test_small_world_of_words_with_its_stray_quotes(tmp_path, responses):
    pairs = [("inch", '"', 0.01), ("inch", "one, two", 0.02), ("inch", "NA", 0.03), ("Paris", "France", 0.5)]
    norms = load_norms([write_swow(tmp_path / "strength.csv", pairs, responses)])
    assert norms.associates == {"inch": {'"': 0.01, "one, two": 0.02, "na": 0.03}, "paris": {"france": 0.5}}
    assert norms.spell("france") == "France"


def test_norms_saved_again_by_a_spreadsheet(tmp_path):
    (tmp_path / "n.csv").write_text('"Cue";"Response";"R1.Strength"\n"cat";"dog; puppy";0,35\n')
    assert load_norms([tmp_path]).associates == {"cat": {"dog; puppy": 0.35}}


def test_two_sets_of_norms_are_not_mixed(tmp_path):
    write_usf(tmp_path / "Cue_Target_Pairs.C", [("cat", "dog", ".500")])
    write_swow(tmp_path / "strength.R1.csv", [("cat", "dog", 0.4)])
    with pytest.raises(InputError, match="different strengths for the cue 'cat'"):
        load_norms([tmp_path])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cue,strong,weak\na,b,c", "does not look like norms"),
        ("cue,target,fsg\na,b,35", "row 2: fsg is 35"),
        ("cue,target,fsg\n", "no pairs"),
    ],
)
def test_bad_norms_are_refused(tmp_path, text, message):
    (tmp_path / "n.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        load_norms([tmp_path / "n.csv"])


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no norms"):
        load_norms([tmp_path])
