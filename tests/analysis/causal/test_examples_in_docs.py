import re
from pathlib import Path

import pytest

from tests.analysis.causal.examples import run

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize(
    ("page", "expected"),
    [("counterfactuals", r"do\(x\)\) +0.570 +0.620"), ("incentives", r"response +class size\n")],
)
def test_the_example_file_runs(tmp_path, page, expected):
    (example,) = re.findall(r"```toml\n(.*?)```", (DOCS / f"{page}.md").read_text(encoding="utf-8"), re.S)
    (tmp_path / "example.toml").write_text(example, encoding="utf-8")
    assert re.search(expected, run(page, tmp_path / "example.toml").stdout)
