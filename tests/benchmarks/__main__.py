"""`make bench`: prints the figures in docs/performance.md. Nothing here passes or fails CI."""

import sys
from importlib import import_module

ALL = ("throughput", "crowd", "growth", "dashboard", "page", "commands")

for name in sys.argv[1:] or ALL:
    module = import_module(f"tests.benchmarks.{name}")
    print(f"\n== {name}: {module.__doc__.splitlines()[0]}", flush=True)
    module.main()
