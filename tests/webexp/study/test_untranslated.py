from pathlib import Path

from tests.support.translation import translate
from webexp.server.readiness import review

OLD = Path(__file__).parents[1] / "released/0.1.0/study"


def left(lab):
    found = [one for one in review(lab.folder).findings if "our English" in one.text]
    return {".".join(map(str, one.setting)) or one.file: one.text for one in found}


def test_check_names_all_that_a_new_translation_still_has_in_english(lab):
    assert not left(lab)
    lab.run("phrases", "--language", "de")
    texts = {"consent.md", "instructions.md", "debrief.md"}
    settings = {"title", "quiz.example", "conditions.1.hint", "conditions.2.hint"}
    assert left(lab).keys() == texts | settings | {"triplets.csv"}
    assert "debrief.md: this still shows our English, as in “What this study was" in lab.run("check").output
    for name in texts:
        (lab.folder / name).write_bytes((OLD / name).read_bytes())
    assert left(lab).keys() >= texts


def test_one_line_is_noticed_but_only_if_someone_sees_it(lab):
    translate(
        lab, '[[conditions]]\nname = "one"\nhint = "Die Regel in dieser Phase: a priori, was man will."'
    )
    hidden = "{# This text is Markdown. #}{% if by_chance %}Winning is partly luck.{% endif %}"
    (lab.folder / "consent.md").write_text(f"{hidden}\n## Questions\nÉcrivez à {{{{ email }}}}.", "utf-8")
    assert not left(lab)
    lab.edit("## Questions", "## Your data", "consent.md")
    lab.edit("הוראות", "הוראות\n\nA late answer earns none.", "instructions.md")
    assert "“Your data”" in left(lab)["consent.md"] and "“A late answer" in left(lab)["instructions.md"]
