"""Reads and checks an exported data folder."""
