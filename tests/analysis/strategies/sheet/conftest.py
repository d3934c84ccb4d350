import pytest
from click.testing import CliRunner

from analysis.commands import main
from tests.analysis.strategies.sheet.sheets import people


@pytest.fixture
def run(tmp_path):
    def run(sheet, table=None):
        (people() if table is None else table).to_csv(tmp_path / "participants.csv", index=False)
        return CliRunner().invoke(main, ["code", str(tmp_path), "--out", str(sheet)])

    return run


@pytest.fixture(params=["codes.csv", "codes.xlsx"])
def sheet(request, tmp_path, run):
    assert run(tmp_path / request.param).exit_code == 0
    return tmp_path / request.param
