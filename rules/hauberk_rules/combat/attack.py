"""The attack: its weapons, its roll and its damage, the same in play, odds and forecasts."""

from collections.abc import Hashable, Mapping
from typing import Literal

from hauberk_rules.characters.inventory import marred
from hauberk_rules.combat.ammunition import run_out
from hauberk_rules.combat.damage import harm, proof_against
from hauberk_rules.combat.effects import after_harm
from hauberk_rules.combat.steps import follow, riders_of
from hauberk_rules.data.classes import backstab_multiplier
from hauberk_rules.data.scores import REACTION
from hauberk_rules.data.weapons import FIST, Use, damage_types
from hauberk_rules.events import (
    D20,
    Attacked,
    DamageRolled,
    Fumbled,
    NoEffect,
    WeaponTested,
    nonzero,
    with_modifiers,
)
from hauberk_rules.language.traits import traits
from hauberk_rules.model import replace
from hauberk_rules.model.actions import PLAIN, Attack, Blow, Damage, Hit, Situation
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Weapon
from hauberk_rules.names import pick
from hauberk_rules.ruleset import Ruleset, Scene, d20

_Terms = tuple[tuple[int, str], ...]  # modifiers, some of which may be 0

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
    weapon, use, _ = ready_blows(rules, attacker, attack)[0]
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


def ready_blows(rules: Ruleset, attacker: Combatant, attack: Attack) -> list[tuple[Weapon, Use, bool]]:
    """What each blow is made with, how, and whether it is the off hand's.

    By default that is the weapon in hand, else the natural attacks, else a fist.
    """
    if attack.weapon is not None:
        weapons = pick(attack.weapon, arms(attacker), f"weapon on {attacker.name} called")
    elif weapon := attacker.holding():
        weapons = [weapon] * attacker.swings
    else:
        weapons = [Weapon(kind) for kind in attacker.natural_attacks or (FIST,)]
    use: Use = "thrown" if attack.thrown else weapons[0].kind.uses[0]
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
    return blows


def strike(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow) -> tuple[Combatant, Combatant]:
    """Roll one blow, and return the attacker and the target as it leaves them. Odds count it by stages."""
    attacker, swung = swing(scene, attacker, target, blow)
    if not swung:
        return attacker, target
    blow, special_hit = swung
    target, hit = place(scene, attacker, target, blow, special_hit)
    return attacker, land(scene, attacker, target, blow, hit)


def swing(
    scene: Scene, attacker: Combatant, target: Combatant, blow: Blow
) -> tuple[Combatant, tuple[Blow, bool] | None]:
    """Roll to hit. Return the attacker, and on a hit the blow and whether it is a special hit."""
    if not blow.weapon.natural and blow.weapon not in attacker.items:  # fumbled earlier in this routine
        blow = replace(blow, weapon=next(arm for arm in attacker.weapons if arm.name == blow.weapon.name))
    if target.status != blow.found or blow.weapon.broken:
        return attacker, None

    rules = scene.rules
    roll = attack_roll(
        scene, attacker, target, blow, rules.thac0(attacker), _weapon_modifiers(attacker, blow)
    )
    if not roll.success:
        return _fumble(scene, attacker, target, blow.weapon) if roll.natural == 1 else attacker, None
    return attacker, (blow, rules.is_special_hit(attacker, target, blow, roll))


def attack_roll(
    scene: Scene, attacker: Combatant, target: Combatant, blow: Blow, thac0: int, own: _Terms = ()
) -> D20:
    """The roll to hit, for a weapon or a power, after any modifiers of its own. Melee hits the helpless."""
    rules, attack, facing = scene.rules, blow.attack, blow.situation.facing
    needed = thac0 - rules.defense(target, facing)
    modifiers = nonzero(
        *own,
        (4, "backstab") if blow.situation.backstab else (2 * (facing == "rear"), "rear"),
        (2 * blow.situation.charge, "charge"),
        (_RANGE[blow.situation.range], "range"),
        *rules.attack_modifiers(attacker, blow),
        *traits(attacker).hit,
        *rules.target_modifiers(target),
        (attack.bonus, "bonus"),
    )
    helpless = blow.use == "melee" and target.helpless

    def rolled(natural: int) -> D20:
        roll = d20(natural, modifiers, needed, as_attack=True, typed=attack.roll is not None)
        return replace(roll, success=True) if helpless else roll

    def outcome(natural: int) -> Hashable:
        roll = rolled(natural)
        return (True, rules.is_special_hit(attacker, target, blow, roll)) if roll.success else natural == 1

    roll = rolled(attack.roll or scene.face(20, outcome))
    scene.tell(Attacked(attacker, target, blow.weapon, blow.use == "thrown", facing, roll))
    return roll


def place(
    scene: Scene, attacker: Combatant, target: Combatant, blow: Blow, special_hit: bool
) -> tuple[Combatant, Hit | None]:
    """Find where a hit lands, if the target is not proof against it."""
    if why := proof_against(target, attacker, blow.weapon):
        scene.tell(NoEffect(target, why))
        known, name = target.state.unharmed_by, blow.weapon.model
        return target if name in known else target.with_state(unharmed_by=(*known, name)), None
    return scene.rules.place(scene, attacker, target, blow, special_hit)


def land(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow, hit: Hit | None) -> Combatant:
    """Take it through defences, armor, the wound and riders."""
    if hit is None:
        return target
    mere_touch = blow.weapon.kind.damage == "0" and riders_of(attacker, blow.weapon)  # as a rust monster's
    after = target if mere_touch else harm(scene, target, _roll_damage(scene, attacker, target, blow), hit)
    after = after_harm(scene, attacker, target, after)
    return follow(scene, attacker, target, after, blow.weapon, hit) if traits(attacker).riders else after


def _weapon_modifiers(attacker: Combatant, blow: Blow) -> _Terms:
    return (
        (attacker.strength.adjustments[0] if blow.use != "missile" else 0, "Str"),
        (REACTION[attacker.dexterity] if blow.use != "melee" else 0, "Dex"),
        (blow.weapon.plus, "magic"),
        (blow.weapon.hit, "damaged weapon"),
        (_specialist(attacker, blow), "specialist"),
    )


def _specialist(attacker: Combatant, blow: Blow) -> int:
    return int(blow.use == "melee" and blow.weapon.kind.name == attacker.specialty)


def _roll_damage(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow) -> Damage:
    """A hit does at least 1 damage, before defences and armor."""
    weapon, typed = blow.weapon, blow.attack.damage
    notation = weapon.kind.against_large if target.large else weapon.kind.damage
    dice = scene.roll(notation) if typed is None else typed
    shown = dice if isinstance(dice, int) else dice.total
    modifiers = nonzero(
        (attacker.strength.adjustments[1] if blow.use != "missile" else 0, "Str"),
        (weapon.plus, "magic"),
        (weapon.damage, "damaged weapon"),
        (2 * _specialist(attacker, blow), "specialist"),
        *traits(attacker).damage,
        (blow.attack.damage_bonus, "bonus"),
    )
    if blow.situation.backstab:
        times = backstab_multiplier(thief_level(attacker))
        modifiers.insert(0, (shown * (times - 1), f"backstab ×{times}"))
    total = max(with_modifiers(shown, modifiers), 1)
    scene.tell(DamageRolled(target, attacker, total, dice, modifiers))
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
