"""When an act is open, and whom it may be for. Commands, buttons and the forecast all ask here.

`by_gm` is the GM's own command, which needs no slot and may reach anyone.
"""

from typing import assert_never

from hauberk_rules.acts.acts import Act, Attack, Draw, EndTurn, Heal, TakeStance, Touch
from hauberk_rules.acts.attack import attack_obstacle
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.house.rules import PVP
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
        case Touch():
            return fight.rules.touch_obstacle(who) or _too_late_to_declare(fight, who)
        case TakeStance(stance):
            return fight.rules.stance_obstacle(who, stance)
        case Draw(weapon):
            in_pack = any(arm.name == weapon and arm.usable for arm in who.weapons)
            return None if in_pack else f"{who.name} has no {weapon} to draw."
        case EndTurn():
            return _no_turn(fight, who) or (None if fight.can_go_on() else NOBODY_ABLE)
    assert_never(act)


def target_obstacle(
    rules: Ruleset, who: Combatant, act: Act, target: Combatant, *, by_gm: bool = False
) -> str | None:
    """Why the act cannot be for this target, if it cannot."""
    if target.dead:
        return f"{target.name} is already dead. Choose another target."
    if isinstance(act, Heal):
        ally = by_gm or target.bout.side == who.bout.side
        return None if ally else f"{target.name} is not on {who.name}'s side. Only the GM heals foes."
    if target.id == who.id:
        return f"{who.name} would be its own target. Choose another target or attacker."
    if who.owner and target.owner not in (None, who.owner) and not (by_gm or rules.house[PVP]):
        return f"{target.name} is another player's character, and the house rule pvp is off."
    return None


def targets(fight: Fight, who: Combatant, act: Act) -> list[Combatant]:
    """Those in view whom the act would be for: allies for help, else enemies. Those standing come first."""
    helps = isinstance(act, Heal)
    meant = (one for one in fight.in_view if (one.bout.side == who.bout.side) == helps)
    return sorted(
        (one for one in meant if not target_obstacle(fight.rules, who, act, one)),
        key=lambda one: one.status != "up",
    )


def ready_to_attack(fight: Fight, among: list[Combatant]) -> list[Combatant]:
    """Those who have a slot left this round to attack in."""
    free = fight.free_slots()
    return [
        one
        for one in among
        if one.id in free
        and fight.slot_for(one) in (None, free[one.id])
        and not obstacle(fight, one, Attack(), by_gm=True)
    ]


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


def _too_late_to_declare(fight: Fight, who: Combatant) -> str | None:
    encounter, done = fight.encounter, who.activity
    if not who.able or not any(slot.who == who.id for slot in encounter.slots):
        return f"{who.name} has no turn to give for that. Name it once a round has begun."
    if done.attacked or done.spent or done.ended or any(slot.who == who.id for slot in encounter.past):
        return f"{who.name} has already acted this round. Name it in the next."
    return None
