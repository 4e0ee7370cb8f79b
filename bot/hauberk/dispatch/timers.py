"""Letting time pass for the turn timers, and setting off those that are due."""

from collections.abc import Awaitable, Callable
from functools import partial

from hauberk.cogs.timer import pass_turn, remind
from hauberk.dispatch.play import play
from hauberk.reply import Message
from hauberk.storage import timers
from hauberk.storage.timers import Timer
from hauberk.table.caller import Caller
from hauberk.table.host import Host

Announce = Callable[[str, str, Message], Awaitable[None]]  # in a server's channel


async def tick(host: Host, some: list[Timer], since: float, announce: Announce) -> None:
    """Count the time from `since` until now, through all of which the players could have played."""
    for timer in await timers.count(host.store, some, int(since), int(host.clock())):
        if timer.left <= 0:
            await _set_off(host, timer, announce)


async def _set_off(host: Host, timer: Timer, announce: Announce) -> None:
    handler = pass_turn if timer.reminded else remind
    # The log takes a token once, so of all the processes that find this due, one acts.
    token = f"{handler.__name__} {timer.server} {timer.channel} {timer.started}"
    caller = Caller(
        server=timer.guild,
        channel=timer.channel,
        parent=timer.parent,
        member="",
        name="the timer",
        token=token,
    )
    reply = await play(host, caller, "/encounter next", partial(handler, timer))
    for message in reply.messages if reply.ok and not reply.repeated else ():
        if not message.private:
            await announce(timer.guild, timer.channel, message)
    if reply.ok and not timer.reminded:
        await timers.mark_reminded(host.store, timer)
