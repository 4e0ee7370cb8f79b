"""What a combatant does in a fight."""

from collections import deque

from hauberk_rules import limits
from hauberk_rules.acts.attack import attack_bar, routine, strike
from hauberk_rules.combatants.combatant import Combatant, Effect
from hauberk_rules.errors import Refusal
from hauberk_rules.events import EffectEnded, StanceTaken, TouchNamed
from hauberk_rules.names import choose, fold
from hauberk_rules.records import replace
from hauberk_rules.ruleset import Attack
from hauberk_rules.turns.fight import Fight
from hauberk_rules.turns.initiative import initiative_die, slot_at

_ATTACKERS_RECALLED = 6


def attack(fight: Fight, attacker: Combatant, target: Combatant, how: Attack) -> None:
    """Make a whole attack. It spends the attacker's slot, if one is open to it."""
    slot, activity = fight.slot_for(attacker), attacker.activity
    if slot and slot.touch:
        raise Refusal(f"{attacker.name} is using a Touch in this slot, which allows no weapon attack.")
    blows = routine(fight.rules, attacker, target, how)
    for blow in blows:
        attacker, target = strike(fight, attacker, target, blow)

    if fight.encounter.round:
        spent = (*activity.spent, slot.nth) if slot and slot.nth not in activity.spent else activity.spent
        offhand = activity.used_offhand or blows[-1].offhand
        attacker = attacker.with_activity(attacked=True, spent=spent, used_offhand=offhand)
        target = target.with_activity(was_attacked=True)
    if attacker.bout.hidden:
        attacker = attacker.with_bout(hidden=False)
    if attacker.bout.recollection:
        attacker = attacker.with_bout(recollection=attacker.recollect())
    if (seen := target.bout.recollection) and attacker.name not in seen.attackers:
        attackers = (*seen.attackers, attacker.name)[-_ATTACKERS_RECALLED:]
        target = target.with_bout(recollection=replace(seen, attackers=attackers))
    fight.update(attacker)
    fight.update(target)


def group_attack(
    fight: Fight, attackers: list[Combatant], targets: list[Combatant], how: Attack
) -> list[str]:
    """Share the targets out in turn, passing over any that fall. Return the ids of those who attacked."""
    if (how.roll, how.damage) != (None, None):
        raise Refusal("A typed roll is for one attacker. Leave it out, or attack one at a time.")
    able = [one for one in attackers if not attack_bar(fight.rules, one, how)]
    queue = deque(targets)
    struck: list[str] = []
    for id_ in (one.id for one in able or attackers[:1]):  # with none able, the first is refused, and why
        attacker = fight.combatants[id_]
        if len(queue) > 1 and queue[0].id == id_:
            queue.rotate(-1)
        if not queue or queue[0].id == id_ or (struck and attacker.status != "up"):
            continue
        target = queue.popleft()
        attack(fight, attacker, fight.combatants[target.id], how)
        struck.append(id_)
        if fight.combatants[target.id].status == target.status:
            queue.append(target)
    return struck


def take_stance(fight: Fight, who: Combatant, mode: str) -> None:
    """It applies at once, unless one has attacked or been attacked this round."""
    stance = choose(mode, fight.rules.stances(), "stance")
    if bar := fight.rules.stance_bar(who, stance):
        raise Refusal(bar)
    at_once = stance == fight.rules.stance(who) or not (who.activity.attacked or who.activity.was_attacked)
    fight.update(
        who.with_bout(stance=stance, next_stance=None) if at_once else who.with_bout(next_stance=stance)
    )
    fight.tell(StanceTaken(who, stance, at_once))


def use_touch(fight: Fight, who: Combatant, typed: str) -> None:
    """Trade this round's slots for one Touch."""
    encounter = fight.encounter
    use, timing = fight.rules.touch(who, typed, initiative_die(fight, encounter, who))
    if not who.able or not any(slot.who == who.id for slot in encounter.slots):
        raise Refusal(f"{who.name} has no turn to give for a Touch. Name it once a round has begun.")
    passed = any(slot.who == who.id for slot in encounter.past)
    if who.activity.attacked or who.activity.ended or passed:
        raise Refusal(f"{who.name} has already acted this round. Name the Touch in the next.")
    fight.tell(TouchNamed(who, use, timing.count))
    fight.reschedule(who, [slot_at(timing, who, touch=use)])


def add_effect(fight: Fight, who: Combatant, effect: Effect, rounds: int | None) -> None:
    """Lay an effect on someone, in place of any of the same name."""
    others = tuple(other for other in who.bout.effects if fold(other.name) != fold(effect.name))
    if len(others) >= limits.EFFECTS:
        raise Refusal(f"{who.name} has the most effects there can be: {limits.EFFECTS}. Clear one first.")
    until = None if rounds is None else max(fight.encounter.round, 1) + rounds - 1
    fight.update(who.with_bout(effects=(*others, replace(effect, until=until))))


def clear_effect(fight: Fight, who: Combatant, name: str) -> None:
    kept = tuple(effect for effect in who.bout.effects if fold(effect.name) != fold(name))
    if kept != who.bout.effects:
        fight.update(who.with_bout(effects=kept))
        fight.tell(EffectEnded(who, name))
