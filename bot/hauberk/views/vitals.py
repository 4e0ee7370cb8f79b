"""A combatant in one line."""

from hauberk.markup import escape, plural
from hauberk.views.eyes import Eyes, health, soundness
from hauberk.views.working import signed
from hauberk_rules.acts.attack import ready_arms
from hauberk_rules.combatants.combatant import Combatant, Effect
from hauberk_rules.gear.items import SHIELD, Piece, Weapon
from hauberk_rules.ruleset import Ruleset


def vitals(rules: Ruleset, combatant: Combatant, eyes: Eyes, round_: int = 0) -> str:
    """Health, armor, stance and effects."""
    if combatant.dead:
        return "dead"
    numbers, bout = eyes.count(combatant), combatant.bout
    parts = [pools(combatant) if numbers else health(combatant)]
    shield = combatant.wearing(SHIELD)
    for what, pieces in (
        ("armor", [p for p in combatant.worn if p is not shield]),
        ("shield", [shield] if shield else []),
    ):
        if pieces:
            parts.append(f"{what} {_points(pieces) if numbers else soundness(*pieces)}")
    if (stance := rules.stance(combatant)) != "standard" or bout.next_stance:
        parts.append(stance + (f", then {bout.next_stance}" if bout.next_stance else ""))
    parts += [_effect(effect, round_) for effect in bout.effects]
    if bout.hidden:
        parts.append("hidden")
    return " · ".join(parts)


def pools(combatant: Combatant) -> str:
    text = f"{combatant.hp}/{combatant.max_hp} hp"
    if combatant.max_ep:
        text += f", {combatant.ep}/{combatant.max_ep} EP"
    if combatant.status != "up":
        text += f", **{'bleeding' if combatant.bout.bleeding else combatant.status}**"
    return text


def figures(rules: Ruleset, combatant: Combatant) -> str:
    """What it takes to hit and be hit. A monster's are for the GM."""
    return f"THAC0 {rules.thac0(combatant)}, {rules.defense_name} {rules.defense(combatant)}"


def routine(rules: Ruleset, combatant: Combatant) -> list[Weapon]:
    second = rules.second_weapon(combatant)
    return ready_arms(combatant) + ([second] if second else [])


def attacks(rules: Ruleset, combatant: Combatant) -> str:
    return " / ".join(escape(f"{arm.name} {arm.kind.damage}".strip()) for arm in routine(rules, combatant))


def weapon_wear(weapon: Weapon) -> list[str]:
    return [
        text
        for present, text in (
            (weapon.broken, "**broken**"),
            (weapon.hit, f"{signed(weapon.hit)} to hit"),
            (weapon.damage, f"{signed(weapon.damage)} damage"),
            (weapon.fumbles, plural(weapon.fumbles, "fumble")),
        )
        if present
    ]


def _points(pieces: list[Piece]) -> str:
    return f"{sum(piece.points for piece in pieces)}/{sum(piece.max for piece in pieces)}"


def _effect(effect: Effect, round_: int) -> str:
    left = "" if effect.until is None else f" ({plural(effect.until - max(round_, 1) + 1, 'round')})"
    return escape(effect.name) + left
