"""The sources, and what is needed to get the same results again."""

import platform
from functools import cache
from importlib.metadata import version

from analysis.findings.analyse import Findings
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, see
from analysis.report.text import listing
from analysis.report.wording.changes import resaved

LIBRARIES = ("intent-study", "numpy", "pandas", "scipy", "statsmodels", "glmm", "matplotlib")


def supplement(findings: Findings) -> Blocks:
    software = (findings.dataset.study or {}).get("software")
    yield Heading("Reproducibility", level=1)
    yield Paragraph(
        f"The report was made with {_versions()}, from the data files"
        f"{see('inputs')}{f', which {software} exported' if software else ''}. Every random procedure is "
        "seeded, so the same files give the same results. The file results.json holds each test at full "
        "precision."
    )
    yield Paragraph(resaved(findings.dataset))
    yield Table(
        "inputs", "Input Files", ["File", "SHA-256"], list(findings.dataset.checksums.items()), text_columns=2
    )


@cache
def _versions() -> str:
    return listing(
        [*(f"{name} {version(name)}" for name in LIBRARIES), f"Python {platform.python_version()}"]
    )
