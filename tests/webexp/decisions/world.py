"""Participants and an experimenter who act at random, beside a plain account of what really happened."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from tests.support.participant import Participant
from webexp.export.tables import tables

TRIALS = 5


@dataclass
class Person:
    name: str
    page: str
    pseudonym: str
    answers: list = field(default_factory=list)  # acknowledged
    due: int = 0
    received: int = 0  # really pasted into the recruiter's box
    marked: int = 0
    is_finished: bool = False
    has_stopped: bool = False
    is_erased: bool = False
    is_preview: bool = False
    label: str = ""
    preview_mark: object = None

    @property
    def secret(self):
        return f"secret of {self.name}."

    @property
    def exclusion(self):
        reasons = {
            "preview": self.is_preview,
            "erased": self.is_erased,
            "withdrawn": self.has_stopped,
            self.label: self.label,
            "incomplete": not self.is_finished,
        }
        return next((reason for reason, holds in reasons.items() if holds), "")


@dataclass
class Printed:
    number: int
    unmarked: dict
    is_pasted: bool = False


class World:
    def __init__(self, lab, seed):
        lab.set(trials=TRIALS)
        self.lab, self.chance = lab, Random(seed)
        self.client, self.database = lab.client(), lab.database()
        self.people, self.batch, self.batches = [], None, 0
        self.paid_files, self.backups, self.unrestored = [], [], []

    def play(self, steps):
        participants = {self.join: 3, self.answer: 8, self.stop: 1}
        experimenter = {
            **{self.print_list: 4, self.paste: 4, self.mark: 4, self.cancel: 1, self.mark_an_old_file: 2},
            **{
                self.mark_by_mistake: 1,
                self.correct: 2,
                self.exclude: 2,
                self.mark_preview: 1,
                self.erase: 1,
            },
            **{self.back_up: 1, self.restore: 2, self.lose_database: 1},
        }
        self.join()
        for _ in range(steps):
            # While work is missing, the study is closed and people only look in.
            moves = experimenter | (
                {self.restore: 8, self.reopen_links: 3} if self.unrestored else participants
            )
            self.chance.choices(list(moves), moves.values())[0]()
            self.check()
        while self.unrestored:
            self.restore()
        for _ in range(2):
            self.print_list(), self.paste()
            while self.batch:
                self.mark()
        self.check()
        assert [one.name for one in self.people if one.received != one.due and not one.is_preview] == []

    def check(self):
        with self.database.snapshot() as connection:
            people, trials, _ = (list(rows)[1:] for rows in tables(connection, public=False).values())
        exclusions, answers = {row[0]: row[2] or "" for row in people}, {}
        for pseudonym, _, _, choice, *_ in trials:
            answers.setdefault(pseudonym, []).append(choice)
        owed = {name: int(amount.replace(".", "")) for name, amount in self.lab.bonuses().items()}
        stored = self.lab.stored_bytes() if any(one.is_erased for one in self.people) else b""
        for one in self.people:
            assert one.received <= one.due and owed.get(one.name, 0) <= one.due - one.marked
            if one.is_erased:
                assert one.pseudonym not in answers and one.secret.encode() not in stored
            if not self.unrestored:
                assert owed.get(one.name, 0) == (0 if one.is_preview else one.due - one.marked)
                assert answers.get(one.pseudonym, []) == ([] if one.is_erased else one.answers)
                assert exclusions[one.pseudonym] == one.exclusion

    # Participants

    def join(self):
        name, known = f"w{len(self.people)}", self._pseudonyms()
        page = Participant(self.client, name).page
        (pseudonym,) = self._pseudonyms() - known
        self.people.append(Person(name, page, pseudonym))

    def answer(self):
        for one in self._someone(lambda one: not (one.is_finished or one.has_stopped or one.is_erased)):
            tab = Participant(self.client, None, page=one.page)
            for _ in range(min(self.chance.randint(1, 3), TRIALS - len(one.answers))):
                is_right = self.chance.random() < 0.8
                one.answers.append(tab.message(is_right)["choice"])
                tab.answer(right=is_right)
                one.due += is_right
            if len(one.answers) == TRIALS:
                one.is_finished = bool(tab.finish(one.secret))

    def stop(self):
        for one in self._someone(lambda one: not one.is_erased):
            erases = one.is_finished or self.chance.random() < 0.5
            Participant(self.client, None, page=one.page).submit(
                "stop", answers="erase" if erases else "keep"
            )
            one.is_erased, one.has_stopped = erases, one.has_stopped or not erases

    def reopen_links(self):
        for one in self.people:
            if page := self.client.get(f"/?participant={one.name}").headers.get("Location"):
                Participant(self.client, None, page=page).start()

    # Money

    def print_list(self):
        lines = (line.split(",") for line in self.lab.run("bonuses").stdout.splitlines())
        listed = {name: int(amount.replace(".", "")) for name, amount in lines}
        if self.batch:
            assert listed == self.batch.unmarked or (
                self.unrestored and listed.items() <= self.batch.unmarked.items()
            )
        elif listed:
            self.batches += 1
            self.batch = Printed(self.batches, listed)

    def paste(self):
        if self.batch and not self.batch.is_pasted:
            self.batch.is_pasted = True
            for one in self.people:
                one.received += self.batch.unmarked.get(one.name, 0)

    def mark(self):
        if not (self.batch and self.batch.is_pasted):
            return
        unmarked = self.batch.unmarked
        part = dict(self.chance.sample(sorted(unmarked.items()), self.chance.randint(1, len(unmarked))))
        if self.unrestored or self._fits_a_paid_batch(part) or self.chance.random() < 0.3:
            self.lab.run("bonuses", "--paid", self.batch.number)
            part = dict(unmarked)
        else:
            self.lab.mark_paid(self._file(part))
        self.paid_files.append((self.batch.number, part))
        for one in self.people:
            one.marked += unmarked.pop(one.name) if one.name in part else 0
        self.batch = self.batch if unmarked else None

    def mark_an_old_file(self):
        if self.paid_files and not self.unrestored:
            number, lines = self.chance.choice(self.paid_files)
            is_ambiguous = False
            if self.batch and self.batch.number != number:
                whole = self.batch.unmarked | self._paid_in(self.batch.number)
                is_ambiguous = lines.items() <= whole.items() and bool(
                    lines.keys() & self.batch.unmarked.keys()
                )
            self.lab.mark_paid(self._file(lines), fails=is_ambiguous)

    def mark_by_mistake(self):
        if self.batch:
            self.lab.undo(self.lab.run("bonuses", "--paid", self.batch.number))

    def cancel(self):
        if self.batch and not self.batch.is_pasted:
            self.lab.run("bonuses", "--cancel", self.batch.number)
            self.batch = None

    def correct(self):
        for one in self._someone(lambda one: not one.is_preview):
            amount = self.chance.choice([1, 2, 5] if self.unrestored else [1, 2, 5, -1, -2])
            free = one.due - one.marked - (self.batch.unmarked.get(one.name, 0) if self.batch else 0)
            is_refused = amount + free < 0
            options = ("--amount", f"{amount / 100:.2f}", "--reason", one.secret)
            self.lab.run("correct", one.name, *options, fails=is_refused)
            one.due += 0 if is_refused else amount

    # Standing

    def exclude(self):
        for one in self._someone():
            one.label = "" if one.label else self.chance.choice(["bot", "inattentive"])
            options = ("--reason", one.label, "--note", one.secret) if one.label else ("--undo",)
            self.lab.run("exclude", one.name, *options)

    def mark_preview(self):
        for one in self._someone():
            if one.is_preview:
                self.lab.undo(one.preview_mark)
            else:
                one.preview_mark = self.lab.run("mark-preview", one.name)
            one.is_preview = not one.is_preview

    def erase(self):
        for one in self._someone():
            one.is_erased = bool(self.lab.run("erase", one.name))

    # Disasters

    def back_up(self):
        self.backups.append(self.lab.folder.parent / f"backup-{len(self.backups)}.db")
        self.lab.run("backup", "--out", self.backups[-1])

    def lose_database(self):
        self.back_up()
        self.lab.lose_database()
        self.unrestored = self.chance.sample(self.backups, len(self.backups))
        self.restore()
        self.client, self.database = self.lab.client(), self.lab.database()
        self.reopen_links()

    def restore(self):
        if self.unrestored:
            self.lab.run("restore", self.unrestored.pop())
            if not self.unrestored:
                self.lab.run("open")
        elif self.backups:
            self.lab.run("restore", self.chance.choice(self.backups))

    def _someone(self, suits=bool):
        """One person who is in the database, or nobody."""
        present = self._pseudonyms()
        people = [one for one in self.people if one.pseudonym in present and suits(one)]
        return self.chance.sample(people, min(len(people), 1))

    def _pseudonyms(self):
        with self.database.snapshot() as connection:
            return set(connection.exec_driver_sql("SELECT id FROM participants").scalars())

    def _paid_in(self, number):
        return dict(sum((Counter(lines) for paid, lines in self.paid_files if paid == number), Counter()))

    def _fits_a_paid_batch(self, lines):
        return any(lines.items() <= self._paid_in(number).items() for number in range(self.batch.number))

    def _file(self, lines):
        return "".join(f"{name},{cents / 100:.2f}\n" for name, cents in lines.items())
