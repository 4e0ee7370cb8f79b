"""What a player's power may do to another player's character.

Players write their own abilities, so only what is known to help gets through. A new step, line or field of
an effect is refused until it is known to.
"""

from typing import get_args

from hauberk_rules.combat.effects import condition, namesake
from hauberk_rules.data.conditions import CONDITIONS
from hauberk_rules.data.items import AMMUNITION, ITEMS
from hauberk_rules.house import PVP, House
from hauberk_rules.language.parse import read_line, read_power, read_term
from hauberk_rules.language.traits import abilities_of, circumstance_key, figures_of, more_of, traits
from hauberk_rules.model import abilities as f
from hauberk_rules.model.combatant import Combatant, Effect
from hauberk_rules.model.items import Item, Thing, Weapon, carried_lines
from hauberk_rules.names import fold

_GOOD_MARKS = {"double slots"}
# What one can only gain by ignoring. Any other name may be a cure's.
_MISSILES = {"missiles", "plain missiles", "bows", "crossbows", "slings", "magic missile"}
_ENDINGS = {"ends when it attacks"}  # which do no ill, but make a gift the less


def is_protected(house: House, source: Combatant, target: Combatant) -> bool:
    """Whether the house rule pvp stands between them."""
    player = source.owner or source.state.master
    return player is not None and target.owner not in (None, player) and not house[PVP]


def is_harmless(power: f.Power, source: Combatant, target: Combatant, *, spell: bool) -> bool:
    """Whether each step helps the target or passes it by. A spell's bare names are the GM's own words."""

    def passes_by(step: f.Simple) -> bool:
        held = namesake(target, Effect(step.name)) if isinstance(step, f.ApplyEffect) else None
        return spares_side(step, source, target) or (held is not None and not held.by_player)

    def harmless(step: f.Step) -> bool:
        if isinstance(step, f.SaveOr):
            return all(map(passes_by, step.failed + step.made))
        if isinstance(step, f.Table):
            return all(harmless(each) for row in step.rows for each in row.steps)
        if isinstance(step, f.ApplyEffect) and step.lasting and not spell:  # they could never be rid of it
            return passes_by(step)
        if isinstance(step, f.ApplyEffect) and circumstance_key(step.name) in traits(target).circumstances:
            return passes_by(step)  # its name alone would turn one of their lines on or off
        return isinstance(step, f.Simple) and (
            helps(step) or passes_by(step) or (spell and is_bare_name(step))
        )

    return all(map(harmless, power.steps))


def gift_obstacle(item: Item, taker: Combatant) -> str | None:
    """Why another player's character may be the worse for carrying it, if it may."""
    if isinstance(item, Thing) and not all(map(_is_boon, map(read_line, item.kind.lines))):
        return f"The {item.name} may do harm to whoever carries it"
    if isinstance(item, Thing) and item.kind.does:
        power = read_power(item.name, item.kind.does)
        if power.reach in ("self", "everyone") and not is_harmless(power, taker, taker, spell=False):
            return f"The {item.name} may do harm to whoever uses it"
    if isinstance(item, Thing) and item.kind.lines:
        had, has = carried_lines(taker.items), carried_lines((*taker.items, item))
        if not set(had) <= set(has) and item.kind != ITEMS.get(item.name):
            return f"The {item.name} would take the place of one that {taker.name} has"
    alike = [one for one in taker.items if one.model == item.model]
    if isinstance(item, Weapon):
        darts = item.count and "melee" not in item.kind.uses
        endless = darts and any(isinstance(one, Weapon) and one.count is None for one in alike)
    else:
        endless = not alike and any(AMMUNITION.get(arm.kind.name) == item.name for arm in taker.weapons)
    return f"{taker.name} has those without count, and would have to begin counting" if endless else None


def _is_boon(line: f.Ability) -> bool:
    """Whether its bearer is no worse for it. A rider may only wound or check the bearer's foes."""
    match line:
        case f.Modifier(amount):
            return amount >= 0
        case f.Regenerates(_, unless):  # any more would spoil regeneration of their own
            return {"fire", "acid"}.issuperset(unless)
        case f.Ignores(names):
            return _MISSILES.issuperset(names)
        case f.Rider(when, steps):
            on_foes = when in get_args(f.OwnBlow) + get_args(f.Reaction)
            return on_foes and all(map(_wounds_or_checks, f.simple_steps(steps)))
        case f.While(line=inner):
            return _is_boon(inner)
        case f.Power(reach=reach, steps=steps):
            return reach not in ("self", "everyone") or all(map(helps, steps))
    return isinstance(line, f.WordedLine) and line.helps


def _wounds_or_checks(step: f.Simple) -> bool:
    if "self" in step.only:
        return False
    if isinstance(step, f.ApplyEffect):
        return condition(step.name, step.terms, "").lines == ("no attacks",)
    return isinstance(step, f.DealDamage)


def helps(step: f.Step) -> bool:
    """An effect must do some good and no ill, and so must any condition whose name it bears."""
    if isinstance(step, f.ApplyEffect):
        named, laid = condition(step.name, (), ""), condition(step.name, step.terms, "")
        return _does_no_ill(named) and _does_no_ill(laid) and bool(laid.lines)
    return isinstance(step, f.Simple) and step.helps


def is_bare_name(step: f.Step) -> bool:
    """Whether it lays a name that means nothing to the bot, be it good or ill."""
    return isinstance(step, f.ApplyEffect) and not (step.terms or fold(step.name) in CONDITIONS)


def spares_side(step: f.Simple, source: Combatant, target: Combatant) -> bool:
    return ("friends" if target.state.side == source.state.side else "foes") in step.spares


def is_as_good(new: Effect, old: Effect) -> bool:
    """Whether the bearer loses nothing by the exchange, in figures, marks or time."""
    now, was = figures_of(new), figures_of(old)
    gained, lost = set(more_of(new)) - set(old.lines), set(more_of(old)) - set(new.lines)
    return (
        not any(map(_is_ending, gained))
        and all(map(_is_ending, lost))
        and all(now.get(figure, 0) >= was.get(figure, 0) for figure in f.FIGURES)
        and _GOOD_MARKS.intersection(old.lines).issubset(new.lines)
        and _ENDINGS.intersection(new.lines).issubset(old.lines)
        and (new.lasting, new.spell) >= (old.lasting, old.spell)
        and (new.until is None or (old.until is not None and new.until >= old.until))
    )


def is_gift(effect: Effect) -> bool:
    return bool(effect.lines) and _does_no_ill(Effect(effect.name, lines=effect.lines))


def _is_ending(line: str) -> bool:
    term = read_term(line)
    return isinstance(term, f.WordedLine) and term.ending


def _does_no_ill(effect: Effect) -> bool:
    bonuses = all(map(_is_boon, abilities_of(effect)))
    harmless = (_GOOD_MARKS | _ENDINGS).issuperset(effect.marks)
    return bonuses and harmless and effect == Effect(effect.name, lines=effect.lines)
