"""Finite structural causal models, their files and their queries."""
