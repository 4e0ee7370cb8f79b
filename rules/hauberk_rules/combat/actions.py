"""When an action is open, whom it may be for, and carrying it out.

Commands, buttons and automatic play all come here. `by_gm` is the GM's own command, which needs no slot and
may reach anyone.
"""

from collections import deque
from collections.abc import Sequence
from typing import assert_never

from hauberk_rules.characters.inventory import equip
from hauberk_rules.combat.attack import attack_obstacle, routine, strike
from hauberk_rules.combat.damage import not_negative
from hauberk_rules.combat.effects import add_effect, condition
from hauberk_rules.combat.health import heal
from hauberk_rules.combat.pvp import is_harmless, is_protected
from hauberk_rules.combat.roster import show
from hauberk_rules.combat.spells import (
    TURN_UNDEAD,
    cost_obstacle,
    intent_of,
    is_helpful,
    is_left_to_the_gm,
    most_targets,
    paid,
    release,
)
from hauberk_rules.combat.turns import NOBODY_ABLE, Fight, initiative_die, slot_at
from hauberk_rules.data.spells import A_ROUND
from hauberk_rules.errors import Refusal
from hauberk_rules.events import AmountRolled, Declared, StanceTaken, Tended
from hauberk_rules.language.parse import read_terms
from hauberk_rules.model import replace
from hauberk_rules.model.actions import BIND, PLAIN, Act, Attack, Cast, Draw, EndTurn, Heal, TakeStance, Touch
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.encounter import Intent
from hauberk_rules.names import choose
from hauberk_rules.ruleset import Ruleset, Scene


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
        ally = by_gm or target.state.side == who.state.side
        return None if ally else f"{target.name} is not on {who.name}'s side. Only the GM helps foes."
    if target.id == who.id and isinstance(act, Attack):
        return f"{who.name} would be its own target. Choose another target or attacker."
    for effect in who.state.effects:
        if effect.spares == target.state.side:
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
    if attacker.state.recollection:
        attacker = attacker.with_state(recollection=attacker.recollect())
    if (seen := target.state.recollection) and attacker.name not in seen.attackers:
        names = (*seen.attackers, attacker.name)
        recalled = replace(
            seen, attackers=names[:_ATTACKERS_RECALLED], others=len(names) > _ATTACKERS_RECALLED
        )
        target = target.with_state(recollection=recalled)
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
        who.with_state(stance=stance, next_stance=None) if at_once else who.with_state(next_stance=stance)
    )
    fight.tell(StanceTaken(who, stance, at_once))


def _declare(fight: Fight, who: Combatant, intent: Intent, modifier: int) -> None:
    """Trade this round's slots for one that holds an intent, at the initiative die plus a modifier."""
    total = initiative_die(fight, fight.encounter, who) + modifier
    timing = fight.rules.declared_timing(total, last=intent.spell and modifier >= A_ROUND)
    fight.tell(Declared(who, intent, timing.count))
    fight.reschedule(who, [slot_at(timing, who, intent=intent)])


def targets(fight: Fight, who: Combatant, act: Act) -> list[Combatant]:
    """Those in view whom the act would be for: allies for help, else enemies. Those standing come first."""
    helps, either = is_help(act), isinstance(act, Cast) and is_left_to_the_gm(act.power)
    meant = (one for one in fight.in_view if either or (one.state.side == who.state.side) == helps)
    return sorted(
        (one for one in meant if not target_obstacle(fight.rules, who, act, one)),
        key=lambda one: one.status != "up",
    )


def bleeding_friends(fight: Fight, who: Combatant) -> list[Combatant]:
    return [
        one
        for one in fight.in_view
        if one.state.bleeding and one.state.side == who.state.side and not one.gone
    ]


def obvious_targets(fight: Fight, who: Combatant, act: Cast) -> list[Combatant] | None:
    """Whom it is for, where there is nothing to choose."""
    power, candidates = act.power, targets(fight, who, act)
    if not power.steps:
        return []
    if power.reach == "everyone":
        return [one for one in fight.in_view if not one.gone]
    if power == TURN_UNDEAD:
        return candidates or None
    return [who] if power.reach == "self" else candidates if len(candidates) == 1 else None


def default_targets(fight: Fight, who: Combatant, act: Cast) -> list[Combatant]:
    """Failing the obvious, help is for the caster, or over an area, for all their side."""
    if (obvious := obvious_targets(fight, who, act)) is not None:
        return obvious
    if not is_help(act):
        raise Refusal(f"Say whom {act.power.name} is for, with targets.")
    return targets(fight, who, act) if act.power.reach == "area" else [who]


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
        if len(able) > 1 and any(effect.spares == queue[0].state.side for effect in attacker.state.effects):
            continue
        target = queue.popleft()
        perform(fight, attacker, act, [fight.combatants[target.id]], by_gm=True)
        attacked.append(id_)
        if fight.combatants[target.id].status == target.status:
            queue.append(target)
    return attacked
