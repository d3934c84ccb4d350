"""One module per command. Each imports its libraries inside the command, so that `--help` is quick."""

from stimuli.support.console import Commands

main = Commands(
    __name__,
    {
        "Prepare": "init stimuli phrases check rehearse ethics",
        "Run": "serve close open password",
        "Decide about people": "reconcile exclude mark-preview erase history undo",
        "Pay": "bonuses correct",
        "Keep the data": "export backup restore remove-ids",
    },
    help="Run the intent study: create it, serve it, pay people and export the data.",
)
