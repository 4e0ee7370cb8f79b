"""What is stored about a member or a server: handing it over, and erasing it."""

import asyncio
from typing import Annotated, Any, Literal

from hauberk.commands.cog import About, Cog
from hauberk.markup import plural
from hauberk.reply import Button, Message, Record, Reply, private
from hauberk.storage import erasure
from hauberk.storage.documents import Kind
from hauberk.table import lookup
from hauberk.table.permissions import require_manager
from hauberk.table.table import Table
from hauberk.views.archive import archive
from hauberk_rules.errors import Refusal
from hauberk_rules.records import replace

cog = Cog()

Scope = Annotated[Literal["mine", "server"], About("Your own data, or with Manage Server the whole server's")]


@cog.command("data export", slow=True)
async def export(table: Table, scope: Scope = "mine") -> Reply:
    """Get a copy of everything stored about you, or about this server."""
    caller = table.caller
    if scope == "server":
        require_manager(table, "export the server's data")
    records = table.stored.shelves if scope == "server" else _own_records(table)
    async with table.aside():
        entries = await table.store.entries(
            caller.server, member=None if scope == "server" else caller.member
        )
        file = await asyncio.to_thread(archive, records, entries, secrets=scope == "server")
    return private(
        "Here is everything that Hauberk stores about "
        + ("this server." if scope == "server" else "you here."),
        file=file,
    )


@cog.command("data delete")
async def delete(
    table: Table, scope: Scope = "mine", confirm: Annotated[bool, About("Yes, erase it for good")] = False
) -> Reply:
    """Erase everything stored about you, or about this server. Asks first."""
    if scope == "server":
        require_manager(table, "erase the server's data")
    if not confirm:
        lost = (
            f"all {plural(len(table.characters), 'character')}, every fight, "
            "the bestiary, the house rules and the log"
            if scope == "server"
            else f"your {plural(len(lookup.owned(table)), 'character')} and your entries in the log"
        )
        button = Button("Erase for good", "erase", (scope, table.caller.member), "danger")
        return private(
            f"This erases {lost}, and cannot be undone.\nPress the button, or repeat with `confirm:True`.",
            button,
        )
    table.undoable = False
    table.anonymous = True
    if scope == "server":
        _erase_server(table)
    else:
        _erase_member(table)
    return Reply((Message("It is erased.", private=True),), Record("", ""))


@cog.button("/data delete", once=True)
async def erase(table: Table, scope: str, member: str) -> Reply:
    if member != table.caller.member:
        raise Refusal("That button is someone else's.")
    return await delete(table, "server" if scope == "server" else "mine", confirm=True)


def _own_records(table: Table) -> dict[Kind, dict[str, Any]]:
    me = table.caller.member
    return {
        "combatant": {one.id: one for one in lookup.owned(table)},
        "member": {me: table.members[me]} if me in table.members else {},
    }


def _erase_server(table: Table) -> None:
    for kind, records in table.stored.shelves.items():
        for key in records:
            del table.shelf(kind)[key]
    table.statements.append(erasure.erase_log(table.caller.server))


def _erase_member(table: Table) -> None:
    me = table.caller.member
    for character in lookup.owned(table):
        if character.bout.channel is not None:
            table.fight_in(character.bout.channel).remove(table.combatants[character.id])
        del table.combatants[character.id]
    for channel in table.shelf("encounter"):
        fight = table.fight_in(channel)
        gms, barred = (
            tuple(id_ for id_ in ids if id_ != me) for ids in (fight.encounter.gms, fight.encounter.barred)
        )
        fight.encounter = replace(fight.encounter, gms=gms, barred=barred)
    if me in table.members:
        del table.members[me]
    table.statements += erasure.erase_member(table.caller.server, me)
