"""The GM's hand, in a fight or between two: damage, effects, morale, and setting figures outright."""

from typing import Annotated, Any, Literal, TypedDict, Unpack

from hauberk.commands import access, suggest
from hauberk.commands import options as o
from hauberk.commands.answers import Answer, Report
from hauberk.commands.cog import About, Cog
from hauberk.markup import bold, escape, lines, listed
from hauberk.table import lookup
from hauberk.table.table import Table
from hauberk.views.sheet import lost_lines
from hauberk_rules import limits
from hauberk_rules.abilities.forms import Lay
from hauberk_rules.abilities.steps import defence_against
from hauberk_rules.abilities.words import CONDITIONS, EFFECT_NAMES
from hauberk_rules.combatants.combatant import FOES, PARTY, Combatant, Out
from hauberk_rules.combatants.creation import abilities_for
from hauberk_rules.combatants.edits import adjusted
from hauberk_rules.dice import roll
from hauberk_rules.errors import Refusal, within
from hauberk_rules.events import AmountRolled, NoEffect
from hauberk_rules.gear.inventory import find_item
from hauberk_rules.gear.items import Piece
from hauberk_rules.harm import health
from hauberk_rules.harm.damage import Damage, damage_unit, element_types, not_negative
from hauberk_rules.harm.effects import add_effect, condition, end_effects
from hauberk_rules.harm.path import catch, harm
from hauberk_rules.names import choose, fold, valid_name
from hauberk_rules.records import replace
from hauberk_rules.tables.saves import Element, SaveName
from hauberk_rules.tables.weapons import DamageType
from hauberk_rules.turns.hiding import hide, show
from hauberk_rules.turns.morale import can_flee, check_morale

cog = Cog()

_EFFECTS = suggest.names(lambda table, _: CONDITIONS)


def _everyone(table: Table) -> list[Combatant]:
    """Those in this channel's fight, or between fights, the campaign's characters."""
    return lookup.present(table) if table.encounter else table.records.characters


def _group(table: Table, targets: str, *, with_fled: bool = False) -> list[Combatant]:
    """A whole group, between fights, is those who are in none."""
    everyone = _everyone(table)
    free = [one for one in everyone if one.bout.channel in (None, table.caller.channel)]
    among = free if fold(targets) in ("all", PARTY) else everyone
    return lookup.group(table, targets, among, with_fled=with_fled)


def _named(table: Table, targets: str) -> list[Combatant]:
    named = _group(table, targets)
    if fled := next((one for one in named if one.status == "fled"), None):
        raise Refusal(f"{fled.name} has fled. /encounter set with status:up brings them back.")
    return named


@cog.command("encounter damage", by=access.REFEREE)
async def deal_damage(
    table: Table,
    targets: o.Targets,
    amount: o.Amount,
    type_: Annotated[DamageType, About("For immunities and regeneration; by default none")] | None = None,
) -> Answer:
    """Deal damage that ignores armor, evasion points first."""
    victims, rolled = _named(table, targets), roll(not_negative(amount, "/heal"), table.dice)
    table.news.append(AmountRolled(victims, "", rolled, damage_unit(type_)))
    for victim in victims:
        table.put(harm(table.scene(victim), victim, Damage(rolled.total, (type_,) if type_ else ())))
    return Report()


@cog.command("encounter area", by=access.REFEREE)
async def area(
    table: Table,
    targets: o.Targets,
    damage: o.Amount,
    element: Annotated[Element, About("What armor saves against; by default magical-fire")] = "magical-fire",
    save: Annotated[Literal[SaveName, "none"], About("The save for half; by default spell")] = "spell",
) -> Answer:
    """Catch several in a fireball or the like, with saves for them and their armor."""
    victims, rolled = _named(table, targets), roll(not_negative(damage, "/heal"), table.dice)
    table.news.append(AmountRolled(victims, element.replace("-", " ").capitalize(), rolled, "damage"))
    dealt = Damage(rolled.total, element_types(element))
    for victim in victims:
        table.put(catch(table.scene(victim), victim, dealt, element, None if save == "none" else save))
    return Report()


@cog.command("encounter effect", by=access.REFEREE)
async def effect(
    table: Table,
    targets: o.Targets,
    name: Annotated[str, About("A condition such as asleep, or any name", suggest=_EFFECTS)],
    rounds: Annotated[int, About("How long; by default until cleared", limits.ROUNDS)] | None = None,
    hit: Annotated[int, About("Added to their attack rolls", limits.MODIFIER)] | None = None,
    damage: Annotated[int, About("Added to their damage", limits.MODIFIER)] | None = None,
    defense: Annotated[int, About("Taken from attack rolls against them", limits.MODIFIER)] | None = None,
    skip: Annotated[bool, About("They lose their turns")] | None = None,
    saves: Annotated[int, About("Added to their saving throws", limits.MODIFIER)] | None = None,
    lasting: Annotated[bool, About("It outlasts the fight")] = False,
) -> Answer:
    """Lay an effect on someone: blessed, surprised, asleep."""
    name = EFFECT_NAMES.get(fold(name)) or valid_name(name)
    typed: dict[str, Any] = {"hit": hit, "damage": damage, "defense": defense, "skip": skip, "saves": saves}
    figures = {figure: value for figure, value in typed.items() if value is not None}
    for bearer in _named(table, targets):
        if why := defence_against(Lay(fold(name)), bearer, bearer):
            table.news.append(NoEffect(bearer, why))
            continue
        charmer = FOES if bearer.bout.side == PARTY else PARTY
        laid = replace(condition(name, (), charmer, lasting=lasting), **figures)
        table.put(add_effect(table.scene(bearer), bearer, laid, rounds))
    return Report()


@cog.command("encounter clear", by=access.REFEREE)
async def clear(
    table: Table,
    targets: o.Targets,
    name: Annotated[str, About("The effect to end", suggest=suggest.effects)],
) -> Answer:
    """End an effect."""
    bearers = _named(table, targets)
    meant = choose(
        name, {effect.name: None for one in bearers for effect in one.bout.effects}, "effect on them called"
    )
    for bearer in bearers:
        over = [effect for effect in bearer.bout.effects if fold(effect.name) == fold(meant)]
        table.put(end_effects(table.scene(bearer), bearer, over))
    return Report()


@cog.command("encounter morale", by=access.GM)
async def morale(
    table: Table,
    targets: Annotated[str, About("Who checks; by default every foe in view", suggest=suggest.target_lists)]
    | None = None,
    bonus: Annotated[int, About("Added to their rating; negative if things look bad", limits.MODIFIER)] = 0,
) -> Answer:
    """Check morale, with one roll for each kind of monster. Those who fail flee."""
    fight = table.fight
    named = lookup.group(table, targets, spare_hidden=True) if targets else fight.in_view
    monsters = [
        one for one in named if one.monster and one.status == "up" and (targets or one.bout.side != PARTY)
    ]
    passed = [one.name for one in monsters if not can_flee(one)]
    if len(passed) == len(monsters):
        raise Refusal(
            "None of them has a morale rating and is able to run. /encounter set gives one, or has them flee."
        )
    check_morale(fight, monsters, bonus)
    if passed:
        table.note("", secret=f"Passed over, as helpless or with no morale rating: {listed(passed)}")
    return Report()


class Settings(TypedDict, total=False):
    hp: Annotated[str, About("Hit points now, such as 5 or -2, while +5 adds; this can revive")]
    ep: o.Evasion
    item: o.Item
    points: Annotated[int, About("The points that the item has left", limits.POINTS)]
    fumbles: Annotated[int, About("The weapon's fumble count", limits.POINTS)]
    hidden: Annotated[bool, About("Hide a monster, or show it")]
    side: Annotated[str, About("The side to move to", suggest=suggest.sides)]
    status: Annotated[Literal["up", Out, "dead"], About("Out of the fight, or with up, back in it")]
    abilities: o.Abilities
    morale: o.Morale


@cog.command("encounter set", by=access.REFEREE)
async def set_figures(table: Table, who: o.Subjects, **settings: Unpack[Settings]) -> Answer:
    """Set points, wear, side, status or abilities outright, for one or a group; hide or show monsters."""
    for one in _group(table, who, with_fled=settings.get("status") == "up"):
        _set(table, table.records.combatants[one.id], **settings)
    return Report(private=True)


def _set(
    table: Table,
    old: Combatant,
    hp: str | None = None,
    ep: str | None = None,
    item: str | None = None,
    points: int | None = None,
    fumbles: int | None = None,
    hidden: bool | None = None,
    side: str | None = None,
    status: Literal["up", Out, "dead"] | None = None,
    abilities: str | None = None,
    morale: int | None = None,
) -> None:
    one = old
    if not table.encounter and (side or status in ("fled", "surrendered")):
        raise Refusal("That is for someone in a fight.")
    if hidden is not None and not one.monster:
        raise Refusal("Only monsters can be hidden.")
    changes = []
    if abilities is not None:
        table.authority.require_owner_or_campaign_gm(one)
        one = replace(one, abilities=abilities_for(table.rules(one.ruleset), abilities))
        changes.append(f"abilities → {escape('; '.join(one.abilities)) or 'none'}")
    if morale is not None:
        if not one.monster:
            raise Refusal("Characters never check morale.")
        changes.append(f"morale → {morale}")
        one = replace(one, morale=morale)
    if hp is not None:
        now = adjusted(f"{one.name}'s hp", one.hp, hp, (-9_999, one.max_hp))
        changes.append(f"hit points {one.hp} → {now}")
        one = health.set_hp(table.records.house, one, now)
    if ep is not None:
        if not one.max_ep and ep != "0":
            raise Refusal(f"{one.name} has no evasion points to set.")
        now = adjusted(f"{one.name}'s ep", one.ep, ep, (0, one.max_ep))
        changes.append(f"evasion points {one.ep} → {now}")
        one = replace(one, ep=now)
    if (item, points, fumbles) != (None, None, None):
        one, change = _set_wear(one, item, points, fumbles)
        changes.append(change)
    if not changes and (hidden, side, status) == (None, None, None):
        raise Refusal("Say what to set, such as hp, status, side, hidden, or an item with its points.")
    if changes:
        secret = f"The GM sets {bold(one.name)}'s {', '.join(changes)}"
        table.note(f"The GM adjusts {bold(one.name)}", one, secret=lines(secret, lost_lines(old, one)))
    one = _set_standing(table, one, side, status)
    if one.status != old.status:
        table.note(
            f"{bold(one.name)} {'has' if one.status in ('fled', 'surrendered') else 'is'} **{one.status}**",
            one,
        )
    table.put(one)
    if hidden and not one.bout.hidden:
        table.note(f"{bold(one.name)} slips out of sight", one)
        hide(table.fight, one)
    if hidden is False:
        show(table.fight, one)


def _set_standing(
    table: Table, one: Combatant, side: str | None, status: Literal["up", Out, "dead"] | None
) -> Combatant:
    if side is not None:
        one = one.with_bout(side=table.fight.side_called(side))
        table.note(f"{bold(one.name)} is now on the side “{escape(one.bout.side)}”", one)
    if status == "dead":
        return health.killed(one)
    if status is not None and one.hp <= 0:
        raise Refusal(f"{one.name} is {one.status}. Give hp too.")
    return one if status is None else one.with_bout(out=None if status == "up" else status)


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
