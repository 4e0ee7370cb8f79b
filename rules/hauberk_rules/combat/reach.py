"""What the ground allows: where one must stand to strike, shoot or touch, and where a move ends.

Each answer that can fail is a string, which says why.
"""

from collections.abc import Iterator

from hauberk_rules.combat.attack import attack_obstacle, situation, thief_level, weapons_for
from hauberk_rules.combat.ground import STEP, Ground, distance, move_of, rank_of, toward
from hauberk_rules.data.weapons import LONG_WEAPONS, Use, WeaponKind, ranges
from hauberk_rules.model import replace
from hauberk_rules.model.actions import PLAIN, Attack, Range, Situation
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.ruleset import Ruleset

_RANGES: tuple[Range, ...] = ("short", "medium", "long")


def feet_left(who: Combatant, *, half: bool = False) -> int:
    """Of this round's move, or of half of it, which is all that one has who also shoots or casts."""
    whole = move_of(who)
    return max((whole // 2 if half or who.activity.shot else whole) - who.activity.moved, 0)


def charge_feet(who: Combatant) -> int:
    return 0 if who.activity.moved or who.activity.shot else move_of(who) * 3 // 2


def moved_too_far(who: Combatant) -> str | None:
    """Why they cannot shoot or cast, if it is for their moving."""
    if who.activity.moved and 2 * who.activity.moved > move_of(who):
        return f"{who.name} has gone more than half a move this round, and cannot also shoot or cast."
    return None


def moved_to(who: Combatant, place: int | None, *, counted: bool = True) -> Combatant:
    if place is None or place == who.at:
        return who
    there = who.with_state(at=place)
    return there.with_activity(moved=who.activity.moved + abs(place - who.at)) if counted else there


# Reaching someone


def within_reach(
    ground: Ground, who: Combatant, target: Combatant, feet: int | None = None, *, long: bool = False
) -> int | str:
    """The nearest place from which they reach a target, within so many feet: by default half a move."""
    at = who.at
    if not ground.on or (abs(target.at - at) <= STEP and (not who.state.hidden or ground.has_room(who, at))):
        return at
    step, feet = toward(at, target.at), feet_left(who, half=True) if feet is None else feet
    beside = target.at - step
    close = _going(ground, who, beside if ground.has_room(who, beside) else target.at, target, feet)
    if not (long and (ahead := ground.friends_at(who, beside)) and ground.has_room(who, beside - step)):
        return close
    # A long weapon keeps to the second rank while there is a friend ahead for each one there, or if it must.
    screened = ahead > ground.friends_at(who, beside - step) or rank_of(who) == "back"
    steps_up = close == beside and not screened and ground.facing_from(who, beside, target)
    return close if steps_up else _going(ground, who, beside - step, target, feet)


def _going(ground: Ground, who: Combatant, stop: int, target: Combatant, feet: int) -> int | str:
    """The place, if they can get there to reach the target."""
    if abs(stop - who.at) > feet:
        apart = distance(who, target)
        return f"{target.name} is {apart} feet away, too far for {who.name} to strike or touch this turn."
    if line := ground.barring(who, stop):
        if stop == target.at and not ground.barring(who, stop - toward(who.at, stop)):
            return _no_room(who, target)
        return f"{line.name} bars {who.name}'s way to {target.name}."
    if not ground.has_room(who, stop):
        return _no_room(who, target)
    return _pinned(ground, who, stop) or stop


def _no_room(who: Combatant, target: Combatant) -> str:
    return f"There is no room for {who.name} to get at {target.name}."


def _pinned(ground: Ground, who: Combatant, place: int) -> str | None:
    if place != who.at and (enemy := ground.pinning(who, place)):
        return f"{enemy.name} is on {who.name}, who gets away only by falling back or fleeing, with /move."
    return None


def range_of(kind: WeaponKind, feet: int) -> Range | None:
    return next((name for name, most in zip(_RANGES, ranges(kind), strict=True) if feet <= most), None)


def weapon_of(who: Combatant, attack: Attack) -> tuple[WeaponKind, Use]:
    weapons, use = weapons_for(who, attack)
    return weapons[0].kind, use


def approach(
    ground: Ground, who: Combatant, attack: Attack, target: Combatant, *, gms_word: bool = False
) -> Situation | str:
    """How an attack would be made from where the two stand. What is typed wins, and so does the GM's word."""
    if not ground.on or target.state.hidden:  # a step toward the hidden would show on the board
        return situation(attack)
    kind, use = weapon_of(who, attack)
    if use != "melee":
        range_ = attack.range or range_of(kind, distance(who, target))
        if not gms_word and (why := moved_too_far(who)):
            return why
        if not (gms_word or range_):
            return f"{target.name} is {distance(who, target)} feet away, beyond the range of the {kind.name}."
        return Situation(attack.facing or "front", range_ or "long")

    at, goal = who.at, target.at
    near = abs(goal - at) <= STEP
    half = 0 if near else feet_left(who, half=True)
    most = half if near or attack.charge is False else max(half, charge_feet(who))
    place = within_reach(ground, who, target, most, long=kind.name in LONG_WEAPONS)
    if isinstance(place, str):
        if not gms_word:
            return place
        place = goal - toward(at, goal)
    engages = abs(place - goal) <= STEP
    facing = ground.facing_from(who, place, target) if engages else "front"
    if not (facing or gms_word):
        return _no_room(who, target)
    facing = attack.facing or facing or "front"
    backstab = attack.backstab
    if backstab is None:
        backstab = engages and _can_backstab(who, target, from_rear=facing == "rear")
    charge = attack.charge or (not gms_word and abs(place - at) > half)
    return Situation("rear" if backstab else facing, "short", charge, backstab, place, engages)


def _can_backstab(who: Combatant, target: Combatant, *, from_rear: bool) -> bool:
    if not (from_rear or who.state.effects or target.state.effects):
        return False
    unseen = from_rear or _is(who, "invisible") or _is(who, "unseen") or _is(target, "surprised")
    return unseen and thief_level(who) > 0 and target.id not in who.state.backstabbed


def _is(who: Combatant, condition: str) -> bool:
    return any(effect.name == condition for effect in who.state.effects)


# Choosing a weapon


def ways(
    rules: Ruleset, ground: Ground, who: Combatant, attack: Attack = PLAIN, *, throws_last: bool = False
) -> Iterator[Attack]:
    """The attack with each weapon that might serve, the likeliest first. Archers shoot until engaged."""
    return (way for way in _ways(ground, who, attack, throws_last) if not attack_obstacle(rules, who, way))


def _ways(ground: Ground, who: Combatant, attack: Attack, throws_last: bool) -> Iterator[Attack]:
    held = who.holding()
    shoots = held is not None and "melee" not in held.kind.uses
    must_draw = shoots and who.id in ground.engaged
    if not must_draw:
        yield attack
    usable = [weapon for weapon in who.weapons if weapon.usable]
    spare = [weapon for weapon in usable if weapon.hand is None]
    blades = [weapon for weapon in usable if "melee" in weapon.kind.uses]
    if shoots:
        yield from (replace(attack, weapon=weapon.name, draws=True) for weapon in spare if weapon in blades)
        if who.natural_attacks:
            yield replace(attack, weapon="natural")
    if must_draw:
        yield attack
    yield from (replace(attack, weapon=weapon.name, draws=True) for weapon in spare if weapon not in blades)
    if throws_last or who.natural_attacks or sum(weapon.quantity for weapon in blades) > 1:
        for weapon in sorted(blades, key=lambda weapon: weapon.in_use):
            if "thrown" in weapon.kind.uses:
                yield replace(attack, weapon=weapon.name, thrown=True)


def best_way(
    rules: Ruleset,
    ground: Ground,
    who: Combatant,
    target: Combatant,
    attack: Attack = PLAIN,
    *,
    throws_last: bool = False,
) -> tuple[Attack, Situation] | None:
    """The first of those ways that reaches a target."""
    for way in ways(rules, ground, who, attack, throws_last=throws_last):
        if isinstance(found := approach(ground, who, way, target), Situation):
            return way, found
    return None


# Moving


def closing_in(ground: Ground, who: Combatant, target: Combatant) -> int | str:
    """Up to a whole move, stopping 10 feet short, or before a line, in a place with room."""
    step, gap = toward(who.at, target.at), distance(who, target) - STEP
    if gap <= 0:
        return f"{who.name} is already within reach of {target.name}."
    if feet_left(who) < STEP:
        return _spent(who)
    place = who.at + step * (ground.walk(who, step, min(gap, feet_left(who))) // STEP)
    while place != who.at and not ground.has_room(who, place):
        place -= step
    if place == who.at:
        line = ground.barring(who, who.at + step)
        return f"{line.name} bars {who.name}'s way to {target.name}." if line else _no_room(who, target)
    return _pinned(ground, who, place) or place


def falling_back(ground: Ground, who: Combatant, feet: int = STEP) -> int | str:
    """So many feet from the nearest enemy, or on to the first place with room."""
    step, left = ground.backward(who), feet_left(who)
    engaged = who.id in ground.engaged or ground.opponent(who)
    most = min(left, max(move_of(who) // 3, STEP)) if engaged else left
    if most < STEP:
        return _spent(who)
    if feet > most:
        why = ", while engaged" if engaged else ""
        return f"{who.name} can fall back {most // STEP * STEP} feet at most{why}."
    place = ground.first_with_room(who, who.at + step * (feet // STEP), step)
    if abs(place - who.at) > left:
        return f"There is no room behind {who.name}."
    if line := ground.barring(who, place):
        return f"{line.name} bars {who.name}'s way back."
    return place


def circling(ground: Ground, who: Combatant, target: Combatant) -> int | str:
    """The place from which they come round to a target's rear."""
    if ground.abreast and ground.abreast <= 3:
        return f"With {ground.abreast} abreast, there is no room to circle."
    if not any(one.id != who.id and one.state.side == who.state.side for one in ground.engaged_with(target)):
        return f"To circle {target.name}, {who.name} needs a friend who is engaged with it."
    if who.state.circled and who.id in ground.engaged[target.id]:
        return f"{who.name} is already behind {target.name}."
    place = within_reach(ground, who, target)
    return (
        place if isinstance(place, str) or ground.facing_from(who, place, target) else _no_room(who, target)
    )


def _spent(who: Combatant) -> str:
    return f"{who.name} can go no further this round."


def is_crowded_out(ground: Ground, who: Combatant) -> bool:
    """Whether a full place stands between them and the nearest enemy."""
    enemy = ground.nearest_enemy(who)
    if not (ground.abreast and enemy) or distance(who, enemy) <= STEP:
        return False
    return not ground.has_room(who, enemy.at - toward(who.at, enemy.at))
