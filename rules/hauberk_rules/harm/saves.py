"""Saving throws and area effects."""

from hauberk_rules.acts.attack import nonzero
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.events import D20, Caught, Saved
from hauberk_rules.ruleset import Scene
from hauberk_rules.tables.saves import Element, Save, save_needed


def save(scene: Scene, who: Combatant, against: Save, bonus: int = 0) -> bool:
    needed = save_needed(scene.rules.group(who), who.level, against)
    roll = D20(scene.dice(20), nonzero((bonus, "bonus")), needed)
    scene.tell(Saved(who, against, roll))
    return roll.made


def catch(scene: Scene, target: Combatant, damage: int, element: Element, against: Save | None) -> Combatant:
    """Catch one target in an area effect."""
    if against is None:
        scene.tell(Caught(target))
    saved = against is not None and save(scene, target, against)
    return scene.rules.blast(scene, target, max(damage, 0), element, saved)
