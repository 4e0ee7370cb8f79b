"""What is stored about a member or a server: handing it over, and erasing it."""

import asyncio
from typing import Annotated, Any, Literal

from hauberk.commands import access
from hauberk.commands.answers import Answer
from hauberk.commands.cog import About, Cog
from hauberk.markup import plural
from hauberk.reply import Message, Record, Reply, private
from hauberk.storage.documents import Kind
from hauberk.table import lookup
from hauberk.table.table import Table
from hauberk.views.archive import archive
from hauberk_rules.errors import Refusal
from hauberk_rules.records import replace

cog = Cog()

Scope = Annotated[Literal["mine", "server"], About("Your own data, or with Manage Server the whole server's")]


@cog.command("data export", by=access.DATA_HOLDER, slow=True)
async def export(table: Table, scope: Scope = "mine") -> Answer:
    """Get a copy of everything stored about you, or about this server."""
    whole, log = scope == "server", table.log
    records = table.records.stored.shelves if whole else _own_records(table)
    entries = table.errands.wait(lambda: log.everywhere(None if whole else table.caller.member))
    if not whole:  # an entry keeps only what its author was told at the time
        entries = [entry if entry.private else replace(entry, secret=None) for entry in entries]
    file = table.errands.wait(lambda: asyncio.to_thread(archive, records, entries))
    return private(
        "Here is everything that Hauberk stores about "
        + ("this server." if scope == "server" else "you here."),
        file=file,
    )


@cog.command("data delete", by=access.DATA_HOLDER)
async def delete(
    table: Table, scope: Scope = "mine", confirm: Annotated[bool, About("Yes, erase it for good")] = False
) -> Answer:
    """Erase everything stored about you, or about this server. Asks first."""
    if not confirm:
        lost = (
            f"all {plural(len(table.records.characters), 'character')}, every fight, "
            "the bestiary, the house rules and the log"
            if scope == "server"
            else f"your {plural(len(lookup.owned(table)), 'character')} and your entries in the log"
        )
        button = erase.button("Erase for good", scope, table.caller.member)
        return private(
            f"This erases {lost}, and cannot be undone.\nPress the button, or repeat with `confirm:True`.",
            button,
        )
    if scope == "server":
        table.records.erase()
    else:
        _erase_member(table)
    return Reply((Message("It is erased.", private=True),), Record("", "", erases=scope))


@cog.button("erase", "/data delete", by=access.DATA_HOLDER, style="danger", once=True)
async def erase(table: Table, scope: str, member: str) -> Answer:
    if member != table.caller.member:
        raise Refusal("That button is someone else's.")
    return await delete(table, "server" if scope == "server" else "mine", confirm=True)


def _own_records(table: Table) -> dict[Kind, dict[str, Any]]:
    me = table.caller.member
    return {
        # The order of joining would count the hidden.
        "combatant": {one.id: one.with_bout(seat=0) for one in lookup.owned(table)},
        "member": {me: table.records.members[me]} if me in table.records.members else {},
    }


def _erase_member(table: Table) -> None:
    me = table.caller.member
    for character in lookup.owned(table):
        if character.bout.channel is not None:
            table.records.fight_in(character.bout.channel).remove(table.records.combatants[character.id])
        del table.records.combatants[character.id]
    for channel in table.records.encounters:
        fight = table.records.fight_in(channel)
        gms, banned = (
            tuple(id_ for id_ in ids if id_ != me) for ids in (fight.encounter.gms, fight.encounter.banned)
        )
        fight.encounter = replace(fight.encounter, gms=gms, banned=banned)
    if me in table.records.members:
        del table.records.members[me]
