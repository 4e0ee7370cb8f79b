"""Letting time pass for the turn timers, and setting off those that are due."""

from collections.abc import Awaitable, Callable
from functools import partial

from hauberk.cogs.turn import turn_buttons
from hauberk.commands.answers import Answer, Report
from hauberk.dispatch.play import play
from hauberk.markup import bold, listed, mention, span_of_time
from hauberk.reply import Message, Reply
from hauberk.storage import timers
from hauberk.storage.timers import Timer
from hauberk.table import timing
from hauberk.table.caller import Caller
from hauberk.table.host import Host
from hauberk.table.table import Table
from hauberk_rules.errors import Refusal
from hauberk_rules.turns.encounter import Slot

Announce = Callable[[str, str, Message], Awaitable[bool]]  # in a server's channel; whether it arrived


async def tick(host: Host, some: list[Timer], since: float, announce: Announce) -> None:
    """Count the time from `since` until now, through all of which the players could have played."""
    for timer in await timers.count(host.store, some, int(since), int(host.clock())):
        if timer.left > 0:
            continue
        if timer.reminded:
            # The log takes a token once, so of all the processes that find this due, one acts.
            token = f"pass_turn {timer.server} {timer.channel} {timer.started}"
            await _set_off(host, timer, pass_turn, announce, token)
        elif await timers.claim_reminder(host.store, timer) and await _set_off(host, timer, remind, announce):
            await timers.mark_reminded(host.store, timer, int(host.clock()))


async def _set_off(
    host: Host,
    timer: Timer,
    handler: Callable[[Timer, Table], Awaitable[Answer]],
    announce: Announce,
    token: str | None = None,
) -> bool:
    """Whether it was done, and all that it had to say has reached the channel."""
    caller = Caller(
        server=timer.guild,
        channel=timer.channel,
        parent=timer.parent,
        member="",
        name="the timer",
        token=token,
    )
    reply = await play(host, caller, "/encounter next", partial(handler, timer))
    if not reply.ok or reply.repeated:
        return False
    for message in reply.messages:
        if not message.private and not await announce(timer.guild, timer.channel, message):
            return False
    return True


async def remind(timer: Timer, table: Table) -> Answer:
    """Each is pinged in a message with their own buttons."""
    fight = table.fight
    then = (
        "A whole round has passed with nobody playing, so the timer waits until someone does."
        if timer.unattended
        else f"The timer passes it in {span_of_time(timer.allowed - timer.allowed // 2)}."
    )
    messages: dict[str, Message] = {}
    for slot in _still_awaited(timer, table):
        who = fight.combatants[slot.who]
        text = f"⏳ {bold(who.name)} has a turn to take {mention(who.owner or '')}\n-# {then}"
        messages.setdefault(
            who.id, Message(text, buttons=turn_buttons(fight, slot), pings=tuple(filter(None, [who.owner])))
        )
    return Reply(tuple(messages.values()))


async def pass_turn(timer: Timer, table: Table) -> Answer:
    fight, slots = table.fight, _still_awaited(timer, table)
    late = dict.fromkeys(fight.combatants[slot.who].name for slot in slots)
    table.note(f"⌛ Time is up for **{listed(late)}**, after {span_of_time(timer.allowed)}.")
    unread = {slot.who: fight.combatants[slot.who].bout.recollection for slot in slots}
    fight.end_slots(slots)
    # They have not acted, so what befell them is still news.
    table.put(*(fight.combatants[id_].with_bout(recollection=then) for id_, then in unread.items()))
    return Report()


def _still_awaited(timer: Timer, table: Table) -> list[Slot]:
    now = timing.timer_for(table.records, timer.channel, table.now)
    if not (now and now.running and timer.covers(now)):
        raise Refusal("The turn was taken just in time.")
    return timing.awaited(table.records, timer.channel)
