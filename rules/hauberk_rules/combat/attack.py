"""The attack: its weapons, its roll and its damage, the same in play, odds and forecasts."""

from collections.abc import Hashable, Mapping
from typing import Literal

from hauberk_rules.characters.inventory import marred
from hauberk_rules.combat.ammunition import run_out
from hauberk_rules.combat.damage import proof_against, taken
from hauberk_rules.combat.effects import after_harm
from hauberk_rules.combat.kinds import is_among, weapon_among
from hauberk_rules.combat.riders import after_kill, follow, meet, react, riders_of, set_off_by
from hauberk_rules.combat.steps import hurt, points_lost, when_hurt
from hauberk_rules.combat.wards import intercept
from hauberk_rules.data.classes import backstab_multiplier
from hauberk_rules.data.scores import REACTION
from hauberk_rules.data.weapons import FIST, Use, damage_types
from hauberk_rules.events import (
    D20,
    Attacked,
    DamageChanged,
    DamageRolled,
    Fumbled,
    Modifiers,
    NoEffect,
    WeaponTested,
    nonzero,
    with_modifiers,
)
from hauberk_rules.language.traits import Traits, dexterity_of, strength_of, traits
from hauberk_rules.model import replace
from hauberk_rules.model.actions import PLAIN, Attack, Blow, Damage, Hit, Situation
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Weapon
from hauberk_rules.names import pick
from hauberk_rules.ruleset import Ruleset, Scene, d20

_Terms = tuple[tuple[int, str], ...]  # modifiers, some of which may be 0

_UNSEEN = ("target invisible", "target unseen")
_RANGE = {"short": 0, "medium": -2, "long": -5}
_BREAKAGE: dict[int, Literal["broken", "hit", "damage", "none"]] = {
    1: "broken", 2: "hit", 3: "hit", 4: "damage", 5: "damage", 6: "none",
}  # fmt: skip


def attack_obstacle(rules: Ruleset, attacker: Combatant, attack: Attack) -> str | None:
    """Why the attacker cannot make this attack, whoever's turn it is."""
    if attacker.status != "up":
        return f"{attacker.name} is {attacker.status} and cannot attack."
    for effect in attacker.state.effects:
        if "no turns" in effect.lines or "no attacks" in effect.lines:
            return f"{attacker.name} cannot attack while {effect.name}. /encounter clear ends that."
    if why := rules.attack_obstacle(attacker, attack):
        return why
    if attack is PLAIN:  # which takes whatever weapon will serve
        return run_out(attacker, attacker.holding())
    if attack.backstab and not thief_level(attacker):
        return f"{attacker.name} is no thief, and cannot backstab."
    (weapon, *_), use = weapons_for(attacker, attack)
    if weapon.broken:
        return f"{attacker.name}'s {weapon.name} is broken. Use another weapon until it is repaired."
    if use not in weapon.kind.uses:
        return f"{attacker.name} cannot throw that. Leave out thrown, or name another weapon."
    if (attack.backstab or attack.charge) and use != "melee":
        return "A backstab or a charge is made in melee. Name another weapon."
    if attack.range not in (None, "short") and use == "melee":
        return "Range is for missiles and thrown weapons. Leave it out, or add thrown:True."
    return run_out(attacker, weapon)


def thief_level(who: Combatant) -> int:
    """In HiveWorld, a Terry is the thief."""
    levels = who.class_levels
    return levels.get("thief") or levels.get("Terry", 0)


def situation(attack: Attack) -> Situation:
    """As it was typed, but that a backstab is from the rear."""
    facing = "rear" if attack.backstab else attack.facing or "front"
    return Situation(facing, attack.range or "short", bool(attack.charge), bool(attack.backstab))


def arms(attacker: Combatant) -> Mapping[str, list[Weapon]]:
    """Everything that the attacker could attack with, and the blows that each gives."""
    choices = {weapon.name: [weapon] * attacker.swings for weapon in attacker.weapons}
    if attacker.natural_attacks:
        choices["natural"] = [Weapon(kind) for kind in attacker.natural_attacks]
    return choices | {FIST.name: [Weapon(FIST)]}


def weapons_for(attacker: Combatant, attack: Attack) -> tuple[list[Weapon], Use]:
    """What each blow but the off hand's is made with, and how.

    By default that is the weapon in hand, else the natural attacks, else a fist.
    """
    if attack.weapon is not None:
        weapons = pick(attack.weapon, arms(attacker), f"weapon on {attacker.name} called")
    elif weapon := attacker.holding():
        weapons = [weapon] * attacker.swings
    else:
        weapons = [*map(Weapon, attacker.natural_attacks or (FIST,))]
    return weapons, "thrown" if attack.thrown else weapons[0].kind.uses[0]


def ready_blows(rules: Ruleset, attacker: Combatant, attack: Attack) -> list[tuple[Weapon, Use, bool]]:
    """What each blow is made with, how, and whether it is the off hand's."""
    weapons, use = weapons_for(attacker, attack)
    blows = [(weapon, use, False) for weapon in weapons]
    second = rules.second_weapon(attacker)
    if second and second != weapons[0] and use == "melee" and not attacker.activity.used_offhand:
        blows.append((second, "melee", True))
    return blows


def routine(
    rules: Ruleset, attacker: Combatant, target: Combatant, attack: Attack, situation: Situation
) -> list[Blow]:
    """The blows of one attack."""
    blows, found = [], target.status
    for weapon, use, offhand in ready_blows(rules, attacker, attack):
        blows.append(Blow(attack, situation, weapon, use, offhand, found))
        if attack.roll or attack.damage is not None or situation.backstab:  # these are for the first alone
            attack, situation = replace(attack, roll=None, damage=None), replace(situation, backstab=False)
    if traits(attacker).by_whole_attacks or traits(target).by_whole_attacks:
        blows[0] = replace(blows[0], opens=True)
    return blows


def strike(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow) -> tuple[Combatant, Combatant]:
    """Roll one blow, and return the attacker and the target as it leaves them. Odds count it by stages."""
    if blow.opens:
        attacker, target = meet(scene, attacker, target, blow)
    attacker, swung = swing(scene, attacker, target, blow)
    if not swung:
        return attacker, target
    blow, special_hit = swung
    target, hit = place(scene, attacker, target, blow, special_hit)
    return land(scene, attacker, target, blow, hit)


def swing(
    scene: Scene, attacker: Combatant, target: Combatant, blow: Blow
) -> tuple[Combatant, tuple[Blow, bool] | None]:
    """Roll to hit. Return the attacker, and on a hit the blow and whether it is a special hit."""
    if not blow.weapon.natural and blow.weapon not in attacker.items:  # fumbled earlier in this routine
        blow = replace(blow, weapon=next(arm for arm in attacker.weapons if arm.name == blow.weapon.name))
    if target.status != blow.found or blow.weapon.broken or _is_stopped(attacker):
        return attacker, None

    rules = scene.rules
    roll = attack_roll(
        scene, attacker, target, blow, rules.thac0(attacker), _weapon_modifiers(attacker, blow)
    )
    if not roll.success:
        return _fumble(scene, attacker, target, blow.weapon) if roll.natural == 1 else attacker, None
    special_hit = rules.is_special_hit(attacker, target, blow, roll)
    if traits(attacker).riders and (riders := set_off_by(roll, attacker, blow.weapon)):
        blow = replace(blow, sets_off=riders)
    return attacker, (blow, special_hit)


def _is_stopped(attacker: Combatant) -> bool:
    """By something that befell them in the course of their own attack."""
    return not attacker.able or bool(attacker.state.effects and attacker.marked("no attacks"))


def attack_roll(
    scene: Scene, attacker: Combatant, target: Combatant, blow: Blow, thac0: int, own: _Terms = ()
) -> D20:
    """The roll to hit, for a weapon or a power, after any modifiers of its own. Melee hits the helpless."""
    rules, attack, facing = scene.rules, blow.attack, blow.situation.facing
    needed, has, met = thac0 - rules.defense(target, facing), traits(attacker), traits(target)
    modifiers = nonzero(
        *own,
        (4, "backstab") if blow.situation.backstab else (2 * (facing == "rear"), "rear"),
        (2 * blow.situation.charge, "charge"),
        (_RANGE[blow.situation.range], "range"),
        *rules.attack_modifiers(attacker, blow),
        *has.hit,
        *(_situational(has, "hit", target, blow) if has.situational else ()),
        *rules.target_modifiers(target),
        *(_guards(met, attacker, blow) if met.situational else ()),
        (attack.bonus, "bonus"),
    )
    if has.sees_invisible:
        modifiers = [one for one in modifiers if one[1] not in _UNSEEN]
    helpless = blow.use == "melee" and target.helpless

    def rolled(natural: int) -> D20:
        roll = d20(natural, modifiers, needed, as_attack=True, typed=attack.roll is not None)
        return replace(roll, success=True) if helpless else roll

    def outcome(natural: int) -> Hashable:
        roll = rolled(natural)
        if not roll.success:
            return natural == 1
        return rules.is_special_hit(attacker, target, blow, roll), set_off_by(roll, attacker, blow.weapon)

    roll = rolled(attack.roll or scene.face(20, outcome))
    scene.tell(Attacked(attacker, target, blow.weapon, blow.use == "thrown", facing, roll))
    return roll


def _situational(has: Traits, figure: str, target: Combatant, blow: Blow, rolled: int = 0) -> Modifiers:
    """Those to hit or to damage that count for this blow."""
    return [
        (int(rolled * line.amount / 100) if line.percent else line.amount, label)
        for line, label in has.situational
        if line.figure == figure
        and (not line.weapons or weapon_among(line.weapons, blow.weapon, blow.use))
        and (not line.against or is_among(line.against, target))
        and (not line.charging or blow.situation.charge)
    ]


def _guards(has: Traits, attacker: Combatant, blow: Blow) -> Modifiers:
    """The target's defense against this attacker or this weapon."""
    return [
        (-line.amount, label)
        for line, label in has.situational
        if line.figure == "defense"
        and (is_among(line.against, attacker) or weapon_among(line.against, blow.weapon, blow.use))
    ]


def place(
    scene: Scene, attacker: Combatant, target: Combatant, blow: Blow, special_hit: bool
) -> tuple[Combatant, Hit | None]:
    """Find where a hit lands, if the target is not proof against it."""
    has = traits(target)
    ignored = has.ignores and weapon_among(has.ignores, blow.weapon, blow.use)
    if why := f"ignores {ignored}" if ignored else proof_against(target, attacker, blow.weapon):
        scene.tell(NoEffect(target, why))
        if has.prompted:
            target = when_hurt(scene, target, damage_types(blow.weapon.kind), 0)
        known, name = target.state.unharmed_by, blow.weapon.model
        return target if name in known else target.with_state(unharmed_by=(*known, name)), None
    if has.evades or has.counts:
        target, stopped = intercept(scene, target, weapon=True)
        if stopped:
            return target, None
    return scene.rules.place(scene, attacker, target, blow, special_hit)


def land(
    scene: Scene, attacker: Combatant, target: Combatant, blow: Blow, hit: Hit | None
) -> tuple[Combatant, Combatant]:
    """Take it through defences, armor, the wound and riders. Return the attacker and the target."""
    if hit is None:
        return attacker, target
    mere_touch = blow.weapon.kind.damage == "0" and (  # as a rust monster's
        blow.attack.damage is None or riders_of(attacker, blow.weapon)
    )
    after = target if mere_touch else hurt(scene, target, _roll_damage(scene, attacker, target, blow), hit)
    struck = after = after_harm(scene, attacker, target, after)
    has = traits(attacker)
    if has.riders:
        attacker, after = follow(scene, attacker, target, after, blow, hit)
    if has.prompted and after.dead and not target.dead:
        attacker = after_kill(scene, attacker)
    if blow.use == "melee" and not hit.parried and traits(after).reactions:
        after, attacker = react(scene, "when struck", after, attacker, points_lost(target, struck))
    return attacker, after


def _weapon_modifiers(attacker: Combatant, blow: Blow) -> _Terms:
    return (
        (strength_of(attacker).adjustments[0] if blow.use != "missile" else 0, "Str"),
        (REACTION[dexterity_of(attacker)] if blow.use != "melee" else 0, "Dex"),
        (blow.weapon.plus, "magic"),
        (blow.weapon.hit, "damaged weapon"),
        (_specialist(attacker, blow), "specialist"),
    )


def _specialist(attacker: Combatant, blow: Blow) -> int:
    return 1 if blow.weapon.kind.name == attacker.specialty and blow.use == "melee" else 0


def _roll_damage(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow) -> Damage:
    """A hit does at least 1 damage, before defences and armor."""
    weapon, typed = blow.weapon, blow.attack.damage
    notation = weapon.kind.against_large if target.large else weapon.kind.damage
    dice = scene.roll(notation) if typed is None else typed
    shown = dice if isinstance(dice, int) else dice.total
    has = traits(attacker)
    modifiers = nonzero(
        (strength_of(attacker).adjustments[1] if blow.use != "missile" else 0, "Str"),
        (weapon.plus, "magic"),
        (weapon.damage, "damaged weapon"),
        (2 * _specialist(attacker, blow), "specialist"),
        *has.damage,
        *(_situational(has, "damage", target, blow, shown) if has.situational else ()),
        (blow.attack.damage_bonus, "bonus"),
    )
    if blow.situation.backstab:
        times = backstab_multiplier(thief_level(attacker))
        modifiers.insert(0, (shown * (times - 1), f"backstab ×{times}"))
    total = max(with_modifiers(shown, modifiers), 1)
    scene.tell(DamageRolled(target, attacker, total, dice, modifiers))
    met = traits(target)
    if met.halves and (word := weapon_among(met.halves, weapon, blow.use)):
        total = max(total // 2, 1)
        scene.tell(DamageChanged(target, total, word, doubled=False))
    if met.takes:
        total = taken(scene, target, total, lambda words: weapon_among(words, weapon, blow.use))
    return Damage(total, damage_types(weapon.kind))


def _fumble(scene: Scene, attacker: Combatant, target: Combatant, weapon: Weapon) -> Combatant:
    if scene.rules.fumbles_to_break is None:
        return attacker
    breaks_at = scene.rules.house[scene.rules.fumbles_to_break]
    after = replace(weapon, fumbles=weapon.fumbles + 1)
    scene.tell(Fumbled(attacker, target, after, breaks_at))
    if weapon.natural:
        return attacker
    if 0 < breaks_at <= after.fumbles:
        d6 = scene.face(6, _BREAKAGE.get)
        result = _BREAKAGE[d6]
        scene.tell(WeaponTested(attacker, target, d6, result))
        after = replace(
            after,
            fumbles=0,
            broken=result == "broken",
            hit=weapon.hit - (result == "hit"),
            damage=weapon.damage - (result == "damage"),
        )
    return marred(attacker, weapon, after)
