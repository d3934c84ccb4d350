from webexp.study.templates import contents

STARTING_PLAN = contents("replication")["plan.toml"]


def plan_text(*hypotheses, top=""):
    """Each hypothesis is its test, direction and smallest d."""
    return top + "".join(
        f'\n[[hypotheses]]\nname = "H{i}"\ntest = "{test}"\ndirection = "{direction}"\nsmallest_d = {d}\n'
        for i, (test, direction, d) in enumerate(hypotheses, 1)
    )
