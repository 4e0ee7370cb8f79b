"""The GM's hand in a fight: damage, area effects, lasting effects, and setting figures outright."""

from typing import Annotated, Literal

from hauberk.commands import access, suggest
from hauberk.commands import options as o
from hauberk.commands.answers import Answer, Report
from hauberk.commands.cog import About, Cog
from hauberk.markup import bold, escape, plural
from hauberk.table import lookup
from hauberk.table.table import Table
from hauberk.views import working
from hauberk_rules import limits
from hauberk_rules.combatants.combatant import Combatant, Effect
from hauberk_rules.dice import roll
from hauberk_rules.errors import Refusal, within
from hauberk_rules.events import AmountRolled
from hauberk_rules.gear.inventory import find_item
from hauberk_rules.gear.items import Piece
from hauberk_rules.harm import health, saves
from hauberk_rules.harm.damage import Area, Damage
from hauberk_rules.harm.effects import add_effect, end_effects
from hauberk_rules.harm.path import harm
from hauberk_rules.names import choose, fold, valid_name
from hauberk_rules.records import replace
from hauberk_rules.tables.saves import Element, Save
from hauberk_rules.turns.hiding import hide, show

cog = Cog()


@cog.command("encounter damage", by=access.GM)
async def deal_damage(table: Table, targets: o.Targets, amount: o.Amount) -> Answer:
    """Deal damage that ignores armor, evasion points first."""
    fight = table.fight
    victims, rolled = lookup.group(table, targets), roll(amount, table.dice)
    fight.tell(AmountRolled(victims, "", rolled, "damage"))
    for victim in victims:
        fight.update(harm(fight, victim, Damage(rolled.total)))
    return Report()


@cog.command("encounter area", by=access.GM)
async def area(
    table: Table,
    targets: o.Targets,
    damage: o.Amount,
    element: Annotated[Element, About("What armor saves against; by default magical-fire")] = "magical-fire",
    save: Annotated[Literal[Save, "none"], About("The save for half; by default spell")] = "spell",
) -> Answer:
    """Catch several in a fireball or the like, with saves for them and their armor."""
    fight = table.fight
    victims, rolled = lookup.group(table, targets), roll(damage, table.dice)
    fight.tell(AmountRolled(victims, element.replace("-", " ").capitalize(), rolled, "damage"))
    for victim in victims:
        saved = save != "none" and saves.save(fight, victim, save)
        fight.update(harm(fight, victim, Damage(rolled.total), Area(element, saved)))
    return Report()


@cog.command("encounter effect", by=access.GM)
async def effect(
    table: Table,
    targets: o.Targets,
    name: Annotated[str, About("What they are, such as blessed or asleep", suggest=suggest.effects)],
    rounds: Annotated[
        int,
        About(
            "How long; this round counts if they can still act in it. By default until cleared", limits.ROUNDS
        ),
    ]
    | None = None,
    hit: Annotated[int, About("Added to their attack rolls", limits.MODIFIER)] = 0,
    damage: Annotated[int, About("Added to their damage", limits.MODIFIER)] = 0,
    defense: Annotated[int, About("Taken from attack rolls against them", limits.MODIFIER)] = 0,
    skip: Annotated[bool, About("They lose their turns")] = False,
) -> Answer:
    """Lay an effect on someone: blessed, surprised, asleep."""
    fight = table.fight
    laid = Effect(valid_name(name), hit=hit, damage=damage, defense=defense, skip=skip)
    modifiers = {"to hit": hit, "damage": damage, "defense": defense}
    terms = [f"{working.signed(size)} {what}" for what, size in modifiers.items() if size] + [
        "loses turns"
    ] * skip
    what = (
        bold(laid.name)
        + (f" for {plural(rounds, 'round')}" if rounds else "")
        + (f" ({', '.join(terms)})" if terms else "")
    )
    for bearer in lookup.group(table, targets):
        fight.update(add_effect(fight, bearer, laid, rounds))
        table.note(f"{bold(bearer.name)} is {what}", bearer)
    return Report()


@cog.command("encounter clear", by=access.GM)
async def clear(
    table: Table,
    targets: o.Targets,
    name: Annotated[str, About("The effect to end", suggest=suggest.effects)],
) -> Answer:
    """End an effect."""
    fight = table.fight
    bearers = lookup.group(table, targets)
    meant = choose(
        name, {effect.name: None for one in bearers for effect in one.bout.effects}, "effect on them called"
    )
    for bearer in bearers:
        fight.update(
            end_effects(fight, bearer, [one for one in bearer.bout.effects if fold(one.name) == fold(meant)])
        )
    return Report()


@cog.command("encounter set", by=access.GM)
async def set_figures(
    table: Table,
    who: o.Who,
    hp: Annotated[int, About("Hit points now, up to the maximum; this can revive", (-9_999, 9_999))]
    | None = None,
    ep: o.Evasion | None = None,
    item: o.Item | None = None,
    points: Annotated[int, About("The points that the item has left", limits.POINTS)] | None = None,
    fumbles: Annotated[int, About("The weapon's fumble count", limits.POINTS)] | None = None,
    hidden: Annotated[bool, About("Hide a monster, or show it")] | None = None,
) -> Answer:
    """Set someone's hit points, evasion points or wear outright; hide or show a monster."""
    fight = table.fight
    one, changes = lookup.combatant(table, who), []
    if hp is not None:
        changes.append(f"hit points {one.hp} → {hp}")
        one = health.at_hp(table.records.house, one, within("hp", hp, (-9_999, one.max_hp)))
    if ep is not None:
        if not one.max_ep and ep:
            raise Refusal(f"{one.name} has no evasion points to set.")
        changes.append(f"evasion points {one.ep} → {ep}")
        one = replace(one, ep=within("ep", ep, (0, one.max_ep)))
    if (item, points, fumbles) != (None, None, None):
        one, change = _set_wear(one, item, points, fumbles)
        changes.append(change)
    if not changes and hidden is None:
        raise Refusal("Say what to set: hp, ep, hidden, or an item with its points or fumbles.")
    if changes:
        secret = f"The GM sets {bold(one.name)}'s {', '.join(changes)}"
        table.note(f"The GM adjusts {bold(one.name)}", one, secret=secret)
    if one.status != fight.combatants[one.id].status:
        table.note(f"{bold(one.name)} is **{one.status}**", one)
    fight.update(one)
    if hidden and not one.bout.hidden:
        table.note(f"{bold(one.name)} slips out of sight", one)
        hide(fight, one)
    if hidden is False:
        show(fight, one)
    return Report(private=True)


def _set_wear(
    owner: Combatant, name: str | None, points: int | None, fumbles: int | None
) -> tuple[Combatant, str]:
    item = find_item(owner, name) if name else owner.holding() if points is None else None
    if isinstance(item, Piece) and points is not None and fumbles is None:
        mended = replace(item, points=within("points", points, (0, item.max)))
        return owner.swap(item, mended), f"{escape(item.name)} {item.points} → {points} points"
    if item and not isinstance(item, Piece) and fumbles is not None and points is None:
        return owner.swap(
            item, replace(item, fumbles=fumbles)
        ), f"{escape(item.name)} {item.fumbles} → {fumbles} fumbles"
    raise Refusal("Name armor or a shield with points (item:torso points:5), or a weapon with fumbles.")
