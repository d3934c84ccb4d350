"""Which account fits the choices: acting on one's own intent, or on which word is the weak one."""

import pandas as pd

from analysis.findings.analyse import Findings
from analysis.findings.intent.accounts import MIN_PEOPLE, Accounts, mean_share
from analysis.report import apa
from analysis.report.blocks import Blocks, Heading, Paragraph, Table, see
from analysis.report.text import bold, capital, counted, from_tests, italic, sentences, title
from analysis.report.wording.accounts import ACCOUNTS, on_accounts, where
from analysis.stats.result import Result

# What else would give each verdict.
DOUBTS = {
    ("weak", "intent"): "People who mark the word that they themselves find more related, and then choose "
    "the other, would also do this.",
    ("weak", "word"): "People who decide first, and then mark what they have decided, would also do this.",
    ("strong", "intent"): "Following one’s intent needs no learning, so this does not show a strategy.",
    ("strong", "word"): "This rests on the intents as they were reported.",
}


def overview(findings: Findings) -> Blocks:
    yield Heading("Own intent, or the word?")
    for each in findings.accounts.values():
        who = f"of those who mostly chose the {each.better} associate after a strong intent"
        evidence = _evidence(each, who) or "Nobody clearly used either."
        yield Paragraph(sentences(bold(on_accounts(findings, each)), evidence, _limit(each)))


def paper(findings: Findings) -> Blocks:
    yield Heading("Own intent, or the word?")
    for each in findings.accounts.values():
        by_intent, by_word = ACCOUNTS[each.better]
        learnt = int(each.people["learnt"].sum())
        yield Paragraph(
            sentences(
                capital(
                    f"{where(findings, each)}{by_intent} and {by_word} predict the same choice after a "
                    "strong intent, and opposite choices after a weak one."
                ),
                f"In the later half of {'each block' if len(findings.dataset.blocks) > 1 else 'the quiz'}, "
                f"{learnt or 'none'} of {counted(len(each.people), 'participant')} chose the {each.better} "
                f"associate after significantly more than half of their strong intents{see('accounts')}.",
                "The others did not clearly use either account, and are left out."
                * (0 < learnt < len(each.people)),
                _evidence(each, "of those who did"),
                on_accounts(findings, each, placed=False),
                _limit(each),
            )
        )


def supplement(findings: Findings) -> Blocks:
    rows = []
    for each in findings.accounts.values():
        rows += [[italic(f"The {each.better} associate was the better choice")]] * (
            len(findings.accounts) > 1
        )
        groups = {title(name): each.people["condition"] == name for name in each.conditions}
        rows += [_row(name, each.people[members]) for name, members in groups.items()]
        rows += [_row("All", each.people)] * (len(groups) > 1)
    yield Heading("Own intent, or the word?")
    yield Table(
        "accounts",
        "Choices on the Trials That Part the Two Accounts",
        [
            "Condition",
            italic("n"),
            "Showed\nan account",
            "And had a\nweak intent",
            "Weak\nintents",
            "Lapses",
            "Better word after a\nweak intent [95% CI]",
        ],
        rows,
        "Only the later half of a block counts. A participant shows an account by choosing the better word "
        "after more than half of their strong intents (exact binomial test, one-sided). The last three "
        "columns are of those who also had a weak intent. Lapses are their choices of the worse word after "
        "a strong intent. In the last column, acting on the word predicts 100%, and acting on intent 0%. An "
        "account fits better if the interval over all conditions clears 50% by more than half the lapses.",
    )


def _evidence(accounts: Accounts, who: str) -> str:
    people, test = accounts.telling, accounts.test
    if not accounts.people["learnt"].any():
        return ""
    count = f"{capital(who)}, {len(people) or 'none'} also reported a weak intent"
    if len(people) < MIN_PEOPLE:
        return f"{count}, and a comparison takes {MIN_PEOPLE}."
    share = apa.share(accounts.share, " of these")
    against_half = (
        f"against half, {apa.test(test)}"
        if isinstance(test, Result)
        else f"all had the same share, which allows an exact interval but no {apa.STATISTICS['t']} test"
    )
    return (
        f"{count}, on {counted(people['parting'].sum(), 'trial')} in all. On average they chose the "
        f"{accounts.better} associate on {share}, where going by the word predicts all and going by intent "
        f"none; {against_half}{from_tests(accounts.id)}."
    )


def _limit(accounts: Accounts) -> str:
    if accounts.verdict != "undecided":
        return DOUBTS[accounts.better, accounts.verdict]
    if len(accounts.telling) < MIN_PEOPLE:
        return ""
    low, high = (apa.percent(0.5 + side * accounts.margin) for side in (-1, 1))
    even = f"anything from {low} to {high}, given their lapses after a strong intent" if low != high else low
    return f"An even mix of the two accounts could give {even}."


def _row(name: str, people: pd.DataFrame) -> list[str]:
    telling = people[people["learnt"] & (people["parting"] > 0)]
    counts = (len(people), people["learnt"].sum(), len(telling), telling["parting"].sum())
    share = apa.share_cell(mean_share(telling["word"])) if len(telling) else apa.MISSING
    return [name, *(f"{count:,}" for count in counts), apa.percent(telling["lapses"].mean()), share]
