"""The one way to act, for commands, buttons and automatic play alike.

Each act has a section, in which its checks stand above its deed. `by_gm` is the GM's own command, which needs
no slot and may reach anyone.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from hauberk_rules.characters.create import note_edit
from hauberk_rules.characters.inventory import equip
from hauberk_rules.combat.attack import attack_obstacle, routine, situation, strike
from hauberk_rules.combat.damage import not_negative
from hauberk_rules.combat.effects import add_effect, condition
from hauberk_rules.combat.health import heal
from hauberk_rules.combat.morale import check_morale, wavering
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
from hauberk_rules.model.actions import (
    BIND,
    FACE_TO_FACE,
    PLAIN,
    Act,
    Attack,
    Cast,
    CheckMorale,
    EndTurn,
    Equip,
    Heal,
    SetAuto,
    Situation,
    TakeStance,
    Touch,
)
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.encounter import Intent, Slot
from hauberk_rules.names import choose
from hauberk_rules.ruleset import Peace, Scene

A = TypeVar("A", bound=Act)
Deed = TypeVar("Deed", bound=Callable[..., None])
Setting = Fight | Peace


class Action(Struct, Generic[A], frozen=True, gc=False):
    """An act that has passed its check, with all that its deed needs."""

    who: Combatant
    act: A
    targets: Sequence[Combatant]
    by_gm: bool
    situation: Situation


def perform(
    scene: Setting,
    who: Combatant,
    act: Act,
    targets: Sequence[Combatant] = (),
    *,
    by_gm: bool = False,
    end_turn: bool = False,
) -> None:
    """Carry out an act, or refuse it with its obstacle. Out of turn, `end_turn` ends their next."""
    _refuse(obstacle(scene, who, act, by_gm=by_gm))
    if end_turn and isinstance(scene, Fight):
        round_, slot = scene.encounter.round, scene.slot_for(who) or scene.free_slots().get(who.id)
        carry_out(scene, who, act, targets, by_gm=by_gm)
        _give_up(scene, round_, [slot])
    else:
        carry_out(scene, who, act, targets, by_gm=by_gm)


def carry_out(
    scene: Setting, who: Combatant, act: Act, targets: Sequence[Combatant], *, by_gm: bool = False
) -> None:
    """The rest of `perform`, for an act that has just been found to have no obstacle."""
    _RULES[type(act)].deed(scene, _check(scene, who, act, targets, by_gm))


def obstacle(scene: Setting, who: Combatant, act: Act, *, by_gm: bool = False) -> str | None:
    """Why the act is not open to them now, if it is not."""
    return _RULES[type(act)].obstacle(scene, who, act, by_gm)


def target_obstacle(
    scene: Setting, who: Combatant, act: Act, target: Combatant, *, by_gm: bool = False
) -> str | None:
    """Why the act cannot be for this target, if it cannot."""
    return _RULES[type(act)].target_obstacle(scene, who, act, target, by_gm)


def suppose(scene: Setting, who: Combatant, attack: Attack, target: Combatant) -> Action[Attack]:
    """Check an attack as if the GM ordered it and the slot were free, for its odds."""
    _refuse(attack_obstacle(scene.rules, who, attack))
    return _check(scene, who, attack, [target], True)


def _check(scene: Setting, who: Combatant, act: A, targets: Sequence[Combatant], by_gm: bool) -> Action[A]:
    """Refuse targets that an open act cannot be for, and find how the actor stands to them."""
    if isinstance(act, Cast):
        _refuse(_crowd_obstacle(act, len(targets), by_gm))
    for target in targets:
        if why := _RULES[type(act)].target_obstacle(scene, who, act, target, by_gm):
            raise Refusal(why)
    return Action(who, act, targets, by_gm, situation(act) if isinstance(act, Attack) else FACE_TO_FACE)


def _refuse(why: str | None) -> None:
    if why:
        raise Refusal(why)


class _Rule(NamedTuple):
    obstacle: Callable[[Any, Combatant, Any, bool], str | None]
    target_obstacle: Callable[[Any, Combatant, Any, Combatant, bool], str | None]
    deed: Callable[[Any, Action[Any]], None]


_RULES: dict[type, _Rule] = {}


def _deed(
    kind: type[A],
    obstacle: Callable[[Any, Combatant, A, bool], str | None] = lambda *_: None,
    target_obstacle: Callable[[Any, Combatant, A, Combatant, bool], str | None] = lambda *_: None,
) -> Callable[[Deed], Deed]:
    """Make a function the deed of one kind of act, behind these checks."""

    def register(deed: Deed) -> Deed:
        _RULES[kind] = _Rule(obstacle, target_obstacle, deed)
        return deed

    return register


# Slots and turns


def _no_turn(fight: Fight, who: Combatant) -> str | None:
    if fight.slot_for(who):
        return None
    if not fight.encounter.round:
        return "Round 1 has not begun. The GM starts it with /encounter next."
    current = fight.current
    if fight.open_order or current is None:
        return f"{who.name} has no turn left this round."
    return f"It is {current.name}'s turn, not {who.name}'s."


def _no_slot(fight: Fight, who: Combatant, slot: Slot | None = None) -> str | None:
    """A slot buys one act."""
    if not (slot := slot or fight.slot_for(who)):
        return _no_turn(fight, who)
    if slot.nth in who.activity.spent:
        return f"{who.name} has already acted this turn. End it with /encounter next."
    return None


def _too_late_to_declare(fight: Fight, who: Combatant) -> str | None:
    done = who.activity
    if not fight.has_turns(who) or not fight.slots_of(who):
        return f"{who.name} has no turn to give for that. Name it once a round has begun."
    if done.attacked or done.spent or done.ended or any(slot.who == who.id for slot in fight.encounter.past):
        return f"{who.name} has already acted this round. Name it in the next."
    return None


def _already_casting(fight: Fight, who: Combatant) -> str | None:
    waiting = any(
        slot.who == who.id and slot.goes_off and fight.pending(slot) for slot in fight.encounter.future
    )
    return f"{who.name} is already casting this round." if waiting else None


def _declare(fight: Fight, who: Combatant, intent: Intent, modifier: int) -> None:
    """Trade this round's slots for one that holds an intent, at the initiative die plus a modifier."""
    total = initiative_die(fight, fight.encounter, who) + modifier
    timing = fight.rules.declared_timing(total, last=intent.spell and modifier >= A_ROUND)
    fight.tell(Declared(who, intent, timing.count))
    fight.reschedule(who, [slot_at(timing, who, intent=intent)])


def _give_up(fight: Fight, round_: int, slots: list[Slot | None]) -> None:
    """The one way in which an act ends turns. The slots are those of that round."""
    # A spell may have taken a slot's place, or left nobody able to go on.
    if fight.encounter.round == round_ and fight.can_go_on():
        fight.end_slots([slot for slot in slots if slot and slot in fight.encounter.slots])


def _end_turn_obstacle(fight: Fight, who: Combatant, act: EndTurn, by_gm: bool) -> str | None:
    return _no_turn(fight, who) or (None if fight.can_go_on() else NOBODY_ABLE)


@_deed(EndTurn, _end_turn_obstacle)
def _end_turn(fight: Fight, action: Action[EndTurn]) -> None:
    _give_up(fight, fight.encounter.round, [fight.slot_to_end(action.who)])


# Targets


def is_help(act: Act) -> bool:
    return isinstance(act, Heal) or (isinstance(act, Cast) and is_helpful(act.power))


def targets(fight: Fight, who: Combatant, act: Act) -> list[Combatant]:
    """Those in view whom the act would be for: allies for help, else enemies. Those standing come first."""
    helps, either = is_help(act), isinstance(act, Cast) and is_left_to_the_gm(act.power)
    meant = (one for one in fight.in_view if either or (one.state.side == who.state.side) == helps)
    return sorted(
        (one for one in meant if not target_obstacle(fight, who, act, one)),
        key=lambda one: one.status != "up",
    )


def _gone(target: Combatant) -> str | None:
    if not target.gone:
        return None
    return f"{target.name} {'is already dead' if target.dead else 'has fled'}. Choose another target."


def _protected(scene: Scene, who: Combatant, target: Combatant, by_gm: bool) -> str | None:
    if by_gm or not is_protected(scene.rules.house, who, target):
        return None
    return f"{target.name} is another player's character, and the house rule pvp is off."


def _spared(who: Combatant, target: Combatant) -> str | None:
    for effect in who.state.effects:
        if effect.spares == target.state.side:
            return f"{who.name} is {effect.name}, and will not harm {target.name}."
    return None


def _no_friend(who: Combatant, target: Combatant, by_gm: bool) -> str | None:
    if by_gm or target.state.side == who.state.side:
        return None
    return f"{target.name} is not on {who.name}'s side. Only the GM helps foes."


# Attack

_ATTACKERS_RECALLED = 6
_CHARGING = condition("charging", read_terms("-1 defense, no dexterity"), "")


def _attack_obstacle(fight: Fight, who: Combatant, act: Attack, by_gm: bool) -> str | None:
    slot = fight.slot_for(who)
    if slot and slot.intent:
        return f"{who.name} keeps this slot for {slot.intent.name}, which allows no weapon attack."
    return (None if by_gm else _no_slot(fight, who, slot)) or attack_obstacle(fight.rules, who, act)


def _no_victim(scene: Scene, who: Combatant, act: Act, target: Combatant, by_gm: bool) -> str | None:
    if target.id == who.id:
        return f"{who.name} would be its own target. Choose another target or attacker."
    return _gone(target) or _protected(scene, who, target, by_gm) or _spared(who, target)


@_deed(Attack, _attack_obstacle, _no_victim)
def _attack(fight: Fight, action: Action[Attack]) -> None:
    attacker, act, target = action.who, action.act, action.targets[0]
    blows = routine(fight.rules, attacker, target, act, action.situation)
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
    if target is not action.targets[0]:
        fight.update(target)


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
    used = [slots[id_] for id_ in _share_out(fight, attackers, targets, act)]
    if end_turn or (now and now.who in slots):
        _give_up(fight, round_, [slot for slot in used if end_turn or slot != now])


def _share_out(fight: Fight, attackers: list[Combatant], targets: list[Combatant], act: Attack) -> list[str]:
    """Take the targets in turn, passing over any that fall. Return who attacked, by id.

    Whoever has an obstacle is left out. If all have, the first is refused.
    """
    _refuse(next(filter(None, map(_gone, targets)), None))
    queue, attacked, obstacles = deque(targets), [], []
    for attacker in (fight.combatants[one.id] for one in attackers if queue):
        why = obstacle(fight, attacker, act, by_gm=True)
        if not why and queue[0].id == attacker.id:
            queue.rotate(-1)
        if why := why or target_obstacle(fight, attacker, act, queue[0], by_gm=True):
            obstacles.append(why)
            continue
        target = queue.popleft()
        perform(fight, attacker, act, [fight.combatants[target.id]], by_gm=True)
        attacked.append(attacker.id)
        if fight.combatants[target.id].status == target.status:
            queue.append(target)
    if not attacked:
        raise Refusal(obstacles[0])
    return attacked


def attackers_of(fight: Fight, group: list[Combatant]) -> list[Combatant]:
    """On one of its own turns, a group leaves out those with no slot left."""
    return (_ready_to_attack(fight, group) if fight.current in group else []) or group


def comrades(fight: Fight, leader: Combatant) -> list[Combatant]:
    """The monsters of a monster's side that have a slot left to attack in."""
    side = [one for one in fight.in_view if one.monster and one.state.side == leader.state.side]
    return _ready_to_attack(fight, side) if leader.monster else []


def _ready_to_attack(fight: Fight, among: list[Combatant]) -> list[Combatant]:
    """Those who have a slot left this round to attack in."""
    free = fight.free_slots()
    return [
        one
        for one in among
        if one.id in free
        and fight.slot_for(one) in (None, free[one.id])
        and not obstacle(fight, one, PLAIN, by_gm=True)
    ]


# Heal. The GM's healing, and any between fights, needs no healer: it is put down as an edit to the sheet.


def _heal_obstacle(scene: Setting, who: Combatant, act: Heal, by_gm: bool) -> str | None:
    if by_gm or isinstance(scene, Peace):
        return None
    return _no_slot(scene, who) if who.able else f"{who.name} is in no state to heal anyone."


def _no_patient(scene: Setting, who: Combatant, act: Heal, target: Combatant, by_gm: bool) -> str | None:
    return None if by_gm or isinstance(scene, Peace) else _gone(target) or _no_friend(who, target, by_gm)


@_deed(Heal, _heal_obstacle, _no_patient)
def _heal(scene: Setting, action: Action[Heal]) -> None:
    who, act, pool = action.who, action.act, action.act.pool
    fight = scene if isinstance(scene, Fight) and not action.by_gm else None
    rolled = scene.roll(not_negative(act.amount, "/encounter damage"))
    if act != BIND:
        scene.tell(AmountRolled(list(action.targets), "Healing", rolled, pool, regained=True))
    elif fight:
        scene.tell(Tended(who))
    hp, ep = (rolled.total, 0) if pool == "hp" else (0, rolled.total)
    healed = [heal(scene, patient, hp=hp, ep=ep, binds=pool == "hp") for patient in action.targets]
    for was, now in zip(action.targets, healed, strict=True):
        edit = f"healed {pool}", str(getattr(was, pool)), str(getattr(now, pool))
        scene.update(now if fight else note_edit(now, *edit))
    if fight:
        fight.update(fight.combatants[who.id].with_activity(spent=fight.spent_by_acting(who)))


def bleeding_friends(fight: Fight, who: Combatant) -> list[Combatant]:
    return [
        one
        for one in fight.in_view
        if one.state.bleeding and one.state.side == who.state.side and not one.gone
    ]


# Cast


def _cast_obstacle(scene: Setting, who: Combatant, act: Cast, by_gm: bool) -> str | None:
    if isinstance(scene, Fight):
        return cost_obstacle(scene.rules, who, act) or _no_chance_to_cast(scene, who, act, by_gm)
    if is_help(act) or is_left_to_the_gm(act.power):
        return cost_obstacle(scene.rules, who, act)
    return f"{act.power.name.capitalize()} is for a fight. Between fights, cast what heals or helps."


def _no_chance_to_cast(fight: Fight, who: Combatant, act: Cast, by_gm: bool) -> str | None:
    if act.spell and who.activity.wounded and fight.encounter.round:
        return f"{who.name} has been wounded this round, and cannot begin a spell until the next."
    if (fear := who.marked("no attacks")) and not is_help(act):
        return f"{who.name} cannot attack while {fear.name}."
    if act.power.aim and (why := fight.rules.attack_obstacle(who, PLAIN)):
        return why
    if (why := _already_casting(fight, who)) or by_gm:
        return why
    if _casting_time(fight, act) is None or not fight.encounter.round:
        return _no_slot(fight, who)
    return _too_late_to_declare(fight, who)


def _cast_target_obstacle(
    scene: Scene, who: Combatant, act: Cast, target: Combatant, by_gm: bool
) -> str | None:
    power = act.power
    if target.gone:
        return _gone(target)
    if power.reach == "self" and target.id != who.id:
        return f"{power.name.capitalize()} is for the caster alone. Leave out targets."
    why = _protected(scene, who, target, by_gm)
    if why and not is_harmless(power, who, target, spell=act.spell is not None):
        return f"{why} Only healing and bonuses reach them: name other targets, or ask the GM to cast it."
    if power.reach == "everyone" or is_left_to_the_gm(power):
        return None
    return _no_friend(who, target, by_gm) if is_help(act) else _spared(who, target)


def _crowd_obstacle(act: Cast, count: int, by_gm: bool) -> str | None:
    """Why it cannot be for so many. The GM may give a power any reach."""
    most = most_targets(act.power, act.level)
    if count <= most or not act.power.steps or (by_gm and act.spell is None):
        return None
    return f"{act.power.name.capitalize()} reaches {most} at most, and that is {count}."


@_deed(Cast, _cast_obstacle, _cast_target_obstacle)
def _cast(scene: Setting, action: Action[Cast]) -> None:
    intent = intent_of(action.act, list(action.targets), by_gm=action.by_gm)
    if isinstance(scene, Fight):
        _begin_casting(scene, action.who, action.act, intent)
        return
    scene.update(who := paid(action.who, action.act))
    for one in release(scene, who, intent, [who if one.id == who.id else one for one in action.targets]):
        scene.update(one)


def _begin_casting(fight: Fight, who: Combatant, act: Cast, intent: Intent) -> None:
    """It waits for its count if it has one. For one with no turn to trade, the GM casts it at once."""
    time = _casting_time(fight, act)
    waits = time is not None and not _too_late_to_declare(fight, who)
    who = paid(show(fight, who), act)
    if act.power.aim and fight.encounter.round:  # which settles their stance for the round, as a blow does
        who = who.with_activity(attacked=True)
    if time is not None and waits:
        fight.update(who := who.with_activity(casting=intent.spell))
        _declare(fight, who, intent, time)
    else:
        fight.update(who.with_activity(spent=fight.spent_by_acting(who)))
        fight.release(who.id, intent)


def _casting_time(fight: Fight, act: Cast) -> int | None:
    """What it adds to the initiative die, or None if it simply takes a slot."""
    rules = fight.rules
    if fight.open_order:
        return None
    if act.spell:
        return act.spell.time if rules.times_spells else None
    return rules.touches().get(act.power.touch)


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


# Touch


def _touch_obstacle(fight: Fight, who: Combatant, act: Touch, by_gm: bool) -> str | None:
    return fight.rules.touch_obstacle(who) or _already_casting(fight, who) or _too_late_to_declare(fight, who)


@_deed(Touch, _touch_obstacle)
def _touch(fight: Fight, action: Action[Touch]) -> None:
    uses = fight.rules.touches()
    use = choose(action.act.use, uses, "use of a Touch called")
    _declare(fight, action.who, Intent(f"a Touch ({use})"), uses[use])


# Stance and gear, which take no slot


def _unable(scene: Setting, who: Combatant, act: Act, by_gm: bool) -> str | None:
    return None if who.able or by_gm or isinstance(scene, Peace) else f"{who.name} is in no state to do that."


def _stance_obstacle(fight: Fight, who: Combatant, act: TakeStance, by_gm: bool) -> str | None:
    return _unable(fight, who, act, by_gm) or fight.rules.stance_obstacle(who, act.stance)


@_deed(TakeStance, _stance_obstacle)
def _take_stance(fight: Fight, action: Action[TakeStance]) -> None:
    """It applies at once, unless one has attacked or been attacked this round."""
    who, stance = action.who, action.act.stance
    at_once = stance == fight.rules.stance(who) or not (who.activity.attacked or who.activity.was_attacked)
    fight.update(
        who.with_state(stance=stance, next_stance=None) if at_once else who.with_state(next_stance=stance)
    )
    fight.tell(StanceTaken(who, stance, at_once))


@_deed(Equip, _unable)
def _equip(scene: Setting, action: Action[Equip]) -> None:
    scene.update(equip(scene.rules, action.who, **asdict(action.act)))


# Morale


def _morale_obstacle(fight: Fight, who: Combatant, act: CheckMorale, by_gm: bool) -> str | None:
    return (
        None
        if wavering(fight, who.state.side)
        else "That check has been made. /encounter morale makes another."
    )


@_deed(CheckMorale, _morale_obstacle)
def _check_morale(fight: Fight, action: Action[CheckMorale]) -> None:
    check_morale(fight, wavering(fight, action.who.state.side))
    if fight.current and fight.current.gone:
        _give_up(fight, fight.encounter.round, [fight.encounter.slot])


# Auto


def _no_enemy(fight: Fight, who: Combatant, act: SetAuto, target: Combatant, by_gm: bool) -> str | None:
    if why := _no_victim(fight, who, act, target, by_gm):
        return why
    if target.status != "up":
        return f"{target.name} is {target.status}, and those on auto attack only the standing."
    return f"{target.name} is on {who.name}'s own side." if target.state.side == who.state.side else None


@_deed(SetAuto, target_obstacle=_no_enemy)
def _set_auto(fight: Fight, action: Action[SetAuto]) -> None:
    on, targets = action.act.on, action.targets
    fight.update(action.who.with_state(auto=on, target=targets[0].id if on and targets else None))
