"""The program that suggests a code for each text."""
