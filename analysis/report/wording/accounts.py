"""The verdict on which account fits the choices."""

from analysis.findings.analyse import Findings
from analysis.findings.intent.accounts import Accounts
from analysis.report.text import capital

# What the intent account and the word account say that people do, by the better word.
ACCOUNTS = {
    "weak": ("countering one’s own intent", "choosing the weak associate"),
    "strong": ("following one’s own intent", "choosing the strong associate"),
}


def where(findings: Findings, accounts: Accounts) -> str:
    plain = findings.dataset.weak_is_better
    return "" if plain else f"where the {accounts.better} associate was the better choice, "


def on_accounts(findings: Findings, accounts: Accounts, placed: bool = True) -> str:
    by_intent, by_word = ACCOUNTS[accounts.better]
    verdict = {
        "intent": f"{by_intent} fits the choices better than {by_word}.",
        "word": f"{by_word} fits the choices better than {by_intent}.",
        "undecided": f"these data cannot tell {by_intent} from {by_word}.",
    }[accounts.verdict]
    return capital(where(findings, accounts) * placed + verdict)
