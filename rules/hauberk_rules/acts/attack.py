"""The attack: one function for play, odds and forecasts."""

from collections.abc import Mapping
from typing import Literal

from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.dice import roll
from hauberk_rules.errors import Refusal
from hauberk_rules.events import D20, Attacked, DamageRolled, Fumbled, Modifiers, WeaponTested
from hauberk_rules.gear.items import Weapon
from hauberk_rules.names import pick
from hauberk_rules.records import replace
from hauberk_rules.ruleset import Attack, Blow, Ruleset, Scene
from hauberk_rules.tables.scores import REACTION
from hauberk_rules.tables.weapons import FIST, Use

_BREAKAGE: tuple[Literal["broken", "hit", "damage", "none"], ...] = (
    "broken", "hit", "hit", "damage", "damage", "none",
)  # fmt: skip


def arms(attacker: Combatant) -> Mapping[str, list[Weapon]]:
    """Everything that the attacker could attack with, and the blows that each gives."""
    choices = {weapon.name: [weapon] * attacker.swings for weapon in attacker.weapons}
    if attacker.routine:
        choices["natural"] = [Weapon(kind) for kind in attacker.routine]
    return choices | {FIST.name: [Weapon(FIST)]}


def ready_arms(attacker: Combatant) -> list[Weapon]:
    """The weapon in hand, else the natural attacks, else a fist."""
    if weapon := attacker.holding():
        return [weapon] * attacker.swings
    return [Weapon(kind) for kind in attacker.routine or (FIST,)]


def routine(rules: Ruleset, attacker: Combatant, target: Combatant, attack: Attack) -> list[Blow]:
    """The blows of one attack, or a refusal if it cannot be made."""
    if bar := attack_bar(rules, attacker, attack):
        raise Refusal(bar)
    if target.dead:
        raise Refusal(f"{target.name} is already dead. Choose another target.")
    if target.id == attacker.id:
        raise Refusal(f"{attacker.name} would be its own target. Choose another target or attacker.")
    if attack.weapon is None:
        weapons = ready_arms(attacker)
    else:
        weapons = pick(attack.weapon, arms(attacker), f"weapon on {attacker.name} called")
    first = weapons[0]
    if first.broken:
        raise Refusal(f"{attacker.name}'s {first.name} is broken. Use another weapon until it is repaired.")
    if attack.thrown and "thrown" not in first.kind.uses:
        raise Refusal(f"{attacker.name} cannot throw that. Leave out thrown, or name another weapon.")
    use: Use = "thrown" if attack.thrown else first.kind.uses[0]
    later = replace(attack, roll=None, damage=None)
    blows = [
        Blow(later if nth else attack, arm, use, False, target.status) for nth, arm in enumerate(weapons)
    ]
    second = rules.second_weapon(attacker)
    if second and second != first and use == "melee" and not attacker.activity.used_offhand:
        blows.append(Blow(later, second, "melee", True, target.status))
    return blows


def attack_bar(rules: Ruleset, attacker: Combatant, attack: Attack) -> str | None:
    """Why the attacker cannot make this attack on anyone, if it cannot."""
    if attacker.status != "up":
        return f"{attacker.name} is {attacker.status} and cannot attack."
    for effect in attacker.bout.effects:
        if effect.skip:
            return f"{attacker.name} cannot attack while {effect.name}. /encounter clear ends that."
    return rules.attack_bar(attacker, attack)


def strike(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow) -> tuple[Combatant, Combatant]:
    """Roll one blow, and return the attacker and the target as it leaves them."""
    if not blow.weapon.natural and blow.weapon not in attacker.weapons:  # fumbled earlier in this routine
        blow = replace(blow, weapon=next(arm for arm in attacker.weapons if arm.name == blow.weapon.name))
    if target.status != blow.found or blow.weapon.broken:
        return attacker, target

    rules, attack = scene.rules, blow.attack
    needed = rules.thac0(attacker) - rules.defense(target, attack.facing)
    modifiers = _attack_modifiers(rules, attacker, target, blow)
    d20 = D20(attack.roll or scene.dice(20), modifiers, needed, typed=attack.roll is not None)
    scene.tell(Attacked(attacker, target, blow.weapon, blow.use == "thrown", attack.facing, d20))
    if d20.hits:
        target = rules.land(scene, attacker, target, blow, d20)
    elif d20.natural == 1:
        attacker = _fumble(scene, attacker, blow.weapon)
    return attacker, target


def roll_damage(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow) -> int:
    """A hit does at least 1 damage, before armor."""
    weapon, typed = blow.weapon, blow.attack.damage
    notation = weapon.kind.against_large if target.large else weapon.kind.damage
    dice = roll(notation, scene.dice) if typed is None else typed
    modifiers = nonzero(
        (attacker.strength.adjustments[1] if blow.use != "missile" else 0, "Str"),
        (weapon.plus, "magic"),
        (weapon.damage, "damaged weapon"),
        *((effect.damage, effect.name) for effect in attacker.bout.effects),
        (blow.attack.damage_bonus, "bonus"),
    )
    total = max((dice if isinstance(dice, int) else dice.total) + sum(amount for amount, _ in modifiers), 1)
    scene.tell(DamageRolled(total, dice, modifiers))
    return total


def nonzero(*modifiers: tuple[int, str]) -> Modifiers:
    return [modifier for modifier in modifiers if modifier[0]]


def _attack_modifiers(rules: Ruleset, attacker: Combatant, target: Combatant, blow: Blow) -> Modifiers:
    return nonzero(
        (attacker.strength.adjustments[0] if blow.use != "missile" else 0, "Str"),
        (REACTION[attacker.dexterity] if blow.use != "melee" else 0, "Dex"),
        (blow.weapon.plus, "magic"),
        (blow.weapon.hit, "damaged weapon"),
        (2 if blow.attack.facing == "rear" else 0, "rear"),
        *rules.attack_modifiers(attacker, target, blow),
        *((effect.hit, effect.name) for effect in attacker.bout.effects),
        *((-effect.defense, f"target {effect.name}") for effect in target.bout.effects),
        (blow.attack.bonus, "bonus"),
    )


def _fumble(scene: Scene, attacker: Combatant, weapon: Weapon) -> Combatant:
    breaks_at = scene.rules.house[scene.rules.fumbles_to_break]
    after = replace(weapon, fumbles=weapon.fumbles + 1)
    scene.tell(Fumbled(after, breaks_at))
    if weapon.natural:
        return attacker
    if 0 < breaks_at <= after.fumbles:
        d6 = scene.dice(6)
        harm = _BREAKAGE[d6 - 1]
        scene.tell(WeaponTested(d6, harm))
        after = replace(
            after,
            fumbles=0,
            broken=harm == "broken",
            hit=weapon.hit - (harm == "hit"),
            damage=weapon.damage - (harm == "damage"),
        )
    return attacker.swap(weapon, after)
