"""The public archive of a study: what a reader needs to get its results again, and nothing private."""
