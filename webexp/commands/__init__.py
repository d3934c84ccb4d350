"""One module per command. Each imports its libraries inside the command, so that `--help` is quick."""

from stimuli.console import Commands

main = Commands(__name__, help="Run the intent study: create it, serve it, pay people and export the data.")
