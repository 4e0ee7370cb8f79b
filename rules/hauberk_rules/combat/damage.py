"""The one way that damage goes: through defences and the ruleset's armor, to the wound."""

from collections.abc import Callable

from hauberk_rules.characters.inventory import marred
from hauberk_rules.combat.health import wound
from hauberk_rules.combat.wards import fight_on, soak, worn_by
from hauberk_rules.data.armor import BODY
from hauberk_rules.data.conditions import DAMAGE_TYPES
from hauberk_rules.data.saves import Element
from hauberk_rules.data.weapons import DamageType, damage_types
from hauberk_rules.dice import parse
from hauberk_rules.dice.tree import bounds
from hauberk_rules.errors import Refusal
from hauberk_rules.events import (
    ArmorEaten,
    Befell,
    DamageChanged,
    NoEffect,
)
from hauberk_rules.language.traits import traits
from hauberk_rules.model import abilities as f
from hauberk_rules.model import replace
from hauberk_rules.model.actions import Area, Damage, Hit, Impact
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Piece, Weapon
from hauberk_rules.ruleset import Scene

_ELEMENTS: dict[DamageType | None, Element] = {
    "fire": "magical-fire", "cold": "cold", "lightning": "lightning", "acid": "acid", "poison": "gas",
}  # fmt: skip
_TYPES: dict[Element, DamageType] = {
    "magical-fire": "fire", "fire": "fire", "cold": "cold", "lightning": "lightning",
    "electricity": "lightning", "acid": "acid", "crushing": "bludgeoning",
}  # fmt: skip


# The hit dice from which a monster's own blows strike as +1, +2, +3 and +4.
_AS_MAGIC = ((4, 1), (6, 2), (8, 3), (10, 4))


ESCAPE_PER_PLUS = 10  # percent


def harm(scene: Scene, target: Combatant, damage: Damage, impact: Impact | None = None) -> Combatant:
    """With no impact, the damage ignores armor."""
    if why := immunity(target, damage.types):
        scene.tell(NoEffect(target, why))
        return target
    damage = damage if damage.amount >= 0 else Damage(0, damage.types)
    dealt = through_defences(target, damage)
    if dealt.amount != damage.amount:
        scene.tell(DamageChanged(target, dealt.amount, dealt.types[0], dealt.amount > damage.amount))
    has = traits(target)
    if has.takes:
        types = dealt.types
        dealt = Damage(taken(scene, target, dealt.amount, lambda words: _all_among(types, words)), types)
    if isinstance(impact, Area) and not impact.meets_armor:
        dealt = Damage(impact.halved(dealt.amount), dealt.types)
    elif impact is not None:
        target, amount = scene.rules.absorb(scene, target, dealt.amount, impact)
        dealt = Damage(amount, dealt.types)
    if isinstance(impact, Hit) and impact.parried:
        return target
    critical = isinstance(impact, Hit) and impact.critical
    if not (has.counts or has.fights_on):
        return wound(scene, target, dealt, past_evasion=critical)
    target, dealt = soak(scene, target, dealt)
    if has.fights_on:
        target, dealt = fight_on(scene, target, has.fights_on, dealt, past_evasion=critical)
    return worn_by(scene, wound(scene, target, dealt, past_evasion=critical), dealt.amount)


def not_negative(amount: str, instead: str) -> str:
    """Dice that may fall below 0 count as 0 when they do. What always does was meant for another command."""
    if bounds(parse(amount).tree)[1] < 0:
        raise Refusal(f"That amount is below 0. To do the opposite, use {instead}.")
    return amount


def damage_unit(type_: DamageType | None) -> str:
    return f"{type_} damage" if type_ else "damage"


def area_element(type_: DamageType | None) -> Element:
    """What armor saves against."""
    return _ELEMENTS.get(type_, "crushing")


def element_types(element: Element) -> tuple[DamageType, ...]:
    return (_TYPES[element],) if element in _TYPES else ()


# Defences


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


def taken(scene: Scene, target: Combatant, amount: int, is_from: Callable[[tuple[str, ...]], object]) -> int:
    """What is left of some damage after the target's `takes` lines. A cap comes last."""
    lines = [line for line in traits(target).takes if is_from(line.sources)]
    more = sum(line.points for line in lines if isinstance(line, f.TakesMore))
    less = sum(line.points for line in lines if isinstance(line, f.TakesLess))
    caps = [line.points for line in lines if isinstance(line, f.TakesAtMost)]
    after = min([max(amount + more - less, 0), *caps]) if amount else 0
    if after != amount:
        scene.tell(Befell(target, "", f"takes {after}"))
    return after


def _all_among(types: tuple[DamageType, ...], words: tuple[str, ...]) -> bool:
    return bool(types) and set(types) <= set(map(DAMAGE_TYPES.get, words))


def immunity(target: Combatant, types: tuple[str, ...]) -> str | None:
    immune = traits(target).immune
    return f"is immune to {types[0]}" if types and immune and immune.issuperset(types) else None


def proof_against(target: Combatant, attacker: Combatant, weapon: Weapon) -> str | None:
    """Why a blow with this weapon cannot harm the target, if it cannot."""
    has = traits(target)
    if has.needs is None and not has.immune:
        return None
    needs, plus = has.needs, weapon.plus
    if weapon.natural and attacker.monster and not attacker.character_class:
        plus = sum(attacker.might >= might for might in _AS_MAGIC)
    if needs is not None:
        plus = max(plus, traits(attacker).strikes_as)
    if needs is not None and plus < max(needs, 1) and not (weapon.silver and needs == 0):
        return f"needs +{needs}" if needs else "needs silver"
    return immunity(target, damage_types(weapon.kind))


# What eats armor


def wear_down(scene: Scene, wearer: Combatant, hit: Hit | None, points: int) -> Combatant:
    piece = _struck(wearer, hit)
    return _eat(scene, wearer, piece, points, None) if piece and scene.rules.gear_wears else wearer


def ruin_metal(scene: Scene, wearer: Combatant, hit: Hit | None) -> Combatant:
    piece = _struck(wearer, hit)
    if piece is None or piece.kind.material != "metal":
        return wearer
    chance = ESCAPE_PER_PLUS * piece.plus
    d100 = scene.face(100, lambda face: face <= chance) if chance > 0 else None
    return _eat(scene, wearer, piece, 0 if d100 and d100 <= chance else piece.points, d100)


def ruin_weapon(scene: Scene, wielder: Combatant) -> Combatant:
    if (weapon := wielder.holding()) is None:
        return wielder
    chance = ESCAPE_PER_PLUS * weapon.plus
    if chance > 0 and (d100 := scene.face(100, lambda face: face <= chance)) <= chance:
        scene.tell(Befell(wielder, f"the {weapon.kind.name} escapes", f"d100 {d100}"))
        return wielder
    scene.tell(Befell(wielder, f"the {weapon.kind.name} is ruined"))
    return marred(wielder, weapon, replace(weapon, broken=True))


def _struck(wearer: Combatant, hit: Hit | None) -> Piece | None:
    piece = wearer.wearing(hit.place) if hit else wearer.wearing("torso") or wearer.wearing(BODY)
    return piece if piece and piece.usable else None


def _eat(scene: Scene, wearer: Combatant, piece: Piece, points: int, d100: int | None) -> Combatant:
    scene.tell(ArmorEaten(wearer, piece, piece.less(points), d100))
    return wearer.swap(piece, piece.less(points))
