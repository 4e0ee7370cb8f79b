"""The working behind a summary."""

from hauberk.commands import access
from hauberk.commands.answers import Answer
from hauberk.commands.cog import Cog
from hauberk.reply import private
from hauberk.table.table import Table
from hauberk.viewer.entries import reading
from hauberk_rules.errors import Refusal

cog = Cog()


@cog.button("working", "/log", by=access.ANYONE)
async def working(table: Table, number: str) -> Answer:
    entry = await table.log.entry(int(number))
    if not (
        entry and entry.channel == table.caller.channel and (text := reading(table.authority.viewer, entry))
    ):
        raise Refusal("That is no longer in the log.")
    return private(text)
