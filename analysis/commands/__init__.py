"""One module per command. Each imports its libraries inside the command, so that `--help` is quick."""

from stimuli.support.console import Commands

main = Commands(
    __name__,
    {
        "Plan a study": "power preregister",
        "Analyse its data": "report code import-mturk deposit",
        "Explore the theory": "counterfactuals bandit incentives",
    },
    help="Analyse the intent study, and explore the theory behind it.",
)
