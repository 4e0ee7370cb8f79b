"""Several attacking at one command."""

from collections import deque

from hauberk_rules.acts.acts import PLAIN, Attack
from hauberk_rules.acts.attack import attack_obstacle
from hauberk_rules.acts.checks import obstacle
from hauberk_rules.acts.perform import perform
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.turns.fight import Fight


def ready_to_attack(fight: Fight, among: list[Combatant]) -> list[Combatant]:
    """Those who have a slot left this round to attack in."""
    free = fight.free_slots()
    return [
        one
        for one in among
        if one.id in free
        and fight.slot_for(one) in (None, free[one.id])
        and not obstacle(fight, one, PLAIN, by_gm=True)
    ]


def attack_together(
    fight: Fight, attackers: list[Combatant], targets: list[Combatant], act: Attack, *, end_turn: bool = False
) -> None:
    """For the GM. Those who attack on the turn of one of them each give their next slot for it."""
    if len(attackers) > 1 and (act.roll, act.damage) != (None, None):
        raise Refusal("A typed roll is for one attacker. Leave it out, or attack one at a time.")
    now, free = fight.encounter.slot, fight.free_slots()
    slots = {one.id: fight.slot_for(one) or free.get(one.id) for one in attackers}
    attacked = _share_out(fight, attackers, targets, act)
    if end_turn or (now and now.who in slots):
        fight.end_slots([slot for id_ in attacked if (slot := slots[id_]) and (end_turn or slot != now)])


def _share_out(fight: Fight, attackers: list[Combatant], targets: list[Combatant], act: Attack) -> list[str]:
    """Take the targets in turn, passing over any that fall. Return who attacked, by id."""
    able = [one for one in attackers if not attack_obstacle(fight.rules, one, act)]
    queue = deque(targets)
    attacked: list[str] = []
    for id_ in (one.id for one in able or attackers[:1]):  # with none able, the first is refused, and why
        attacker = fight.combatants[id_]
        if len(queue) > 1 and queue[0].id == id_:
            queue.rotate(-1)
        if not queue or queue[0].id == id_ or (attacked and not attacker.able):
            continue
        if len(able) > 1 and any(effect.spares == queue[0].bout.side for effect in attacker.bout.effects):
            continue
        target = queue.popleft()
        perform(fight, attacker, act, [fight.combatants[target.id]], by_gm=True)
        attacked.append(id_)
        if fight.combatants[target.id].status == target.status:
            queue.append(target)
    return attacked
