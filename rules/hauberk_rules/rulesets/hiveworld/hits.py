"""What a hit does in HiveWorld."""

from collections import Counter
from collections.abc import Hashable

from hauberk_rules.acts.acts import Blow
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.events import ArmorStruck, CriticalChecked, Located
from hauberk_rules.gear.armor import SHIELD
from hauberk_rules.harm.damage import Area, Hit, Impact
from hauberk_rules.names import choose
from hauberk_rules.rulesets.hiveworld.armor import LOCATION_ON_D10, LOCATIONS, crack
from hauberk_rules.rulesets.hiveworld.house import CRITICAL_PERCENT
from hauberk_rules.scene import Scene

_FACES = Counter(LOCATION_ON_D10[face] for face in range(1, 11))


def place(
    scene: Scene, attacker: Combatant, target: Combatant, blow: Blow, telling: bool
) -> tuple[Combatant, Hit]:
    percent, aim = scene.rules.house[CRITICAL_PERCENT], blow.attack.aim
    d100 = scene.face(100, lambda face: face <= percent) if percent else None
    critical = d100 <= percent if d100 else telling
    if critical or d100:
        scene.tell(CriticalChecked(target, critical, d100))
    d10 = None if aim else scene.face(10, lambda face: _likeness(target, LOCATION_ON_D10[face]))
    location = LOCATION_ON_D10[d10] if d10 else choose(aim or "", LOCATIONS, "location")
    scene.tell(Located(target, location, d10))
    return target, Hit(location, from_rear=blow.attack.facing == "rear", critical=critical)


def absorb(scene: Scene, target: Combatant, damage: int, impact: Impact) -> tuple[Combatant, int]:
    if isinstance(impact, Area):  # an ordinary blow to the torso that ignores the shield, halved first
        if not (damage := impact.halved(damage)):
            return target, damage
        impact = Hit("torso", from_rear=True)
    if impact.critical and not target.ep:  # past shield and armor alike
        return _meet(scene, target, impact.place, 0, critical=True)[0], damage
    if not impact.from_rear:
        target, damage = _meet(scene, target, SHIELD, damage)
    target, damage = _meet(scene, target, impact.place, damage, critical=impact.critical)
    return target, max(damage, min(target.ep, 1))  # any hit costs a point while there is evasion left


def _likeness(target: Combatant, location: str) -> Hashable:
    """Locations that are as likely as each other, and armored alike, are all one to the odds."""
    return _FACES[location], (piece := target.wearing(location)) and (piece.kind, piece.points)


def _meet(
    scene: Scene, target: Combatant, location: str, damage: int, *, critical: bool = False
) -> tuple[Combatant, int]:
    """Let a piece take its protection off a blow. One that is greater wears it by a point."""
    piece = target.wearing(location)
    if piece is None or not (damage or critical):
        return target, damage
    stopped = min(piece.protection, damage)
    after = crack(piece) if critical else piece.less(damage > stopped)
    scene.tell(ArmorStruck(target, piece, after, stopped))
    return target.swap(piece, after), damage - stopped
