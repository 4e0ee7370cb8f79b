"""Taking back a change, by putting its records back as they were. Nothing is ever replayed."""

from collections.abc import Sequence
from typing import Any

from hauberk.gm_role import GM_ROLE
from hauberk.storage.changes import StoredChange, whole
from hauberk.storage.documents import Change, Entry
from hauberk.storage.erasure import UNDO_DEPTH
from hauberk.table.roster import check_characters
from hauberk.table.table import Table
from hauberk.viewer.entries import ran, text_for
from hauberk_rules.errors import Refusal
from hauberk_rules.house.rules import House

Changes = Sequence[StoredChange[Any]]

_NOTHING = f"There is nothing left to undo in this channel. The last {UNDO_DEPTH} changes are kept."


async def undo(table: Table) -> tuple[Entry, list[Change]]:
    """Undo the last change in this channel that is any of the caller's business, and return what it was."""
    async for entry, stored in table.log.changes():
        if not _passed_over(table, entry, stored):
            break
    else:
        raise Refusal(_NOTHING)
    if why := _obstacle(table, entry, stored):
        raise Refusal(why)
    if not (changes := whole(stored, table.encounter)):
        raise Refusal(_NOTHING)
    for change in changes:
        # Which character is active is a mere preference, and no reason to refuse.
        if not table.records.revert(change) and change.kind != "member":
            raise Refusal(
                f"{_subject(change)} has changed since, elsewhere or by another hand. Undo that first."
            )
    check_characters(table)
    return entry, changes


def _passed_over(table: Table, entry: Entry, changes: Changes) -> bool:
    authority = table.authority
    # To a player, what they cannot see must be as if it had not happened.
    if not (authority.is_campaign_gm or text_for(authority.viewer, entry)):
        return True
    if _in_fight(entry, changes):
        return False
    if entry.member == table.caller.member:
        return authority.is_gm and _obstacle(table, entry, changes) is not None
    return table.encounter is not None or not authority.is_campaign_gm


def _obstacle(table: Table, entry: Entry, changes: Changes) -> str | None:
    if any(map(_changes_gm_role, changes)) and not table.caller.manages_server:
        return "The last change here set gm-role, which takes Manage Server to undo."
    if table.authority.is_campaign_gm:
        return None
    gm = table.authority.title
    if _in_fight(entry, changes):
        if not ran(table.authority.viewer, entry):
            return "The last change here was in a fight. Only its GM can undo it."
        return f"The last change here was {gm}'s, so only {gm} can undo it." if entry.by_gm else None
    if entry.by_gm or not all(
        change.kind in ("combatant", "member") and not _channel(change) for change in changes
    ):
        return f"Only {gm} can undo the last change here, {entry.command}."
    return f"The last change here rolled dice, so only {gm} can undo it." if entry.rolled else None


def _in_fight(entry: Entry, changes: Changes) -> bool:
    return any(_channel(change) == entry.channel for change in changes)


def _channel(change: StoredChange[Any]) -> str | None:
    """The channel of the fight that a change was part of."""
    if change.kind == "combatant":
        return next(filter(None, (one and one.bout.channel for one in (change.before, change.after))), None)
    return change.key if change.kind == "encounter" else None


def _changes_gm_role(change: StoredChange[Any]) -> bool:
    return change.kind == "house" and (change.before or House())[GM_ROLE] != change.after[GM_ROLE]


def _subject(change: Change) -> str:
    record = change.after or change.before
    if change.kind == "prepared" or (change.kind == "combatant" and not record.monster):
        return str(record.name)
    return {"house": "A house rule", "monster": "The bestiary"}.get(change.kind, "The fight")
