"""The sources, and what is needed to get the same results again."""

import platform
from importlib.metadata import version

from analysis.findings.analyse import Findings
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, ref
from analysis.report.text import italic, listing

LIBRARIES = ("intent-study", "numpy", "pandas", "scipy", "statsmodels", "matplotlib")


def blocks(findings: Findings) -> Blocks:
    versions = [*(f"{name} {version(name)}" for name in LIBRARIES), f"Python {platform.python_version()}"]
    software = (findings.dataset.study or {}).get("software")
    yield Heading("Reproducibility", level=1)
    yield Paragraph(
        f"The report was made with {listing(versions)}, from the files in "
        f"{ref('inputs')}{f', which {software} exported' if software else ''}. Every random procedure is "
        "seeded, so the same files give the same results. The file results.json holds each test at full "
        "precision."
    )
    yield Table(
        "inputs", "Input Files", ["File", "SHA-256"], list(findings.dataset.checksums.items()), text_columns=2
    )
    yield Heading("References", level=1)
    yield Paragraph(
        "Forney, A. (2018). "
        f"{italic('A framework for empirical counterfactuals, or for all intents, a purpose')} [Doctoral "
        "dissertation, University of California, Los Angeles]."
    )
    yield Paragraph(
        "Nelson, D. L., McEvoy, C. L., & Schreiber, T. A. (2004). The University of South Florida free "
        "association, rhyme, and word fragment norms. "
        f"{italic('Behavior Research Methods, Instruments, & Computers, 36')}(3), 402–407."
    )
