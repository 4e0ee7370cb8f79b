"""What a hit does under Howley's rules: parry, bypass, absorption."""

from hauberk_rules.acts.acts import Blow
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.events import ArmorBypassed, ArmorStruck, ItemSaved, ParryDenied, ParryRolled, nonzero
from hauberk_rules.gear.armor import BODY, SHIELD, Parrying
from hauberk_rules.gear.items import Piece
from hauberk_rules.harm.damage import Area, Hit, Impact
from hauberk_rules.rulesets.second_edition import eased
from hauberk_rules.scene import Scene
from hauberk_rules.tables.saves import item_save_needed

MARGINS = {"S": 6, "M": 8, "L": 10}


def margin(attacker: Combatant, blow: Blow) -> tuple[int, str]:
    """By how much this blow must hit to bypass armor, and what kind of blow it counts as."""
    if blow.use != "melee":
        return MARGINS["L"], "a missile"
    if size := blow.weapon.kind.size:
        return MARGINS[size], f"a size {size} weapon"
    return MARGINS["M" if attacker.large else "S"], "a natural attack"


def place(
    scene: Scene, attacker: Combatant, target: Combatant, blow: Blow, telling: bool
) -> tuple[Combatant, Hit]:
    target, parried = _parry(scene, attacker, target, blow)
    if parried:
        return target, Hit(SHIELD)
    if telling:
        scene.tell(ArmorBypassed(target, *margin(attacker, blow)))
    return target, Hit(BODY, bypassed=telling)


def absorb(scene: Scene, target: Combatant, damage: int, impact: Impact) -> tuple[Combatant, int]:
    """Armor loses what it absorbs, and a shield the whole of a blow that it parries."""
    if isinstance(impact, Area):
        return _absorb_area(scene, target, damage, impact)
    piece = target.wearing(impact.place)
    if piece is None or not piece.usable or impact.bypassed:
        return target, damage
    stopped = damage if impact.parried else min(piece.protection, damage)
    return _wear(scene, target, piece, stopped, stopped), damage - stopped


def _absorb_area(scene: Scene, target: Combatant, damage: int, area: Area) -> tuple[Combatant, int]:
    """Absorbed like a blow, then halved on a save. The armor loses all of it, or half on its own save."""
    armor = target.wearing(BODY)
    if armor and area.element:
        stopped, lost = min(armor.protection, damage), 0
        if needed := item_save_needed(armor.kind.material, area.element):
            roll = scene.check(nonzero((armor.plus, "magic")), needed)
            scene.tell(ItemSaved(target, armor, area.element, roll))
            lost = damage // 2 if roll.success else damage
        target, damage = _wear(scene, target, armor, stopped, lost), damage - stopped
    return target, area.halved(damage)


def _wear(scene: Scene, wearer: Combatant, piece: Piece, stopped: int, lost: int) -> Combatant:
    after = piece.less(lost)
    scene.tell(ArmorStruck(wearer, piece, after, stopped))
    return wearer.swap(piece, after)


def _parry(scene: Scene, attacker: Combatant, bearer: Combatant, blow: Blow) -> tuple[Combatant, bool]:
    """Roll a parry if one is allowed. Return the bearer, and whether the shield took the blow."""
    rules, shield = scene.rules, bearer.wearing(SHIELD)
    if shield is None or not bearer.able or rules.stance(bearer) != "parry":
        return bearer, False
    if why := _parry_obstacle(bearer, shield, blow):
        scene.tell(ParryDenied(bearer, why))
        return bearer, False
    modifiers = nonzero(
        (eased(-2, bearer), "parry"), (bearer.strength.adjustments[0], "Str"), (shield.plus, "magic")
    )
    roll = scene.check(modifiers, rules.thac0(bearer) - rules.defense(attacker), as_attack=True)
    scene.tell(ParryRolled(bearer, attacker, roll))
    return bearer.with_activity(parries=(*bearer.activity.parries, blow.attack.facing)), roll.success


def _parry_obstacle(bearer: Combatant, shield: Piece, blow: Blow) -> str | None:
    facing, kind = blow.attack.facing, shield.kind
    assert isinstance(kind, Parrying)
    allowed = dict(zip(("front", "shield-side"), kind.parries, strict=True)).get(facing, 0)
    if not shield.usable:
        return f"the {kind.name} is ruined"
    if blow.use != "melee" and not kind.stops_missiles:
        return f"the {kind.name} cannot stop missiles"
    if not allowed:
        return f"the {kind.name} does not cover the {facing}"
    if bearer.activity.parries.count(facing) >= allowed:
        return f"the {kind.name} has none left this round"
    return None
