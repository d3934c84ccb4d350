"""The verdict on which account fits the choices."""

from analysis.findings.analyse import Findings
from analysis.findings.intent.accounts import MIN_PEOPLE, Accounts
from analysis.report.text import capital

# What the intent account and the word account say that people do, by the better word.
ACCOUNTS = {
    "weak": ("countering one’s own intent", "choosing the weak associate"),
    "strong": ("following one’s own intent", "choosing the strong associate"),
}
ANNOUNCED = (
    "We will also explore whether people act on their own intent, or on which word is the weak one. The two "
    "accounts part after a weak intent. We will take those who, in the later half of a block, choose the "
    "better word after significantly more than half of their strong intents, and see how often they choose "
    "it after a weak one: going by the word predicts always, and going by intent never. An account will be "
    "said to fit better if the 95% interval of that share clears 50% by more than half of their lapses after "
    f"a strong intent. That takes at least {MIN_PEOPLE} such people."
)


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
