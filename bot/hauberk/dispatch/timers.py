"""Letting time pass for the turn timers, and setting off those that are due."""

from collections.abc import Awaitable, Callable
from functools import partial

from hauberk.campaign.timers import awaited, timer_for
from hauberk.campaign.transaction import CommandRunner
from hauberk.cogs.turn import turn_buttons
from hauberk.commands import Answer, Context, Report
from hauberk.dispatch.registry import play
from hauberk.markup import bold, listed, mention, span_of_time
from hauberk.reply import Caller, Message, Reply
from hauberk.storage.timers import Timer, claim_reminder, count, mark_reminded
from hauberk.visibility import Viewer
from hauberk_rules.errors import Refusal
from hauberk_rules.model.encounter import Slot

Announce = Callable[[str, str, Message], Awaitable[bool]]  # in a server's channel; whether it arrived


async def tick(runner: CommandRunner, some: list[Timer], since: float, announce: Announce) -> None:
    """Count the time from `since` until now, through all of which the players could have played."""
    for timer in await count(runner.store, some, int(since), int(runner.clock())):
        if timer.left > 0:
            continue
        if timer.reminded:
            # The log takes a token once, so of all the processes that find this due, one acts.
            token = f"pass_turn {timer.server} {timer.channel} {timer.started}"
            await _set_off(runner, timer, pass_turn, announce, token)
        elif await claim_reminder(runner.store, timer) and await _set_off(runner, timer, remind, announce):
            await mark_reminded(runner.store, timer, int(runner.clock()))


async def _set_off(
    runner: CommandRunner,
    timer: Timer,
    handler: Callable[[Timer, Context], Awaitable[Answer]],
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
    reply = await play(runner, caller, "/encounter next", partial(handler, timer))
    if not reply.ok or reply.repeated:
        return False
    for message in reply.messages:
        if not message.private and not await announce(timer.guild, timer.channel, message):
            return False
    return True


async def remind(timer: Timer, ctx: Context) -> Answer:
    """Each is pinged in a message with their own buttons."""
    fight = ctx.fight
    then = (
        "A whole round has passed with nobody playing, so the timer waits until someone does."
        if timer.unattended
        else f"The timer passes it in {span_of_time(timer.allowed - timer.allowed // 2)}."
    )
    messages: dict[str, Message] = {}
    for slot in _still_awaited(timer, ctx):
        who = Viewer.everyone(ctx.records.house).combatant(fight.combatants[slot.who])
        text = f"⏳ {bold(who.name)} has a turn to take {mention(who.owner or '')}\n-# {then}"
        messages.setdefault(
            who.id, Message(text, buttons=turn_buttons(fight, slot), pings=tuple(filter(None, [who.owner])))
        )
    return Reply(tuple(messages.values()))


async def pass_turn(timer: Timer, ctx: Context) -> Answer:
    fight, slots = ctx.fight, _still_awaited(timer, ctx)
    late = dict.fromkeys(fight.combatants[slot.who].name for slot in slots)
    ctx.note(f"⌛ Time is up for **{listed(late)}**, after {span_of_time(timer.allowed)}.")
    unread = {slot.who: fight.combatants[slot.who].state.last_seen for slot in slots}
    fight.end_slots(slots)
    # They have not acted, so what befell them is still news.
    ctx.put(*(fight.combatants[id_].with_state(last_seen=then) for id_, then in unread.items()))
    return Report()


def _still_awaited(timer: Timer, ctx: Context) -> list[Slot]:
    now = timer_for(ctx.records, timer.channel, ctx.now)
    if not (now and now.running and timer.covers(now)):
        raise Refusal("The turn was taken just in time.")
    return awaited(ctx.records, timer.channel)
