"""Saving throws."""

from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.events import Saved, nonzero
from hauberk_rules.scene import Scene
from hauberk_rules.tables.saves import Save, save_needed


def save(scene: Scene, who: Combatant, against: Save, bonus: int = 0) -> bool:
    roll = scene.check(nonzero((bonus, "bonus")), save_needed(scene.rules.group(who), who.level, against))
    scene.tell(Saved(who, against, roll))
    return roll.success
