from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from webexp.commands._shared import confirm, how_to_undo, people
from webexp.decisions import batches, lost_list, paid_file
from webexp.decisions.batches import OPEN, Batch, Line, Settled
from webexp.decisions.bonus_list import SavedList, format_list
from webexp.decisions.records import Records
from webexp.storage.designs import current_currency
from webexp.study.money import display
from webexp.study.recruiters import id_key


class Bonuses:
    """What `webexp bonuses` says. It is held back, so that no count of seconds runs into a list."""

    def __init__(self, records: Records) -> None:
        self.records, self.read = records, records.database.read
        self.currency = self.read(current_currency)
        self.printed, self.told = "", ""

    def look(self) -> None:
        debts = self.read(batches.debts)
        self.printed += f"Owed: {self._total(debts.listable + debts.apart)}.\n"
        for number in range(1, len(self.read(batches.overview)) + 1):
            self.printed += f"{self._describe(self.read(batches.batch, number))}\n"
        self._show_apart()

    def print_batch(self) -> None:
        was_open = self.read(batches.open_numbers)
        batch = self.records.decide(batches.open_batch)
        if batch is None:
            self._tell("No batch was opened: there is nobody to list.")
        elif warning := self.read(batches.mix_up, batch):
            self._tell(f"{self._describe(batch)} Pasting it could pay people twice, so it is not printed.")
            self._tell(warning)
        elif lost := self.read(batches.lost_lines, batch.key):
            self._tell(f"{self._describe(batch)} A restore lost {people(lost)} in it, so it is not printed.")
            self._tell(
                f"Restore a later backup if you can. Otherwise use --paid {batch.number} if you paid it "
                f"before the loss, or --cancel {batch.number} to list anew those who are here."
            )
        else:
            lines = batch.having(OPEN)
            self.printed += format_list(lines, self.currency)
            self._tell(self._describe(batch))
            if was_open:
                self._tell("It has been printed before. If you paid it then, do not paste it again.")
            if len(lines) > batches.PART_LINES:
                self._tell(f"Prolific advises pasting at most {batches.PART_LINES} lines at a time.")
            for line in self.read(batches.no_longer_owed, lines):
                if line.recruiter_id is None:
                    self._tell(f"The line of {line.participant} is left out, since these data lack their ID.")
                self._tell(
                    f"{line.recruiter_id or line.participant} is no longer owed that much. If a restore lost "
                    "their answers, pay it as listed. Otherwise, if this batch is unpaid, "
                    f"--cancel {batch.number} lets you list it anew."
                )
            for name, runs in Counter(id_key(line.recruiter_id or "") for line in lines).items():
                if name and runs > 1:
                    self._tell(f"{name} took part {runs} times, and has a line for each.")
            self._tell(f"A list pasted twice pays twice. Once you have paid it, use --paid {batch.number}.")
        self._show_apart()

    def mark_file(self, path: Path, number: int | None, before_loss: bool) -> None:
        if before_loss:
            settled = self.records.decide(lost_list.mark_paid, SavedList(path))
        else:
            settled = self.records.decide(paid_file.mark_paid, SavedList(path), number)
        self._report(settled, "Recorded as paid")
        owed = {(line.participant, line.cents) for line in self.read(batches.debts).listable}
        if settled.repeated and all((line.participant, line.cents) in owed for line in settled.repeated):
            self._tell(
                "They are owed the same amounts again. If this was a new payment, mark the next batch too."
            )

    def mark_batch(self, number: int) -> None:
        self._report(self.records.decide(batches.mark_paid, number), "Recorded as paid")

    def cancel(self, number: int) -> None:
        self._report(self.records.decide(batches.cancel, number), "Cancelled")

    def ask(self, number: int, question: str, yes: bool) -> None:
        batch = self.read(batches.batch, number)
        confirm(f"{self._describe(batch)} {question}", yes or batch.state != OPEN)

    def _tell(self, message: str) -> None:
        self.told += f"{message}\n"

    def _report(self, settled: Settled, verb: str) -> None:
        if settled.lines:
            self._tell(f"{verb}: {self._total(settled.lines)}.")
        if settled.repeated:
            self._tell(f"Already recorded, so not counted again: {self._total(settled.repeated)}.")
        if settled.number:
            self._tell(self._describe(self.read(batches.batch, settled.number)))
        if settled.lines:
            self._tell(how_to_undo(self.records.folder, settled.decision))

    def _show_apart(self) -> None:
        if apart := self.read(batches.debts).apart:
            self._tell(
                "These IDs cannot be Prolific's, so no batch lists them. Pay them in another way, and then"
            )
            self._tell("record that with --mark-paid and a file of their lines:")
            for line in format_list(apart, self.currency).splitlines():
                self._tell(f"  {line}")

    def _describe(self, batch: Batch) -> str:
        states = [state for state in batches.STATES.values() if batch.having(state)]
        parts = (self._total(batch.having(state)) + f" {state}" * (len(states) > 1) for state in states)
        opened = f"{datetime.fromtimestamp(batch.opened_at, UTC):%Y-%m-%d %H:%M} UTC"
        return f"Batch {batch.number} is {batch.state}: {', '.join(parts)} (listed {opened})."

    def _total(self, lines: Sequence[Line]) -> str:
        return f"{display(sum(line.cents for line in lines), self.currency)} to {people(len(lines))}"
