"""Records a list that was paid before a database was lost, with its batch and some of what it rested on."""

from collections import Counter, defaultdict

from sqlalchemy import Connection, Row, select

from stimuli.errors import InputError
from webexp.decisions import accounts, batches
from webexp.decisions.batches import Line, Settled
from webexp.decisions.bonus_list import SavedLine, SavedList
from webexp.storage import ledger, schema
from webexp.storage.designs import current_currency, load_design
from webexp.storage.ledger import Kind

_p, _entry = schema.participants.c, schema.ledger.c


def mark_paid(connection: Connection, paid: SavedList) -> Settled:
    """A line may exceed what these data show. A repeated one counts if it is owed, in a list that is new."""
    if numbers := batches.open_numbers(connection):
        raise InputError(
            f"Settle the open batch first: --paid {numbers[0]} if you have paid it, and otherwise "
            f"--cancel {numbers[0]}. Then mark any later list."
        )
    # A run that began after the loss is a retake, and no earlier list was for it.
    earlier = accounts.accounts().add_columns(_p.design).where(~_p.preview)
    if loss := ledger.latest(connection, Kind.LOSS):  # none is known if the whole folder was put back
        earlier = earlier.where(_p.started_at <= loss.at)
    runs = defaultdict(list)
    for one in sorted(connection.execute(earlier), key=lambda one: one.owed):
        runs[one.id_key].append(one)
    payments = select(_entry.participant, _entry.cents).where(_entry.kind == Kind.PAYMENT, ledger.in_force())
    recorded = set(map(tuple, connection.execute(payments)))
    saved = paid.lines(Counter({key: len(own) for key, own in runs.items()}), current_currency(connection))
    by_size = sorted(saved, key=lambda line: -line.cents)
    matched = [(_run_of(connection, line, runs[line.id_key]), line) for line in by_size]
    is_known = all((run.id, line.cents) in recorded for run, line in matched)
    fresh: list[Line] = []
    repeated: list[Line] = []
    for run, line in matched:
        is_repeat = is_known or (line.cents > run.owed and (run.id, line.cents) in recorded)
        (repeated if is_repeat else fresh).append(Line(run.id, line.name, line.cents))
    if not fresh:
        return Settled(0, [], repeated, "")
    settled = batches.pay_at_once(connection, fresh)
    return Settled(settled.number, settled.lines, repeated, settled.decision)


def _run_of(connection: Connection, line: SavedLine, runs: list[Row]) -> Row:
    """Of two runs under one ID, the one that is owed more takes the larger line."""
    if not runs:
        raise InputError(
            f"{line.place}: these data have no run of {line.name} from before the loss. Take that line out, "
            "and mark the whole file again if a later backup brings them back."
        )
    run = runs.pop()
    if line.cents > run.owed + run.paid and (
        doubt := accounts.outsized(load_design(connection, run.design), line.cents)
    ):
        raise InputError(f"{line.place}: {doubt} If a correction was lost, make it again first.")
    return run
