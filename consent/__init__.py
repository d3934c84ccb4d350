"""The texts that a new study starts with."""
