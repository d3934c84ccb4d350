"""Turns an exported data folder into a results section.

    import analysis

    findings = analysis.analyse(analysis.load("data"))
    findings.people                             # one row per analysed participant
    findings.table                              # one row per test
    findings.intent                             # reported intent, or None if it was not measured
    analysis.draw_figures(findings)["regret"]
    analysis.write_report(findings, "report")

Each name is imported when it is first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analysis.dataset.load import load
    from analysis.findings.analyse import analyse
    from analysis.mturk import import_batch
    from analysis.report.document import draw_figures, write_report
    from analysis.strategies.coder.suggestions import suggest
    from analysis.strategies.coding import code_strategies

__all__ = ["analyse", "code_strategies", "draw_figures", "import_batch", "load", "suggest", "write_report"]

_MODULES = {
    "load": "dataset.load",
    "analyse": "findings.analyse",
    "import_batch": "mturk",
    "draw_figures": "report.document",
    "write_report": "report.document",
    "suggest": "strategies.coder.suggestions",
    "code_strategies": "strategies.coding",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'analysis' has no attribute {name!r}")
    return getattr(import_module(f"analysis.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
