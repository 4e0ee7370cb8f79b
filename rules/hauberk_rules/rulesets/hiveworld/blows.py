"""What a hit does in HiveWorld."""

from hauberk_rules.acts.attack import roll_damage
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.events import D20, ArmorStruck, CriticalChecked, Located
from hauberk_rules.gear.items import SHIELD
from hauberk_rules.harm.health import wound
from hauberk_rules.names import choose
from hauberk_rules.ruleset import Blow, Scene
from hauberk_rules.rulesets.hiveworld.armor import LOCATION_ON_D10, LOCATIONS, crack, protection
from hauberk_rules.rulesets.hiveworld.house import CRITICAL_ON, CRITICAL_PERCENT
from hauberk_rules.tables.saves import Element


def land(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow, roll: D20) -> Combatant:
    critical = _critical(scene, roll.natural)
    location = _locate(scene, blow.attack.aim)
    damage = roll_damage(scene, attacker, target, blow)

    if critical and not target.ep:  # past shield and armor alike
        target, _ = _absorb(scene, target, location, 0, critical=True)
        return wound(scene, target, damage)
    if blow.attack.facing != "rear":
        target, damage = _absorb(scene, target, SHIELD, damage)
    target, damage = _absorb(scene, target, location, damage, critical=critical)
    if critical:
        return wound(scene, target, max(damage, 1), past_evasion=True)
    return _ordinary_wound(scene, target, damage)


def blast(scene: Scene, target: Combatant, damage: int, element: Element, saved: bool) -> Combatant:
    """An ordinary blow to the torso that ignores the shield, halved first on a save."""
    damage = damage // 2 if saved else damage
    if not damage or element == "gas":
        return wound(scene, target, damage)
    return _ordinary_wound(scene, *_absorb(scene, target, "torso", damage))


def _critical(scene: Scene, natural: int) -> bool:
    percent = scene.rules.house[CRITICAL_PERCENT]
    d100 = scene.dice(100) if percent else None
    critical = d100 <= percent if d100 else natural >= scene.rules.house[CRITICAL_ON]
    if critical or d100:
        scene.tell(CriticalChecked(critical, d100))
    return critical


def _locate(scene: Scene, aim: str | None) -> str:
    d10 = None if aim else scene.dice(10)
    location = LOCATION_ON_D10[d10] if d10 else choose(aim or "", LOCATIONS, "location")
    scene.tell(Located(location, d10))
    return location


def _absorb(
    scene: Scene, target: Combatant, place: str, damage: int, *, critical: bool = False
) -> tuple[Combatant, int]:
    """Let a piece take its protection off a blow. One that is greater wears it by a point."""
    piece = target.wearing(place)
    if piece is None or not (damage or critical):
        return target, damage
    stopped = min(protection(piece), damage)
    after = crack(piece) if critical else piece.less(damage > stopped)
    scene.tell(ArmorStruck(target, piece, after, stopped))
    return target.swap(piece, after), damage - stopped


def _ordinary_wound(scene: Scene, target: Combatant, damage: int) -> Combatant:
    """Any hit costs at least 1 evasion point, while there are any."""
    return wound(scene, target, max(damage, min(target.ep, 1)))
