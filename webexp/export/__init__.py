"""The data folder: the only thing that `webexp` and `analysis` share."""
