"""Edits to a study folder: drafted, compared with what is live, and published."""
