import json
import shutil
import subprocess

import pandas as pd
import pytest

from analysis.deposit.archive import write_deposit
from tests.analysis.deposit.studies import block_study


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    data, out = block_study(tmp_path_factory.mktemp("data"), n=5), tmp_path_factory.mktemp("archive")
    # Without cues there is no mixed model, which takes far longer than all the rest.
    pd.read_csv(data / "trials.csv").drop(columns="cue").to_csv(data / "trials.csv", index=False)
    study = json.loads((data / "study.json").read_text())
    design = study["designs"][0]
    design["word_lists"] = {"first.csv": [0, 1], "second.csv": [1]}
    (data / "study.json").write_text(json.dumps(study))
    write_deposit(data, out)
    return out


def test_the_codebook_describes_the_columns_of_blocks(archive):
    codebook = pd.read_csv(archive / "data/codebook.csv").set_index("column")
    assert codebook.loc[["block", "chose_weak", "rewarded", "regret", "by_mark"], "meaning"].notna().all()
    assert "## b, test\n\nHurry." in (archive / "materials/d1/block_pages.md").read_text("utf-8")


def test_the_materials_say_which_lists_hold_each_triplet(archive):
    words = pd.read_csv(archive / "materials/d1/triplets.csv")
    assert words[["in first.csv", "in second.csv"]][:3].to_numpy().tolist() == [[1, 0], [1, 1], [0, 0]]


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_r_gets_every_kind_of_planned_test_on_blocks(archive):
    run = subprocess.run(["Rscript", archive / "rerun.R"], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert run.stdout.count("(analysed)") == 11
