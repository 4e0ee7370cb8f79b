"""Several attackers at one word from the GM: who takes part, and whom each strikes."""

from collections import deque
from collections.abc import Iterator

from hauberk_rules.combat.actions import (
    close_in,
    give_up,
    no_longer_there,
    no_victim,
    obstacle,
    perform,
    target_obstacle,
)
from hauberk_rules.combat.ground import distance
from hauberk_rules.combat.turns import Fight
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.model.actions import PLAIN, Attack
from hauberk_rules.model.combatant import Combatant


def attack_together(
    fight: Fight,
    attackers: list[Combatant],
    targets: list[Combatant],
    act: Attack,
    *,
    by_gm: bool = True,
    end_turn: bool = False,
) -> None:
    """Only the GM sends several. Those who attack on the turn of one of them each give their next slot."""
    if len(attackers) == 1:
        perform(fight, attackers[0], act, targets[:1], by_gm=by_gm, end_turn=end_turn)
        return
    if (act.roll, act.damage) != (None, None):
        raise Refusal("A typed roll is for one attacker. Leave it out, or attack one at a time.")
    round_, now, free = fight.encounter.round, fight.encounter.slot, fight.free_slots()
    slots = {one.id: fight.slot_for(one) or free.get(one.id) for one in attackers}
    used = [slots[id_] for id_ in _share_out(fight, attackers, targets, replace(act, together=True))]
    if end_turn or (now and now.who in slots):
        give_up(fight, round_, [slot for slot in used if end_turn or slot != now])


def _share_out(fight: Fight, attackers: list[Combatant], targets: list[Combatant], act: Attack) -> list[str]:
    """Take the targets in turn, passing over any that fall or are out of reach. Return who acted, by id.

    Whoever reaches none closes in. Whoever has an obstacle is left out. If all have, the first is refused.
    """
    if why := next(filter(None, map(no_longer_there, targets)), None):
        raise Refusal(why)
    queue, attacked, obstacles = deque(targets), [], []
    for attacker in (fight.combatants[one.id] for one in attackers if queue):
        why = obstacle(fight, attacker, act, by_gm=True)
        if not why and queue[0].id == attacker.id:
            queue.rotate(-1)
        if why := why or no_victim(fight, attacker, queue[0], by_gm=True):
            obstacles.append(why)
            continue
        attacked.append(attacker.id)
        reached = (one for one in queue if not target_obstacle(fight, attacker, act, one, by_gm=True))
        if (target := next(reached, None)) is None:
            close_in(fight, attacker, min(queue, key=lambda one: distance(attacker, one)))
            continue
        queue.remove(target)
        perform(fight, attacker, act, [fight.combatants[target.id]], by_gm=True)
        if fight.combatants[target.id].status == target.status:
            queue.append(target)
    if not attacked:
        raise Refusal(obstacles[0])
    return attacked


def attackers_of(fight: Fight, group: list[Combatant]) -> list[Combatant]:
    """On one of its own turns, a group leaves out those with no slot left."""
    return (list(_ready_to_attack(fight, group)) if fight.current in group else []) or group


def comrades(fight: Fight, leader: Combatant) -> Iterator[Combatant]:
    """The monsters of a monster's side that have a slot left to attack in."""
    side = [one for one in fight.in_view if one.monster and one.state.side == leader.state.side]
    return _ready_to_attack(fight, side) if leader.monster else iter(())


def _ready_to_attack(fight: Fight, among: list[Combatant]) -> Iterator[Combatant]:
    """Those who have a slot left this round to attack in."""
    free = fight.free_slots()
    return (
        one
        for one in among
        if one.id in free
        and fight.slot_for(one) in (None, free[one.id])
        and not obstacle(fight, one, PLAIN, by_gm=True)
    )
