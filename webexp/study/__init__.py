"""A study as the experimenter writes it: a folder of settings, texts and words."""
