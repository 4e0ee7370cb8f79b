"""Rolling dice."""

from typing import Annotated

from msgspec import json

from hauberk.commands import access
from hauberk.commands import options as o
from hauberk.commands.answers import Answer
from hauberk.commands.cog import About, Cog
from hauberk.markup import bold, escape, lines
from hauberk.reply import Message, Reply, ToLog
from hauberk.table.table import Table
from hauberk.views.working import written_out
from hauberk_rules.dice import parse, roll
from hauberk_rules.errors import Refusal
from hauberk_rules.names import tidy

cog = Cog()

_ROOM = 1_800  # of a message's 2,000 characters


@cog.command("roll", by=access.ANYONE)
async def roll_dice(
    table: Table,
    dice: o.Notation,
    label: Annotated[str, About("What the roll is for", longest=100)] = "",
    times: Annotated[int, About("Roll it several times", (1, 25))] = 1,
    secret: Annotated[bool, About("Only you see it, and the GM in the log")] = False,
) -> Answer:
    """Roll dice."""
    expression = parse(dice)
    title = ": ".join(filter(None, (tidy(label), expression.label[:200])))
    heading, footing = (
        bold(title) if title else None,
        [f"-# {escape(reading)}" for reading in expression.readings],
    )
    room = max((_ROOM - len(lines(heading, *footing))) // times - 30, 20)
    rows, total = [], 0
    for _ in range(times):
        rolled = roll(dice, table.dice)
        rows.append(written_out(rolled, room))
        total += rolled.total
    text = lines(heading, *rows, f"Sum: **{total:,}**" if times > 1 else None, *footing)
    again = reroll.button("Roll again", str(table.records.number))
    record = ToLog(
        "" if secret else text,
        f"In secret: {text}" if secret else text,
        json.encode((dice, label, times, secret)).decode(),
    )
    return Reply((Message(text, secret, (again,)),), record, total=total)


@cog.button("reroll", "/roll", by=access.ANYONE)
async def reroll(table: Table, number: str) -> Answer:
    entry = await table.log.entry(int(number))
    here = entry is not None and entry.channel == table.caller.channel
    if not (entry and here and entry.memo) or (entry.private and entry.member != table.caller.member):
        raise Refusal("That roll is no longer in the log. Type it again with /roll.")
    dice, label, times, secret = json.decode(entry.memo, type=tuple[str, str, int, bool])
    return await roll_dice(table, dice, label, times, secret)
