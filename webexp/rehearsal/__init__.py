"""Simulated participants, who take a scratch copy of the study."""
