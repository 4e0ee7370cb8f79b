"""One command from beginning to end: its handler, the turns on auto, the report, and any sequels."""

from collections.abc import Awaitable, Callable, Sequence

from hauberk.commands.answers import Answer
from hauberk.dispatch.report import report, turn_moved
from hauberk.dispatch.sequels import joined
from hauberk.reply import Reply
from hauberk.table.caller import Caller
from hauberk.table.host import Host
from hauberk.table.table import Sequel, Table
from hauberk.viewer.telltales import names_the_hidden
from hauberk_rules.acts.auto import play_on
from hauberk_rules.records import replace

PAUSED = "⏸️ That is as much as one command plays. `/encounter next` goes on."


async def play(
    host: Host,
    caller: Caller,
    name: str,
    handle: Callable[[Table], Awaitable[Answer]],
    named: Sequence[str] = (),
) -> Reply:
    """`named` is the text of the options that name combatants."""
    sequels: list[Sequel] = []

    async def attempt(table: Table) -> Reply:
        nonlocal sequels
        sequels = table.sequels  # those of the last attempt count
        # Asked beforehand, since the command may end the fight or bring the hidden out.
        to_gm = table.authority.is_gm
        telltale = to_gm and names_the_hidden(named, table.fight)
        answer = await handle(table)
        if isinstance(answer, Reply):
            return answer
        if (
            table.encounter
            and not answer.undoes
            and (answer.plays_on or answer.new_turn or turn_moved(table))
        ):
            play_on(table.fight)
        if table.budget.paused:
            table.note(PAUSED)
        asked = replace(answer, private=answer.private or telltale)
        return report(table, asked, to_gm=to_gm)

    reply = await host.play(caller, name, attempt)
    for there, sequel in sequels if reply.ok and not reply.repeated else ():
        reply = joined(reply, await play(host, there, name, sequel, named), caller.channel, there.channel)
    return reply
