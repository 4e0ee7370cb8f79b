"""Putting gear on, taking it off, and passing it around."""

from typing import Annotated

from hauberk.commands import options as o
from hauberk.commands import suggest
from hauberk.commands.cog import About, Cog
from hauberk.commands.report import note, report
from hauberk.markup import bold, escape, lines, listed
from hauberk.reply import Reply
from hauberk.table import lookup
from hauberk.table.permissions import governs, require_control, require_free_hand
from hauberk.table.roster import by_hand
from hauberk.table.table import Table
from hauberk.views.sheet import outfit
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.gear import inventory
from hauberk_rules.gear.items import Item, Piece
from hauberk_rules.names import fold

cog = Cog()


@cog.command("character equip")
async def equip(
    table: Table,
    character: o.Anyone | None = None,
    armor: o.Armor | None = None,
    location: Annotated[str, About("Where the armor goes; by default everywhere", suggest=suggest.locations)]
    | None = None,
    shield: o.Shield | None = None,
    weapon: o.Weapon | None = None,
    offhand: o.Offhand | None = None,
) -> Reply:
    """Wear or wield something: from the pack if it is there, else new."""
    if (armor, shield, weapon, offhand) == (None, None, None, None):
        raise Refusal("Say what to equip: armor, shield, weapon or offhand.")
    who = lookup.anyone(table, character)
    if (armor, shield) != (None, None):
        require_free_hand(table, who, "change its armor or shield")
    change_gear(table, who, armor=armor, location=location, shield=shield, weapon=weapon, offhand=offhand)
    return report(table)


def change_gear(table: Table, who: Combatant, **gear: str | None) -> None:
    require_control(table, who)
    after = inventory.equip(table.rules(who.ruleset), who, **gear)
    # New things go to the end of the pack.
    made: list[Item] = [*after.armor[len(who.armor) :], *after.weapons[len(who.weapons) :]]
    new = list(dict.fromkeys(item.model for item in made))
    if new:
        require_free_hand(table, who, "give it new gear. Choose a weapon from its pack")
        after = by_hand(after, "new gear", "", ", ".join(new))
    table.put(after)
    note(
        table,
        lines(f"{bold(who.name)} is equipped: {outfit(after)}", f"Brand new: {listed(new)}" if new else None),
        about=who,
    )


@cog.command("character unequip")
async def unequip(table: Table, item: o.Item, character: o.Anyone | None = None) -> Reply:
    """Put something in the pack, wear and all. item:armor takes it all off."""
    who = lookup.anyone(table, character)
    require_free_hand(table, who, "take its gear off")
    if fold(item) in ("armor", "armour"):
        stowed, name = inventory.equip(table.rules(who.ruleset), who, armor="none"), "armor"
    else:
        found = (fold(item) == "offhand" and who.holding("off")) or inventory.find_item(who, item)
        stowed, name = inventory.stow(who, found), found.name
    if stowed == who:
        raise Refusal(f"{who.name} is not wearing or holding that.")
    table.put(stowed)
    note(table, f"{bold(who.name)} puts the {escape(name)} in the pack", about=who)
    return report(table)


@cog.command("character give")
async def give(
    table: Table,
    item: o.Item,
    to: Annotated[str, About("Who gets it", suggest=suggest.anyone)],
    from_: Annotated[str, About("Who has it; the GM may loot the fallen", suggest=suggest.anyone)]
    | None = None,
) -> Reply:
    """Hand something over, wear and all."""
    giver, taker = lookup.anyone(table, from_), lookup.anyone(table, to)
    require_free_hand(table, giver, "hand its gear over")
    if taker.bout.channel is not None and not governs(table, taker):
        raise Refusal(f"{taker.name} is in a fight, where only the GM can hand them gear.")
    found = inventory.find_item(giver, item)
    giver, taker = inventory.give(giver, found, taker)
    table.put(giver, by_hand(taker, "given", "", f"{found.name} from {giver.name}"))
    told = (
        f"{bold(taker.name)} gets the {escape(found.name)} from {bold(giver.name)}, and puts it in the pack"
    )
    note(table, told, about=giver if giver.bout.hidden else taker)
    return report(table)


@cog.command("character drop")
async def drop(table: Table, item: o.Item, character: o.Anyone | None = None) -> Reply:
    """Be rid of something for good."""
    who = lookup.anyone(table, character)
    require_control(table, who)
    found = inventory.find_item(who, item)
    if isinstance(found, Piece):
        require_free_hand(table, who, "take its armor or shield away")
    table.put(who.swap(found, None))
    note(table, f"{bold(who.name)} drops the {escape(found.name)}", about=who)
    return report(table)
