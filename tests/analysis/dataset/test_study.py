import pytest

from analysis.dataset.load import load
from stimuli.errors import InputError
from tests.analysis.dataset.folders import folder


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "Invalid JSON"),
        ('{"designs": [{"id": "d", "trials": "many"}]}', "trials"),
        ('{"format": 3}', "newer"),
    ],
)
def test_a_broken_study_file_is_refused(tmp_path, text, message):
    (folder(tmp_path) / "study.json").write_text(text)
    with pytest.raises(InputError, match=f"study.json.*{message}"):
        load(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_study_file_loads_as_an_editor_saved_it(tmp_path, encoding):
    (folder(tmp_path) / "study.json").write_text('{"title": "Études – Größe"}', encoding=encoding)
    assert load(tmp_path).study["title"] == "Études – Größe"
