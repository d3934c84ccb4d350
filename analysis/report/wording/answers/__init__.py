"""The answers to the dissertation's three questions. Each is a verdict, followed by its reasons."""

UNDECIDED = "These data do not decide."
