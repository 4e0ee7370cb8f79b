"""Taking back a change, by putting its records back as they were. Nothing is ever replayed."""

from hauberk.gm_role import GM_ROLE
from hauberk.storage.documents import Change, Entry
from hauberk.storage.erasure import UNDO_DEPTH
from hauberk.table.roster import check_characters
from hauberk.table.table import Table
from hauberk.viewer.entries import ran
from hauberk_rules import limits
from hauberk_rules.errors import Refusal
from hauberk_rules.house.rules import House


async def undo(table: Table) -> Entry:
    """Undo this channel's last change, and return its entry."""
    records = table.records
    if not (last := await table.log.last_change(records.stored)):
        raise Refusal(
            f"There is nothing left to undo in this channel. The last {UNDO_DEPTH} changes are kept."
        )
    entry, changes = last
    if why := _obstacle(table, entry, changes):
        raise Refusal(why)
    for change in changes:
        # Which character is active is a mere preference, and no reason to refuse.
        if not records.revert(change) and change.kind != "member":
            raise Refusal(f"{_subject(change)} has changed since, in another channel. Undo that first.")
    check_characters(table)
    if len(records.bestiary) > limits.BESTIARY:
        raise Refusal(f"That would take the bestiary past {limits.BESTIARY:,} entries. Remove some first.")
    return entry


def _obstacle(table: Table, entry: Entry, changes: list[Change]) -> str | None:
    if any(map(_changes_gm_role, changes)) and not table.caller.manages_server:
        return "The last change here set gm-role, which takes Manage Server to undo."
    if table.authority.is_server_gm:
        return None
    if any(_channel(change) == entry.channel for change in changes):
        return (
            None
            if ran(table.authority.viewer, entry)
            else "The last change here was in a fight. Only its GM can undo it."
        )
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
