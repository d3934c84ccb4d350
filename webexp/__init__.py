"""Runs the study: serves the quiz, stores the answers, pays and exports."""
