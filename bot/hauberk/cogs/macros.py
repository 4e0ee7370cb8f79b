"""A member's own names for dice."""

from typing import Annotated

from hauberk.commands import access, macros, suggest
from hauberk.commands.answers import Answer
from hauberk.commands.cog import About, Cog
from hauberk.commands.options import Notation
from hauberk.markup import bold, escape, lines
from hauberk.reply import Message, Reply, ToLog, private
from hauberk.storage.documents import Macros
from hauberk.table.table import Table
from hauberk_rules import limits
from hauberk_rules.dice import parse
from hauberk_rules.errors import Refusal
from hauberk_rules.names import tidy

cog = Cog()

Name = Annotated[
    str, About("One word, such as sneak", suggest=suggest.names(lambda table, _: macros.own(table)))
]


@cog.command("macro set", by=access.ANYONE)
async def set_macro(table: Table, name: Name, dice: Notation) -> Answer:
    """Name some dice, to use wherever dice are typed: /roll sneak+2."""
    name, own = macros.valid_name(name), macros.own(table)
    parse(dice)
    if name not in own and len(own) >= limits.MACROS:
        raise Refusal(f"A member has at most {limits.MACROS} macros. /macro remove takes one away.")
    was = f"-# It was {escape(own[name])}" if name in own else None
    return _keep(table, own | {name: tidy(dice)}, lines(_line(name, tidy(dice)), was))


@cog.command("macro list", by=access.ANYONE)
async def list_macros(table: Table) -> Answer:
    """See your macros."""
    listing = lines(*(_line(name, dice) for name, dice in sorted(macros.own(table).items())))
    return private(listing or "You have no macros. Make one with `/macro set name:sneak dice:d20+4`.")


@cog.command("macro remove", by=access.ANYONE)
async def remove_macro(table: Table, name: Name) -> Answer:
    """Forget one of your macros."""
    rest = dict(macros.own(table))
    if not (dice := rest.pop(key := macros.key(name), None)):
        raise Refusal(f"You have no macro called “{key[:60]}”. /macro list shows yours.")
    return _keep(table, rest, f"Removed {_line(key, dice)}")


def _line(name: str, dice: str) -> str:
    return f"{bold(name)}: {escape(dice)}"


def _keep(table: Table, own: dict[str, str], told: str) -> Reply:
    """Macros are nobody else's business, so the log keeps nothing of them."""
    if own:
        table.records.macros[table.caller.member] = Macros(own)
    else:
        del table.records.macros[table.caller.member]
    return Reply((Message(told, private=True),), ToLog("", "", undoable=False))
