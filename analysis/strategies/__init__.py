"""What people say their strategy was: the codes, the program that suggests them, and people's coding."""
