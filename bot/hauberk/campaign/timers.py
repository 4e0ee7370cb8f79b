"""Whom a fight is waiting for, and what a command does to its turn timer."""

from collections.abc import Iterator
from functools import partial

from hauberk.campaign.records import Records
from hauberk.storage import timers
from hauberk.storage.store import Statement
from hauberk.storage.timers import Timer
from hauberk_rules.house import TURN_TIMER
from hauberk_rules.model import replace
from hauberk_rules.model.encounter import Slot


def awaited(records: Records, channel: str) -> list[Slot]:
    """The turn, and in open order the rest of the round, so far as players, not GMs, play them by hand."""
    fight = records.fight_in(channel)
    encounter = fight.encounter
    if not encounter.slot:
        return []
    untimed = (None, *(records.info or encounter).gms)
    slots = (encounter.slot, *filter(fight.pending, encounter.future if fight.open_order else ()))
    owners = ((slot, fight.combatants[slot.who]) for slot in slots)
    return [slot for slot, who in owners if who.owner not in untimed and not who.state.auto]


def timer_for(records: Records, channel: str, now: int) -> Timer | None:
    """As it would be if it began now."""
    allowed = records.house[TURN_TIMER]
    if records.deleted or not allowed or not (encounter := records.encounter_in(channel)):
        return None
    slots = awaited(records, channel)
    return Timer(
        server=records.campaign,
        channel=channel,
        parent=encounter.parent,
        round=encounter.round,
        awaited=" ".join(f"{slot.who}/{slot.nth}" for slot in slots),
        allowed=allowed,
        running=encounter.slot in slots,
        started=records.number,
        attended=encounter.round,
        counted=now,
    )


def adjustments(records: Records, attended: str | None, now: int) -> Iterator[Statement]:
    """`attended` is the channel in which a person has just been seen to act, if one has."""
    stored = records.stored
    if not (records.house[TURN_TIMER] or stored.house[TURN_TIMER]):
        return
    fights = stored.by_kind["encounter"]
    channels = records.fights_changed() | (fights.keys() & {attended})
    if records.directory != stored.directory:  # a player may have become a GM
        channels |= fights.keys()
    for channel in sorted(channels):
        if fresh := timer_for(records, channel, now):
            acted_in = fights[channel].round if channel == attended and channel in fights else None
            yield timers.revise(records.campaign, channel, partial(_carried_on, fresh, acted_in))
        else:
            yield timers.remove(records.campaign, channel)


def _carried_on(fresh: Timer, acted_in: int | None, old: Timer | None) -> Timer:
    if old is None or old.allowed != fresh.allowed:
        return fresh
    # An undo may have gone back a round.
    fresh = replace(fresh, attended=old.attended if acted_in is None else min(acted_in, fresh.round))
    if not old.covers(fresh) or (old.unattended and acted_in is not None):
        return fresh
    return replace(
        fresh,
        running=fresh.running and not (old.unattended and old.reminded),
        started=old.started,
        counted=old.counted if old.running else fresh.counted,
        waited=old.waited,
        reminded=old.reminded,
    )
