"""Longer random sequences of decisions than `make test` plays, on both databases."""

import tempfile
from pathlib import Path

from tests.support import programs
from tests.support.lab import Lab
from tests.support.postgres import Postgres
from tests.webexp.decisions.world import World

SEEDS, STEPS = range(100, 120), 120


def main():
    with Postgres(programs.postgresql()) as postgres:
        for seed in SEEDS:
            with tempfile.TemporaryDirectory() as scratch, Lab(Path(scratch) / "study") as lab:
                lab.database_url = postgres.new_database() if seed % 4 == 0 else None
                World(lab, seed).play(STEPS)
            print(f"seed {seed}: {STEPS} steps, and every check held", flush=True)
