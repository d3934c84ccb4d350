"""Turns an exported data folder into a results section."""
