"""Immunities and the like, which act on the damage rolled, before armor."""

from hauberk_rules.abilities.traits import traits
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.gear.items import Weapon
from hauberk_rules.harm.damage import Damage
from hauberk_rules.tables.weapons import DamageType, damage_types

# The hit dice from which a monster's own blows strike as +1, +2, +3 and +4.
_AS_MAGIC = ((4, 1), (6, 2), (8, 3), (10, 4))


def through_defences(target: Combatant, damage: Damage) -> Damage:
    """A halved hit still does 1."""
    has = traits(target)

    def dealt(type_: DamageType) -> int:
        if type_ in has.immune or not damage.amount:
            return 0
        doubled = damage.amount * (2 if type_ in has.double else 1)
        return max(doubled // 2, 1) if type_ in has.half else doubled

    if not (damage.types and (has.immune or has.half or has.double)):
        return damage
    best = max(damage.types, key=dealt)
    return Damage(dealt(best), (best,))


def immunity(target: Combatant, types: tuple[str, ...]) -> str | None:
    immune = traits(target).immune
    return f"is immune to {types[0]}" if types and immune and immune.issuperset(types) else None


def proof_against(target: Combatant, attacker: Combatant, weapon: Weapon) -> str | None:
    """Why a blow with this weapon cannot harm the target, if it cannot."""
    if not target.abilities:
        return None
    needs, plus = traits(target).needs, weapon.plus
    if weapon.natural and attacker.monster and not attacker.calling:
        plus = sum(attacker.might >= might for might in _AS_MAGIC)
    if needs is not None and plus < max(needs, 1) and not (weapon.silver and needs == 0):
        return f"needs +{needs}" if needs else "needs silver"
    return immunity(target, damage_types(weapon.kind))
