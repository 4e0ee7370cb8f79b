"""Standing orders: having turns play themselves."""

from typing import Annotated

from hauberk.commands import access, suggest
from hauberk.commands import options as o
from hauberk.commands.answers import Answer, Report
from hauberk.commands.cog import About, Cog
from hauberk.commands.tickets import TICKET_HOLDER, holder, turn_of
from hauberk.markup import bold
from hauberk.table import lookup
from hauberk.table.table import Table
from hauberk.views.words import ranged
from hauberk_rules.acts.acts import Attack
from hauberk_rules.acts.checks import target_obstacle
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal

cog = Cog()


def _meant(table: Table, who: str | None) -> list[Combatant]:
    return lookup.group(table, who) if who else [lookup.actor(table, None)]


@cog.command("auto", by=access.owners("who", _meant))
async def auto(
    table: Table,
    who: Annotated[
        str, About("Who; by default yours. The GM may name a side", suggest=suggest.attackers, longest=6_000)
    ]
    | None = None,
    target: o.Target | None = None,
    off: Annotated[bool, About("Play them by hand again")] = False,
) -> Answer:
    """Have someone's turns play themselves."""
    meant, quarry = _meant(table, who), lookup.combatant(table, target) if target else None
    for one in meant:
        if quarry and (why := target_obstacle(table.fight.rules, one, Attack(), quarry)):
            raise Refusal(why)
        if quarry and quarry.status != "up":
            raise Refusal(f"{quarry.name} is {quarry.status}, and those on auto attack only the standing.")
        if quarry and quarry.bout.side == one.bout.side:
            raise Refusal(f"{quarry.name} is on {one.name}'s own side.")
    return _order(table, meant, on=not off, quarry=quarry)


@cog.button("auto", "/auto", by=TICKET_HOLDER)
async def start_auto(table: Table, ticket: str) -> Answer:
    return _order(table, _with_its_side(table, turn_of(table, ticket)), on=True)


@cog.button("auto_off", "/auto", by=TICKET_HOLDER)
async def stop_auto(table: Table, ticket: str) -> Answer:
    return _order(table, _with_its_side(table, holder(table, ticket)), on=False)


@cog.button("play_on", "/encounter next", by=TICKET_HOLDER, style="primary")
async def resume(table: Table, ticket: str) -> Answer:
    return resumed(table, turn_of(table, ticket))


def resumed(table: Table, who: Combatant) -> Report:
    if not who.bout.auto:
        raise Refusal(f"{who.name} is no longer on auto.")
    table.put(who)  # a round in which nothing changes is still what /undo takes back next
    return Report(plays_on=True)


def _with_its_side(table: Table, who: Combatant) -> list[Combatant]:
    """One press serves for all the monsters of a side."""
    side = (
        one for one in table.fight.roster if one.monster and one.bout.side == who.bout.side and not one.gone
    )
    return list(side) if who.monster else [who]


def _order(table: Table, meant: list[Combatant], *, on: bool, quarry: Combatant | None = None) -> Report:
    table.put(*(one.with_bout(auto=on, quarry=quarry.id if on and quarry else None) for one in meant))
    for alike in filter(
        None, ([one for one in meant if one.bout.hidden == hidden] for hidden in (False, True))
    ):
        names, several = f"**{ranged(one.name for one in alike)}**", len(alike) > 1
        told = f"{names} {'are' if several else 'is'} {'on' if on else 'off'} auto"
        if on and quarry and not quarry.bout.hidden:
            told += f", going for {bold(quarry.name)}"
        table.note(told + "\n-# `/auto off:True` ends it." * on, *alike)
    current = table.fight.current
    return Report(plays_on=current is not None and any(one.id == current.id for one in meant))
