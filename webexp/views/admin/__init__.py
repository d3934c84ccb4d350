"""The experimenter's dashboard."""
