"""/encounter damage, area, effect, clear, morale and set: the GM's rulings, in a fight or between two."""

from typing import Annotated, Literal, TypedDict, Unpack

from hauberk.campaign import lookup
from hauberk.campaign.bestiary import stock_summons
from hauberk.commands import Answer, Cog, Context, Help, Report, access, suggest
from hauberk.commands import options as o
from hauberk.markup import bold, escape, lines, listed
from hauberk.storage.records import PLAY
from hauberk.views.sheet import lost_lines
from hauberk_rules import limits
from hauberk_rules.characters.create import abilities_for, adjusted
from hauberk_rules.characters.inventory import find_item
from hauberk_rules.combat import health
from hauberk_rules.combat.damage import damage_unit, element_types, not_negative
from hauberk_rules.combat.effects import add_effect, condition, end_effects
from hauberk_rules.combat.morale import can_flee, check_morale
from hauberk_rules.combat.roster import hide, show
from hauberk_rules.combat.steps import catch, defence_against, hurt
from hauberk_rules.data.conditions import CONDITIONS, EVERYDAY_NAMES, Mark
from hauberk_rules.data.saves import Element, SaveName
from hauberk_rules.data.weapons import DamageType
from hauberk_rules.dice import roll
from hauberk_rules.errors import Refusal, within
from hauberk_rules.events import AmountRolled, NoEffect
from hauberk_rules.language.traits import circumstance_key, traits
from hauberk_rules.model import replace
from hauberk_rules.model.abilities import FIGURES, ApplyEffect, Modifier
from hauberk_rules.model.actions import Damage
from hauberk_rules.model.combatant import FOES, PARTY, Combatant, Out
from hauberk_rules.model.items import Piece, Weapon
from hauberk_rules.names import choose, fold, nearest, valid_name

cog = Cog(log=PLAY)

_Status = Literal["up", Out, "dead"]
_EFFECTS = suggest.names(lambda ctx, _: CONDITIONS)


def _group(ctx: Context, targets: str, *, with_fled: bool = False) -> list[Combatant]:
    """Between fights the campaign's characters are named, and a whole group is those who are in none."""
    everyone = lookup.present(ctx) if ctx.encounter else ctx.records.characters
    free = [one for one in everyone if one.state.channel in (None, ctx.caller.channel)]
    among = free if fold(targets) in ("all", PARTY) else everyone
    return lookup.group(ctx, targets, among, with_fled=with_fled)


def _named(ctx: Context, targets: str) -> list[Combatant]:
    named = _group(ctx, targets)
    if fled := next((one for one in named if one.status == "fled"), None):
        raise Refusal(f"{fled.name} has fled. /encounter set with status:up brings them back.")
    return named


@cog.command("encounter damage", by=access.REFEREE)
async def deal_damage(
    ctx: Context,
    targets: o.Targets,
    amount: o.Amount,
    type_: Annotated[DamageType, Help("For immunities and regeneration; by default none")] | None = None,
) -> Answer:
    """Deal damage that ignores armor, evasion points first."""
    victims, rolled = _named(ctx, targets), roll(not_negative(amount, "/heal"), ctx.dice)
    ctx.events.append(AmountRolled(victims, "", rolled, damage_unit(type_)))
    for victim in victims:
        ctx.put(hurt(ctx.scene(victim), victim, Damage(rolled.total, (type_,) if type_ else ())))
    ctx.scene(victims[0]).after_deaths()
    return Report()


@cog.command("encounter area", by=access.REFEREE)
async def area(
    ctx: Context,
    targets: o.Targets,
    damage: o.Amount,
    element: Annotated[Element, Help("What armor saves against; by default magical-fire")] = "magical-fire",
    save: Annotated[Literal[SaveName, "none"], Help("The save for half; by default spell")] = "spell",
) -> Answer:
    """Catch several in a fireball or the like, with saves for them and their armor."""
    victims, rolled = _named(ctx, targets), roll(not_negative(damage, "/heal"), ctx.dice)
    ctx.events.append(AmountRolled(victims, element.replace("-", " ").capitalize(), rolled, "damage"))
    dealt = Damage(rolled.total, element_types(element))
    for victim in victims:
        ctx.put(catch(ctx.scene(victim), victim, dealt, element, None if save == "none" else save))
    ctx.scene(victims[0]).after_deaths()
    return Report()


@cog.command("encounter effect", by=access.REFEREE)
async def effect(
    ctx: Context,
    targets: o.Targets,
    name: Annotated[str, Help("A condition such as asleep, or any name", suggest=_EFFECTS)],
    rounds: Annotated[int, Help("How long; by default until cleared", limits.ROUNDS)] | None = None,
    hit: Annotated[int, Help("Added to their attack rolls", limits.MODIFIER)] | None = None,
    damage: Annotated[int, Help("Added to their damage", limits.MODIFIER)] | None = None,
    defense: Annotated[int, Help("Taken from attack rolls against them", limits.MODIFIER)] | None = None,
    skip: Annotated[bool, Help("They lose their turns")] | None = None,
    saves: Annotated[int, Help("Added to their saving throws", limits.MODIFIER)] | None = None,
    lasting: Annotated[bool, Help("It outlasts the fight")] = False,
) -> Answer:
    """Lay an effect on someone: blessed, surprised, asleep."""
    name = EVERYDAY_NAMES.get(fold(name)) or valid_name(name)
    typed = zip(FIGURES, (hit, damage, defense, saves), strict=True)
    terms: list[Modifier | Mark] = [Modifier(size, figure) for figure, size in typed if size is not None]
    if skip:
        terms.append("no turns")
    bearers = _named(ctx, targets)
    for bearer in bearers:
        if why := defence_against(ApplyEffect(fold(name)), bearer, bearer):
            ctx.events.append(NoEffect(bearer, why))
            continue
        charmer = FOES if bearer.state.side == PARTY else PARTY
        applied = condition(name, terms, charmer, lasting=lasting)
        if skip is False:
            applied = replace(applied, lines=tuple(line for line in applied.lines if line != "no turns"))
        ctx.put(add_effect(ctx.scene(bearer), bearer, applied, rounds))
    matters = any(circumstance_key(name) in traits(one).circumstances for one in bearers)
    if not (terms or matters or name in CONDITIONS):
        ctx.note("", secret=_bare_label(name))
    return Report()


def _bare_label(name: str) -> str:
    near = nearest(fold(name), EVERYDAY_NAMES, 0.75)
    hint = f"Did you mean `{EVERYDAY_NAMES[near[0]]}`?" if near else "Options such as `hit` give it figures."
    return f"-# “{escape(name)}” is no known condition, so it is a bare label that changes no roll. {hint}"


@cog.command("encounter clear", by=access.REFEREE)
async def clear(
    ctx: Context,
    targets: o.Targets,
    name: Annotated[str, Help("The effect to end", suggest=suggest.effects)],
) -> Answer:
    """End an effect."""
    bearers = _named(ctx, targets)
    borne = {effect.name: None for one in bearers for effect in one.state.effects}
    known = None if fold(name) in map(fold, borne) else EVERYDAY_NAMES.get(fold(name))
    meant = known if known and known in borne else choose(name, borne, "effect on them called")
    for bearer in bearers:
        over = [effect for effect in bearer.state.effects if fold(effect.name) == fold(meant)]
        ctx.put(end_effects(ctx.scene(bearer), bearer, over))
    return Report()


@cog.command("encounter morale", by=access.GM)
async def morale(
    ctx: Context,
    targets: Annotated[str, Help("Who checks; by default every foe in view", suggest=suggest.target_lists)]
    | None = None,
    bonus: Annotated[int, Help("Added to their rating; negative if things look bad", limits.MODIFIER)] = 0,
) -> Answer:
    """Check morale, with one roll for each kind of monster. Those who fail flee."""
    fight = ctx.fight
    named = lookup.group(ctx, targets, spare_hidden=True) if targets else fight.in_view
    monsters = [
        one for one in named if one.monster and one.status == "up" and (targets or one.state.side != PARTY)
    ]
    passed = [one.name for one in monsters if not can_flee(one)]
    if len(passed) == len(monsters):
        raise Refusal(
            "None of them has a morale rating and is able to run. /encounter set gives one, or has them flee."
        )
    check_morale(fight, monsters, bonus)
    if passed:
        ctx.note("", secret=f"Passed over, as unable to move or with no morale rating: {listed(passed)}")
    return Report()


class Settings(TypedDict, total=False):
    hp: Annotated[str, Help("Hit points now, such as 5 or -2, while +5 adds; this can revive")]
    ep: o.Evasion
    item: o.Item
    points: Annotated[int, Help("The points that the item has left", limits.POINTS)]
    fumbles: Annotated[int, Help("The weapon's fumble count", limits.POINTS)]
    hidden: Annotated[bool, Help("Hide a monster, or show it")]
    side: Annotated[str, Help("The side to move to", suggest=suggest.sides)]
    status: Annotated[_Status, Help("Out of the fight, or with up, back in it")]
    abilities: o.Abilities
    morale: o.Morale


@cog.command("encounter set", by=access.REFEREE)
async def set_figures(ctx: Context, who: o.Subjects, **settings: Unpack[Settings]) -> Answer:
    """Set points, wear, side, status or abilities outright, for one or a group; hide or show monsters."""
    for one in _group(ctx, who, with_fled=settings.get("status") == "up"):
        _set(ctx, ctx.records.combatants[one.id], settings)
    return Report(private=True)


def _set(ctx: Context, old: Combatant, settings: Settings) -> None:
    one, side, status, hidden = old, settings.get("side"), settings.get("status"), settings.get("hidden")
    if not ctx.encounter and (side or status in ("fled", "surrendered")):
        raise Refusal("That is for someone in a fight.")
    if hidden is not None and not one.monster:
        raise Refusal("Only monsters can be hidden.")
    changes = []
    if "abilities" in settings:
        ctx.permissions.require_owner_or_campaign_gm(one)
        one = replace(one, abilities=abilities_for(ctx.rules(one.ruleset), settings["abilities"]))
        if one.monster:
            stock_summons(ctx, traits(one).callers)
        changes.append(f"abilities → {escape('; '.join(one.abilities)) or 'none'}")
    if "morale" in settings:
        if not one.monster:
            raise Refusal("Characters never check morale.")
        one = replace(one, morale=settings["morale"])
        changes.append(f"morale → {one.morale}")
    if "hp" in settings:
        now = adjusted(f"{one.name}'s hp", one.hp, settings["hp"], (-9_999, one.max_hp))
        changes.append(f"hit points {one.hp} → {now}")
        one = health.set_hp(ctx.records.house, one, now)
    if "ep" in settings:
        if not one.max_ep and settings["ep"] != "0":
            raise Refusal(f"{one.name} has no evasion points to set.")
        now = adjusted(f"{one.name}'s ep", one.ep, settings["ep"], (0, one.max_ep))
        changes.append(f"evasion points {one.ep} → {now}")
        one = replace(one, ep=now)
    if settings.keys() & {"item", "points", "fumbles"}:
        one, change = _set_wear(one, settings)
        changes.append(change)
    if not changes and (hidden, side, status) == (None, None, None):
        raise Refusal("Say what to set, such as hp, status, side, hidden, or an item with its points.")
    if changes:
        secret = f"The GM sets {bold(one.name)}'s {', '.join(changes)}"
        ctx.note(f"The GM adjusts {bold(one.name)}", one, secret=lines(secret, lost_lines(old, one)))
    one = _set_standing(ctx, one, side, status)
    if one.status != old.status:
        verb = "has" if one.status in ("fled", "surrendered") else "is"
        ctx.note(f"{bold(one.name)} {verb} **{one.status}**", one)
    ctx.put(one)
    if hidden and not one.state.hidden:
        ctx.note(f"{bold(one.name)} slips out of sight", one)
        hide(ctx.fight, one)
    if hidden is False:
        show(ctx.fight, one)


def _set_standing(ctx: Context, one: Combatant, side: str | None, status: _Status | None) -> Combatant:
    if side is not None:
        one = one.with_state(side=ctx.fight.side_called(side))
        ctx.note(f"{bold(one.name)} is now on the side “{escape(one.state.side)}”", one)
    if status == "dead":
        return health.killed(one)
    if status is not None and one.hp <= 0:
        raise Refusal(f"{one.name} is {one.status}. Give hp too.")
    return one if status is None else one.with_state(out=None if status == "up" else status)


def _set_wear(owner: Combatant, settings: Settings) -> tuple[Combatant, str]:
    name, points, fumbles = settings.get("item"), settings.get("points"), settings.get("fumbles")
    item = find_item(owner, name) if name else owner.holding() if points is None else None
    if isinstance(item, Piece) and points is not None and fumbles is None:
        mended = replace(item, points=within("points", points, (0, item.max)))
        return owner.swap(item, mended), f"{escape(item.name)} {item.points} → {points} points"
    if isinstance(item, Weapon) and fumbles is not None and points is None:
        worn = replace(item, fumbles=fumbles)
        return owner.swap(item, worn), f"{escape(item.name)} {item.fumbles} → {fumbles} fumbles"
    raise Refusal("Name armor or a shield with points (item:torso points:5), or a weapon with fumbles.")
