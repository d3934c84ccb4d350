"""Bandit problems with unobserved confounders (Forney, 2018, chapters 3, 5 and 6)."""
