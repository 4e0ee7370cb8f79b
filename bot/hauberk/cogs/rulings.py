"""The GM's hand in a fight: damage, area effects, lasting effects, and setting figures outright."""

from typing import Annotated, Literal

from hauberk.commands import options as o
from hauberk.commands import suggest
from hauberk.commands.cog import About, Cog
from hauberk.commands.report import headline, note, report
from hauberk.markup import bold, escape, plural
from hauberk.reply import Reply
from hauberk.table import lookup
from hauberk.table.permissions import gm_fight
from hauberk.table.table import Table
from hauberk.views import working
from hauberk_rules import limits
from hauberk_rules.acts import actions
from hauberk_rules.combatants.combatant import Combatant, Effect
from hauberk_rules.dice import roll
from hauberk_rules.errors import Refusal, within
from hauberk_rules.events import Caught
from hauberk_rules.gear.inventory import find_item
from hauberk_rules.gear.items import Piece
from hauberk_rules.harm import health, saves
from hauberk_rules.names import choose, valid_name
from hauberk_rules.records import replace
from hauberk_rules.tables.saves import Element, Save

cog = Cog()


@cog.command("encounter damage")
async def deal_damage(table: Table, targets: o.Targets, amount: o.Amount) -> Reply:
    """Deal damage that ignores armor, evasion points first."""
    fight = gm_fight(table)
    victims, rolled = lookup.group(table, targets), roll(o.not_a_range(amount), table.dice)
    headline(table, working.amount(rolled, "damage"), victims)
    for victim in victims:
        fight.tell(Caught(victim))
        fight.update(health.wound(fight, victim, rolled.total))
    return report(table)


@cog.command("encounter area")
async def area(
    table: Table,
    targets: o.Targets,
    damage: o.Amount,
    element: Annotated[Element, About("What armor saves against; by default magical-fire")] = "magical-fire",
    save: Annotated[Literal[Save, "none"], About("The save for half; by default spell")] = "spell",
) -> Reply:
    """Catch several in a fireball or the like, with saves for them and their armor."""
    fight = gm_fight(table)
    victims, rolled = lookup.group(table, targets), roll(o.not_a_range(damage), table.dice)
    headline(
        table, f"**{element.replace('-', ' ').capitalize()}**: {working.amount(rolled, 'damage')}", victims
    )
    for victim in victims:
        fight.update(saves.catch(fight, victim, rolled.total, element, None if save == "none" else save))
    return report(table)


@cog.command("encounter effect")
async def effect(
    table: Table,
    targets: o.Targets,
    name: Annotated[str, About("What they are, such as blessed or asleep", suggest=suggest.effects)],
    rounds: Annotated[int, About("How long, this round included; by default until cleared", limits.ROUNDS)]
    | None = None,
    hit: Annotated[int, About("Added to their attack rolls", limits.MODIFIER)] = 0,
    damage: Annotated[int, About("Added to their damage", limits.MODIFIER)] = 0,
    defense: Annotated[int, About("Taken from attack rolls against them", limits.MODIFIER)] = 0,
    skip: Annotated[bool, About("They lose their turns")] = False,
) -> Reply:
    """Lay an effect on someone: blessed, surprised, asleep."""
    fight = gm_fight(table)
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
        actions.add_effect(fight, bearer, laid, rounds)
        note(table, f"{bold(bearer.name)} is {what}", about=bearer)
    return report(table)


@cog.command("encounter clear")
async def clear(
    table: Table,
    targets: o.Targets,
    name: Annotated[str, About("The effect to end", suggest=suggest.effects)],
) -> Reply:
    """End an effect."""
    fight = gm_fight(table)
    bearers = lookup.group(table, targets)
    meant = choose(
        name, {effect.name: None for one in bearers for effect in one.bout.effects}, "effect on them called"
    )
    for bearer in bearers:
        actions.clear_effect(fight, bearer, meant)
    return report(table)


@cog.command("encounter set")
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
) -> Reply:
    """Set someone's hit points, evasion points or wear outright; hide or show a monster."""
    fight = gm_fight(table)
    one, changes = lookup.combatant(table, who), []
    if hp is not None:
        changes.append(f"hit points {one.hp} → {hp}")
        one = health.at_hp(table.house, one, within("hp", hp, (-9_999, one.max_hp)))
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
    if hidden is not None:
        one = _set_hidden(table, one, hidden)
    if changes:
        secret = f"The GM sets {bold(one.name)}'s {', '.join(changes)}"
        note(table, f"The GM adjusts {bold(one.name)}", secret=secret, about=one)
    if one.status != fight.combatants[one.id].status:
        note(table, f"{bold(one.name)} is **{one.status}**", about=one)
    fight.update(one)
    return report(table, private=True)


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


def _set_hidden(table: Table, one: Combatant, hidden: bool) -> Combatant:
    if not one.monster:
        raise Refusal("Only monsters can be hidden.")
    in_view = one.with_bout(hidden=False)
    if hidden != one.bout.hidden:
        note(
            table, f"{bold(one.name)} {'slips out of sight' if hidden else 'comes into view'}", about=in_view
        )
    return one.with_bout(hidden=hidden)
