"""Carrying out acts."""

from collections.abc import Sequence
from typing import assert_never

from hauberk_rules.abilities.powers import is_left_to_the_gm, release
from hauberk_rules.abilities.reading import read_terms
from hauberk_rules.acts.acts import BIND, Act, Attack, Cast, Draw, EndTurn, Heal, TakeStance, Touch
from hauberk_rules.acts.attack import routine, strike
from hauberk_rules.acts.casting import cost_obstacle, intent_of, paid
from hauberk_rules.acts.checks import (
    casting_time,
    crowd_obstacle,
    is_help,
    obstacle,
    target_obstacle,
    too_late_to_declare,
)
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.events import AmountRolled, Declared, StanceTaken, Tended
from hauberk_rules.gear.inventory import equip
from hauberk_rules.harm.damage import not_negative
from hauberk_rules.harm.effects import add_effect, condition
from hauberk_rules.harm.health import heal
from hauberk_rules.names import choose
from hauberk_rules.records import replace
from hauberk_rules.scene import Scene
from hauberk_rules.tables.spells import A_ROUND
from hauberk_rules.turns.encounter import Intent
from hauberk_rules.turns.fight import Fight
from hauberk_rules.turns.hiding import show
from hauberk_rules.turns.initiative import initiative_die, slot_at

_ATTACKERS_RECALLED = 6
_CHARGING = condition("charging", read_terms("-1 defense, no dexterity"), "")


def perform(
    fight: Fight,
    who: Combatant,
    act: Act,
    targets: Sequence[Combatant] = (),
    *,
    by_gm: bool = False,
    end_turn: bool = False,
) -> None:
    """Carry out an act, or refuse it with its obstacle. Out of turn, `end_turn` ends their next."""
    if why := obstacle(fight, who, act, by_gm=by_gm) or crowd_obstacle(act, len(targets), by_gm=by_gm):
        raise Refusal(why)
    for target in targets:
        if why := target_obstacle(fight.rules, who, act, target, by_gm=by_gm):
            raise Refusal(why)
    round_ = fight.encounter.round
    slot = (fight.slot_for(who) or fight.free_slots().get(who.id)) if end_turn else None
    carry_out(fight, who, act, targets, by_gm=by_gm)
    # A spell may have taken the slot's place, or left nobody able to go on.
    if slot and fight.encounter.round == round_ and slot in fight.encounter.slots and fight.can_go_on():
        fight.end_slots([slot])


def carry_out(
    fight: Fight, who: Combatant, act: Act, targets: Sequence[Combatant], *, by_gm: bool = False
) -> None:
    """Only for an act and targets that have just been found open."""
    match act:
        case Attack():
            _attack(fight, who, targets[0], act)
        case Heal():
            if act == BIND:
                fight.tell(Tended(who))
            for healed in tend(fight, targets, act):
                fight.update(healed)
            fight.update(fight.combatants[who.id].with_activity(spent=fight.spent_by_acting(who)))
        case Cast():
            _cast(fight, who, act, list(targets), by_gm)
        case Touch(typed):
            uses = fight.rules.touches()
            use = choose(typed, uses, "use of a Touch called")
            _declare(fight, who, Intent(f"a Touch ({use})"), uses[use])
        case TakeStance(stance):
            _take_stance(fight, who, stance)
        case Draw(weapon):
            fight.update(equip(fight.rules, who, weapon=weapon or "none"))
        case EndTurn():
            fight.end_slots(list(filter(None, [fight.slot_to_end(who)])))
        case _:
            assert_never(act)


def cast_in_peace(
    scene: Scene, who: Combatant, act: Cast, targets: list[Combatant], *, by_gm: bool = False
) -> list[Combatant]:
    """Between fights. Return the caster and the targets as it leaves them."""
    if not (is_help(act) or is_left_to_the_gm(act.power)):
        raise Refusal(
            f"{act.power.name.capitalize()} is for a fight. Between fights, cast what heals or helps."
        )
    whys = (target_obstacle(scene.rules, who, act, target, by_gm=by_gm) for target in targets)
    if (
        why := cost_obstacle(scene.rules, who, act)
        or crowd_obstacle(act, len(targets))
        or next(filter(None, whys), None)
    ):
        raise Refusal(why)
    who = paid(who, act)
    targets = [who if one.id == who.id else one for one in targets]
    return [who, *release(scene, who, intent_of(act, targets, by_gm=by_gm), targets)]


def tend(scene: Scene, patients: Sequence[Combatant], act: Heal) -> list[Combatant]:
    """Roll healing once, and return the patients as it leaves them."""
    rolled = scene.roll(not_negative(act.amount, "/encounter damage"))
    if act != BIND:
        scene.tell(AmountRolled(list(patients), "Healing", rolled, act.pool, regained=True))
    hp, ep = (rolled.total, 0) if act.pool == "hp" else (0, rolled.total)
    return [heal(scene, patient, hp=hp, ep=ep, binds=act.pool == "hp") for patient in patients]


def _attack(fight: Fight, attacker: Combatant, target: Combatant, act: Attack) -> None:
    blows = routine(fight.rules, attacker, target, act)
    attacker = show(fight, attacker)
    for blow in blows:
        attacker, target = strike(fight, attacker, target, blow)

    if fight.encounter.round:
        offhand = attacker.activity.used_offhand or blows[-1].offhand
        spent = fight.spent_by_acting(attacker)
        attacker = attacker.with_activity(attacked=True, used_offhand=offhand, spent=spent)
        if not target.activity.was_attacked:
            target = target.with_activity(was_attacked=True)
    if act.charge:  # until the round ends
        exposed = replace(_CHARGING, until=max(fight.encounter.round, 1))
        attacker = add_effect(fight, attacker, exposed, None)
    if attacker.bout.recollection:
        attacker = attacker.with_bout(recollection=attacker.recollect())
    if (seen := target.bout.recollection) and attacker.name not in seen.attackers:
        names = (*seen.attackers, attacker.name)
        recalled = replace(
            seen, attackers=names[:_ATTACKERS_RECALLED], others=len(names) > _ATTACKERS_RECALLED
        )
        target = target.with_bout(recollection=recalled)
    fight.update(attacker)
    fight.update(target)


def _cast(fight: Fight, who: Combatant, act: Cast, targets: list[Combatant], by_gm: bool) -> None:
    """It waits for its count if it has one. For one with no turn to trade, the GM casts it at once."""
    time, intent = casting_time(fight, act), intent_of(act, targets, by_gm=by_gm)
    waits = time is not None and not too_late_to_declare(fight, who)
    who = paid(show(fight, who), act)
    if act.power.aim and fight.encounter.round:  # which settles their stance for the round, as a blow does
        who = who.with_activity(attacked=True)
    if time is not None and waits:
        fight.update(who := who.with_activity(casting=intent.spell))
        _declare(fight, who, intent, time)
    else:
        fight.update(who.with_activity(spent=fight.spent_by_acting(who)))
        fight.release(who.id, intent)


def _take_stance(fight: Fight, who: Combatant, stance: str) -> None:
    """It applies at once, unless one has attacked or been attacked this round."""
    at_once = stance == fight.rules.stance(who) or not (who.activity.attacked or who.activity.was_attacked)
    fight.update(
        who.with_bout(stance=stance, next_stance=None) if at_once else who.with_bout(next_stance=stance)
    )
    fight.tell(StanceTaken(who, stance, at_once))


def _declare(fight: Fight, who: Combatant, intent: Intent, modifier: int) -> None:
    """Trade this round's slots for one that holds an intent, at the initiative die plus a modifier."""
    total = initiative_die(fight, fight.encounter, who) + modifier
    timing = fight.rules.declared_timing(total, last=intent.spell and modifier >= A_ROUND)
    fight.tell(Declared(who, intent, timing.count))
    fight.reschedule(who, [slot_at(timing, who, intent=intent)])
