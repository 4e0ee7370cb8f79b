"""Looking back, and taking back."""

import asyncio
from typing import Annotated

from hauberk.commands.cog import About, Cog
from hauberk.commands.report import note, report
from hauberk.markup import escape, lines, strike
from hauberk.reply import Button, File, Reply, private
from hauberk.storage.documents import Entry
from hauberk.table import undo as undoing
from hauberk.table.table import Table
from hauberk.views import log as view
from hauberk_rules.errors import Refusal

cog = Cog()

_LINES_RECALLED = 4
_LOOK_BACK = 200  # entries, since those that are secret are not counted


@cog.command("undo")
async def undo(table: Table) -> Reply:
    """Take back this channel's last change, whole."""
    entry = await undoing.undo(table)

    def undone(text: str) -> str:
        recalled = (line if len(line) < 400 else "…" for line in strike(text).split("\n")[:_LINES_RECALLED])
        return lines(f"↩️ Undid {escape(entry.member_name)}'s {entry.command}", *recalled)

    # A server GM may undo a secret without being told what it was.
    insider = _knows_secret(table, entry) and (table.is_gm or not table.encounter)
    secret = entry.secret if entry.secret and insider else entry.public
    note(table, entry.public and undone(entry.public), secret=undone(secret))
    return report(table)


@cog.command("log")
async def log(
    table: Table,
    count: Annotated[int, About("How many entries; by default 10", (1, 100))] = 10,
    whole: Annotated[bool, About("Get the whole of the latest fight as a file")] = False,
) -> Reply:
    """See who did what in this channel, with every die."""
    entries = await table.store.entries(table.caller.server, channel=table.caller.channel, most=_LOOK_BACK)
    fight = (
        table.encounter.id
        if table.encounter
        else next((entry.fight for entry in entries if entry.fight), None)
    )
    if whole:
        return await record(table, fight or "")
    told = view.readable(entries, lambda entry: _knows_secret(table, entry))[-count:]
    buttons = [Button("Fight record", "record", (fight,))] if fight else []
    return private(view.on_screen(told) or "Nothing has happened in this channel yet.", *buttons)


@cog.button("/log")
async def record(table: Table, fight: str) -> Reply:
    async with table.aside():
        entries = await table.store.entries(table.caller.server, channel=table.caller.channel)
    of_the_fight = (entry for entry in entries if entry.fight == fight)
    if not (told := view.readable(of_the_fight, lambda entry: _knows_secret(table, entry))):
        raise Refusal("The log holds no such fight. /log shows what it does hold.")
    async with table.aside():
        return private(
            "The whole record of the fight.",
            file=File("fight.txt", await asyncio.to_thread(view.as_file, told)),
        )


def _knows_secret(table: Table, entry: Entry) -> bool:
    """One who was answered privately knows what they were told. The GM knows all that happens in a fight."""
    if entry.private and entry.member == table.caller.member:
        return True
    if entry.command.startswith("/bestiary"):
        return table.is_server_gm
    return undoing.runs(table, entry) if entry.fight else table.is_server_gm
