"""Taking back a change, by putting its records back as they were. Nothing is ever replayed."""

from collections.abc import Sequence
from typing import Any

from hauberk.campaign.context import Context
from hauberk.campaign.roster import check_characters
from hauberk.storage.erasure import UNDO_DEPTH
from hauberk.storage.records import Change, Entry, StoredChange, whole
from hauberk.visibility import ran, text_for
from hauberk_rules.errors import Refusal
from hauberk_rules.house import GM_ROLE, House

Changes = Sequence[StoredChange[Any]]

_NOTHING = f"There is nothing left to undo in this channel. The last {UNDO_DEPTH} changes are kept."


async def undo(ctx: Context) -> tuple[Entry, list[Change]]:
    """Undo the last change in this channel that is any of the caller's business, and return what it was."""
    async for entry, stored in ctx.log.changes():
        if not _passed_over(ctx, entry, stored):
            break
    else:
        raise Refusal(_NOTHING)
    if why := _obstacle(ctx, entry, stored):
        raise Refusal(why)
    if not (changes := whole(stored, ctx.encounter)):
        raise Refusal(_NOTHING)
    for change in changes:
        # Which character is active is a mere preference, and no reason to refuse.
        if not ctx.records.revert(change) and change.kind != "member":
            raise Refusal(
                f"{_subject(change)} has changed since, elsewhere or by another hand. Undo that first."
            )
    check_characters(ctx)
    return entry, changes


def _passed_over(ctx: Context, entry: Entry, changes: Changes) -> bool:
    permissions = ctx.permissions
    # To a player, what they cannot see must be as if it had not happened.
    if not (permissions.is_campaign_gm or text_for(permissions.viewer, entry)):
        return True
    if _in_fight(entry, changes):
        return False
    if entry.member == ctx.caller.member:
        return permissions.is_gm and _obstacle(ctx, entry, changes) is not None
    return ctx.encounter is not None or not permissions.is_campaign_gm


def _obstacle(ctx: Context, entry: Entry, changes: Changes) -> str | None:
    if any(map(_changes_gm_role, changes)) and not ctx.caller.manages_server:
        return "The last change here set gm-role, which takes Manage Server to undo."
    if ctx.permissions.is_campaign_gm:
        return None
    gm = ctx.permissions.title
    if _in_fight(entry, changes):
        if not ran(ctx.permissions.viewer, entry):
            return "The last change here was in a fight. Only its GM can undo it."
        return f"The last change here was {gm}'s, so only {gm} can undo it." if entry.by_gm else None
    if entry.by_gm or not all(
        change.kind in ("combatant", "member", "loot") and not _channel(change) for change in changes
    ):
        return f"Only {gm} can undo the last change here, {entry.command}."
    return f"The last change here rolled dice, so only {gm} can undo it." if entry.rolled else None


def _in_fight(entry: Entry, changes: Changes) -> bool:
    return any(_channel(change) == entry.channel for change in changes)


def _channel(change: StoredChange[Any]) -> str | None:
    """The channel of the fight that a change was part of."""
    if change.kind == "combatant":
        return next(filter(None, (one and one.state.channel for one in (change.before, change.after))), None)
    return change.key if change.kind == "encounter" else None


def _changes_gm_role(change: StoredChange[Any]) -> bool:
    return change.kind == "house" and (change.before or House())[GM_ROLE] != change.after[GM_ROLE]


def _subject(change: Change) -> str:
    record = change.after or change.before
    if change.kind == "prepared" or (change.kind == "combatant" and not record.monster):
        return str(record.name)
    return {"house": "A house rule", "monster": "The bestiary", "loot": "The loot"}.get(
        change.kind, "The fight"
    )
