import json
import sqlite3
from contextlib import closing
from pathlib import Path

from webexp.study.design import Design
from webexp.study.folder import load_study

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0"


def released_design():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((RELEASED / "database.sql").read_text("utf-8"))
        design_id, content = database.execute(
            "SELECT design, content FROM study JOIN designs ON designs.id = design"
        ).fetchone()
    return design_id, json.loads(content)


def test_a_stored_design_keeps_its_id_when_designs_gain_a_field():
    class Later(Design):
        blocks: int = 1

    design_id, content = released_design()
    assert Later.model_validate(content).id != design_id
    assert Later.stored(design_id, content).id == design_id


def test_a_released_design_asks_all_five_questions_and_exports_as_it_was_stored():
    design_id, content = released_design()
    design = Design.stored(design_id, content)
    assert design.demographics == ("age", "gender", "country", "first_language", "politics")
    assert design.model_dump(mode="json") == content


def test_an_unchanged_released_folder_gives_no_new_design():
    assert load_study(RELEASED / "study").design.id == released_design()[0]
