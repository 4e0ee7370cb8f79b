"""When an act is open, and whom it may be for. Commands, buttons and the forecast all ask here.

`by_gm` is the GM's own command, which needs no slot and may reach anyone.
"""

from typing import assert_never

from hauberk_rules.abilities.powers import is_helpful, is_left_to_the_gm, most_targets
from hauberk_rules.abilities.pvp import is_harmless, is_protected
from hauberk_rules.acts.acts import PLAIN, Act, Attack, Cast, Draw, EndTurn, Heal, TakeStance, Touch
from hauberk_rules.acts.attack import attack_obstacle
from hauberk_rules.acts.casting import cost_obstacle
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.turns.fight import NOBODY_ABLE, Fight


def obstacle(fight: Fight, who: Combatant, act: Act, *, by_gm: bool = False) -> str | None:
    """Why the act is not open to them now, if it is not."""
    match act:
        case Attack():
            if (slot := fight.slot_for(who)) and slot.intent:
                return f"{who.name} keeps this slot for {slot.intent.name}, which allows no weapon attack."
            return (None if by_gm else _no_slot(fight, who)) or attack_obstacle(fight.rules, who, act)
        case Heal():
            if not who.able:
                return f"{who.name} is in no state to heal anyone."
            return None if by_gm else _no_slot(fight, who)
        case Cast():
            return cost_obstacle(fight.rules, who, act) or _cast_obstacle(fight, who, act, by_gm)
        case Touch():
            return (
                fight.rules.touch_obstacle(who)
                or _already_casting(fight, who)
                or too_late_to_declare(fight, who)
            )
        case TakeStance() | Draw() if not (who.able or by_gm):
            return f"{who.name} is in no state to do that."
        case TakeStance(stance):
            return fight.rules.stance_obstacle(who, stance)
        case Draw(weapon):
            in_pack = any(arm.name == weapon and arm.usable for arm in who.weapons)
            return None if in_pack or weapon is None else f"{who.name} has no {weapon} to draw."
        case EndTurn():
            return _no_turn(fight, who) or (None if fight.can_go_on() else NOBODY_ABLE)
    assert_never(act)


def target_obstacle(
    rules: Ruleset, who: Combatant, act: Act, target: Combatant, *, by_gm: bool = False
) -> str | None:
    """Why the act cannot be for this target, if it cannot."""
    if target.gone:
        return f"{target.name} {'is already dead' if target.dead else 'has fled'}. Choose another target."
    if isinstance(act, Cast) and act.power.reach == "self" and target.id != who.id:
        return f"{act.power.name.capitalize()} is for the caster alone. Leave out targets."
    if not by_gm and is_protected(rules.house, who, target) and (why := _pvp_obstacle(who, act, target)):
        return why
    if isinstance(act, Cast) and (act.power.reach == "everyone" or is_left_to_the_gm(act.power)):
        return None
    if is_help(act):
        ally = by_gm or target.bout.side == who.bout.side
        return None if ally else f"{target.name} is not on {who.name}'s side. Only the GM helps foes."
    if target.id == who.id and isinstance(act, Attack):
        return f"{who.name} would be its own target. Choose another target or attacker."
    for effect in who.bout.effects:
        if effect.spares == target.bout.side:
            return f"{who.name} is {effect.name}, and will not harm {target.name}."
    return None


def _pvp_obstacle(who: Combatant, act: Act, target: Combatant) -> str | None:
    why = f"{target.name} is another player's character, and the house rule pvp is off."
    if not isinstance(act, Cast):
        return None if isinstance(act, Heal) else why
    if is_harmless(act.power, who, target, spell=act.spell is not None):
        return None
    return f"{why} Only healing and bonuses reach them: name other targets, or ask the GM to cast it."


def crowd_obstacle(act: Act, count: int, *, by_gm: bool = False) -> str | None:
    """Why the act cannot be for so many. The GM may give a power any reach."""
    if not isinstance(act, Cast) or not act.power.steps or (by_gm and act.spell is None):
        return None
    most = most_targets(act.power, act.level)
    return (
        f"{act.power.name.capitalize()} reaches {most} at most, and that is {count}."
        if count > most
        else None
    )


def is_help(act: Act) -> bool:
    return isinstance(act, Heal) or (isinstance(act, Cast) and is_helpful(act.power))


def casting_time(fight: Fight, act: Cast) -> int | None:
    """What it adds to the initiative die, or None if it simply takes a slot."""
    rules = fight.rules
    if fight.open_order:
        return None
    if act.spell:
        return act.spell.time if rules.times_spells else None
    return rules.touches().get(act.power.touch)


def _cast_obstacle(fight: Fight, who: Combatant, act: Cast, by_gm: bool) -> str | None:
    if act.spell and who.activity.wounded and fight.encounter.round:
        return f"{who.name} has been wounded this round, and cannot begin a spell until the next."
    if (fear := who.marked("no attacks")) and not is_help(act):
        return f"{who.name} cannot attack while {fear.name}."
    if act.power.aim and (why := fight.rules.attack_obstacle(who, PLAIN)):
        return why
    if (why := _already_casting(fight, who)) or by_gm:
        return why
    if casting_time(fight, act) is None or not fight.encounter.round:
        return _no_slot(fight, who)
    return too_late_to_declare(fight, who)


def _already_casting(fight: Fight, who: Combatant) -> str | None:
    waiting = any(
        slot.who == who.id and slot.goes_off and fight.pending(slot) for slot in fight.encounter.future
    )
    return f"{who.name} is already casting this round." if waiting else None


def _no_turn(fight: Fight, who: Combatant) -> str | None:
    if fight.slot_for(who):
        return None
    if not fight.encounter.round:
        return "Round 1 has not begun. The GM starts it with /encounter next."
    current = fight.current
    if fight.open_order or current is None:
        return f"{who.name} has no turn left this round."
    return f"It is {current.name}'s turn, not {who.name}'s."


def _no_slot(fight: Fight, who: Combatant) -> str | None:
    """A slot buys one act."""
    if not (slot := fight.slot_for(who)):
        return _no_turn(fight, who)
    if slot.nth in who.activity.spent:
        return f"{who.name} has already acted this turn. End it with /encounter next."
    return None


def too_late_to_declare(fight: Fight, who: Combatant) -> str | None:
    encounter, done = fight.encounter, who.activity
    if not fight.has_turns(who) or not any(slot.who == who.id for slot in encounter.slots):
        return f"{who.name} has no turn to give for that. Name it once a round has begun."
    if done.attacked or done.spent or done.ended or any(slot.who == who.id for slot in encounter.past):
        return f"{who.name} has already acted this round. Name it in the next."
    return None
