"""From a command that has been decided to all that is stored of it."""

import time

from sqlalchemy import Executable

from hauberk.reply import Record
from hauberk.storage import erasure
from hauberk.storage.commits import Action
from hauberk.storage.documents import Entry
from hauberk.table.caller import Caller
from hauberk.table.table import Table

PRUNE_EVERY = 50
LONGEST_ENTRY = 32_000  # characters


def action_for(table: Table, command: str, record: Record, *, private: bool, rolled: bool) -> Action:
    caller, records, signed = table.caller, table.records, not record.erases
    encounter = table.encounter or records.stored.shelves["encounter"].get(caller.channel)
    entry = Entry(
        number=records.number,
        channel=caller.channel,
        member=caller.member if signed else "",
        member_name=caller.name if signed else "",
        at=int(time.time()),
        command=command,
        public=_cut(record.public),
        secret=None if record.secret == record.public else _cut(record.secret),
        private=private,
        fight=encounter.id if encounter else None,
        gms=encounter.gms if encounter and signed else (),
        rolled=rolled,
        memo=record.memo,
    )
    undoable = record.undoable and not (record.undoes or record.erases)
    statements = _upkeep(caller, record, entry.number)
    return Action(caller.server, caller.token, entry, records.changes(), undoable, statements)


def _cut(text: str) -> str:
    if len(text) <= LONGEST_ENTRY:
        return text
    kept = text[: max(text.rfind("\n", 0, LONGEST_ENTRY - 100), 0)]
    return f"{kept}\n-# … cut here, as an entry holds {LONGEST_ENTRY:,} characters."


def _upkeep(caller: Caller, record: Record, number: int) -> list[Executable]:
    statements = []
    if record.undoes:
        statements.append(erasure.strike_out(caller.server, record.undoes))
    if record.erases == "server":
        statements.append(erasure.erase_log(caller.server))
    if record.erases == "mine":
        statements += erasure.erase_member(caller.server, caller.member)
    # The hash scatters this, so that no rhythm of play between channels lets one of them escape it.
    if hash((number,)) % PRUNE_EVERY == 0:
        statements += erasure.prune(caller.server, caller.channel)
    return statements
