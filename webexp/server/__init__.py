"""Puts a study on a port, once it is ready."""
