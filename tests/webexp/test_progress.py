from contextlib import contextmanager

import click

from tests.support.participant import Participant


def test_bonuses_counts_the_seconds_and_only_then_prints_the_list(lab, monkeypatch):
    @contextmanager
    def working(_on):
        yield
        click.echo("2 s", err=True)

    lab.set(trials=1)
    Participant(lab.client(), "a1").finish()
    monkeypatch.setattr("webexp.commands.bonuses.working", working)
    assert lab.run("bonuses").output.startswith("2 s\na1,0.01\nBatch 1 is open")
