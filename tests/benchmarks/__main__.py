"""`make bench`: prints the figures in docs/performance.md. Nothing here passes or fails CI."""

import sys
import time
from importlib import import_module

ALL = ("throughput", "crowd", "growth", "stalls", "dashboard", "page", "commands", "reports", "tables")

for name in sys.argv[1:] or ALL:
    module = import_module(f"tests.benchmarks.{name}")
    print(f"\n== {name}: {module.__doc__.splitlines()[0]}", flush=True)
    began = time.perf_counter()
    module.main()
    print(f"({time.perf_counter() - began:.0f} s)")
