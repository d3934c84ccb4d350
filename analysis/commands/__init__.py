"""One module per command. Each imports its libraries inside the command, so that `--help` is quick."""

from stimuli.console import Commands

main = Commands(__name__, help="Analyse the intent study, and explore the theory behind it.")
