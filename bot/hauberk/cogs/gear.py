"""Putting gear on, taking it off, and passing it around."""

from typing import Annotated

from hauberk.commands import access, suggest
from hauberk.commands import options as o
from hauberk.commands.answers import Answer, Report
from hauberk.commands.cog import About, Cog
from hauberk.markup import bold, escape, lines, listed
from hauberk.table import lookup
from hauberk.table.table import Table
from hauberk.views.sheet import outfit
from hauberk_rules.acts.acts import Draw
from hauberk_rules.acts.checks import obstacle
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.combatants.edits import note_edit
from hauberk_rules.errors import Refusal
from hauberk_rules.gear import inventory
from hauberk_rules.gear.items import Item, Piece
from hauberk_rules.names import fold

cog = Cog()


@cog.command("character equip", by=access.keeper("character"))
async def equip(
    table: Table,
    character: o.Anyone | None = None,
    armor: o.Armor | None = None,
    location: Annotated[str, About("Where the armor goes; by default everywhere", suggest=suggest.locations)]
    | None = None,
    shield: o.Shield | None = None,
    weapon: o.Weapon | None = None,
    offhand: o.Offhand | None = None,
) -> Answer:
    """Wear or wield something: from the pack if it is there, else new."""
    if (armor, shield, weapon, offhand) == (None, None, None, None):
        raise Refusal("Say what to equip: armor, shield, weapon or offhand.")
    who = lookup.anyone(table, character)
    if (armor, shield) != (None, None):
        table.authority.require_owner_or_fight_gm(who, "change its armor or shield")
    _require_able(table, who)
    after = inventory.equip(
        table.rules(who.ruleset),
        who,
        armor=armor,
        location=location,
        shield=shield,
        weapon=weapon,
        offhand=offhand,
    )
    # New things go to the end of the pack.
    made: list[Item] = [*after.armor[len(who.armor) :], *after.weapons[len(who.weapons) :]]
    new = list(dict.fromkeys(item.model for item in made))
    if new:
        table.authority.require_owner_or_fight_gm(who, "give it new gear. Choose a weapon from its pack")
        after = note_edit(after, "new gear", "", ", ".join(new))
    table.put(after)
    table.note(
        lines(f"{bold(who.name)} is equipped: {outfit(after)}", f"Brand new: {listed(new)}" if new else None),
        who,
    )
    return Report()


def _require_able(table: Table, who: Combatant) -> None:
    """In a fight, handling a weapon is an act."""
    if who.bout.channel != table.caller.channel:
        return
    if why := obstacle(table.fight, who, Draw(), by_gm=table.authority.is_gm):
        raise Refusal(why)


@cog.command("character unequip", by=access.keeper("character", "take its gear off"))
async def unequip(table: Table, item: o.Item, character: o.Anyone | None = None) -> Answer:
    """Put something in the pack, wear and all. item:armor takes it all off."""
    who = lookup.anyone(table, character)
    if fold(item) in ("armor", "armour"):
        stowed, name = inventory.equip(table.records.rules(who.ruleset), who, armor="none"), "armor"
    else:
        found = (fold(item) == "offhand" and who.holding("off")) or inventory.find_item(who, item)
        stowed, name = inventory.stow(who, found), found.name
    if stowed == who:
        raise Refusal(f"{who.name} is not wearing or holding that.")
    table.put(stowed)
    table.note(f"{bold(who.name)} puts the {escape(name)} in the pack", who)
    return Report()


@cog.command("character give", by=access.keeper("from", "hand its gear over"))
async def give(
    table: Table,
    item: o.Item,
    to: Annotated[str, About("Who gets it", suggest=suggest.anyone)],
    from_: Annotated[str, About("Who has it; the GM may loot the fallen", suggest=suggest.anyone)]
    | None = None,
) -> Answer:
    """Hand something over, wear and all."""
    giver, taker = lookup.anyone(table, from_), lookup.anyone(table, to)
    table.authority.require_gm_if_fighting(taker, "hand them gear")
    found = inventory.find_item(giver, item)
    giver, taker = inventory.give(giver, found, taker)
    table.put(giver, note_edit(taker, "given", "", f"{found.name} from {giver.name}"))
    told = (
        f"{bold(taker.name)} gets the {escape(found.name)} from {bold(giver.name)}, and puts it in the pack"
    )
    table.note(told, giver, taker)
    return Report()


@cog.command("character drop", by=access.keeper("character"))
async def drop(table: Table, item: o.Item, character: o.Anyone | None = None) -> Answer:
    """Be rid of something for good."""
    who = lookup.anyone(table, character)
    found = inventory.find_item(who, item)
    if isinstance(found, Piece):
        table.authority.require_owner_or_fight_gm(who, "take its armor or shield away")
    _require_able(table, who)
    table.put(who.swap(found, None))
    table.note(f"{bold(who.name)} drops the {escape(found.name)}", who)
    return Report()
