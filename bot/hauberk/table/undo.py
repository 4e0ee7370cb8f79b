"""Taking back a change, by putting its records back as they were. Nothing is ever replayed."""

from hauberk.storage.documents import Change, Entry
from hauberk.storage.erasure import UNDO_DEPTH, strike_out
from hauberk.table.roster import check_characters
from hauberk.table.table import Table
from hauberk_rules import limits
from hauberk_rules.errors import Refusal
from hauberk_rules.house.rules import GM_ROLE, House


async def undo(table: Table) -> Entry:
    """Undo this channel's last change, and return its entry."""
    caller = table.caller
    if not (last := await table.store.last_change(caller.server, caller.channel, table.stored)):
        raise Refusal(
            f"There is nothing left to undo in this channel. The last {UNDO_DEPTH} changes are kept."
        )
    entry, changes = last
    if bar := _bar(table, entry, changes):
        raise Refusal(bar)
    for change in changes:
        shelf = table.shelf(change.kind)
        # Which character is active is a mere preference, and no reason to refuse.
        if shelf.get(change.key) != change.after:
            if change.kind == "member":
                continue
            raise Refusal(f"{_subject(change)} has changed since, in another channel. Undo that first.")
        if change.before is None:
            del shelf[change.key]
        else:
            shelf[change.key] = change.before
    check_characters(table)
    if len(table.bestiary) > limits.BESTIARY:
        raise Refusal(f"That would take the bestiary past {limits.BESTIARY:,} entries. Remove some first.")
    table.undoable = False
    table.statements.append(strike_out(caller.server, entry.number))
    return entry


def runs(table: Table, entry: Entry) -> bool:
    """Whether the caller is GM of the fight that an entry belongs to."""
    live = table.encounter
    return table.caller.member in (live.gms if live and live.id == entry.fight else entry.gms)


def _bar(table: Table, entry: Entry, changes: list[Change]) -> str | None:
    if any(map(_changes_gm_role, changes)) and not table.caller.manages_server:
        return "The last change here set gm-role, which takes Manage Server to undo."
    if table.is_server_gm:
        return None
    if any(_channel(change) == entry.channel for change in changes):
        return None if runs(table, entry) else "The last change here was in a fight. Only its GM can undo it."
    between_fights = all(
        change.kind in ("combatant", "member") and not _channel(change) for change in changes
    )
    if not (between_fights and entry.member == table.caller.member):
        return (
            f"The last change here, {entry.member_name}'s {entry.command}, is not yours to undo. "
            "Ask them or a server GM."
        )
    return "The last change here rolled dice, so only a server GM can undo it." if entry.rolled else None


def _channel(change: Change) -> str | None:
    """The channel of the fight that a change was part of."""
    if change.kind == "combatant":
        return next(filter(None, (one and one.bout.channel for one in (change.before, change.after))), None)
    return change.key if change.kind == "encounter" else None


def _changes_gm_role(change: Change) -> bool:
    return change.kind == "house" and (change.before or House())[GM_ROLE] != change.after[GM_ROLE]


def _subject(change: Change) -> str:
    record = change.after or change.before
    if change.kind == "combatant" and not record.monster:
        return str(record.name)
    return {"house": "A house rule", "monster": "The bestiary"}.get(change.kind, "The fight")
