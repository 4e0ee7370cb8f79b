"""Saving throws, and resistances."""

from collections.abc import Collection

from hauberk_rules.abilities.traits import traits
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.events import Resisted, Saved, nonzero
from hauberk_rules.scene import Scene
from hauberk_rules.tables.saves import SaveName, category
from hauberk_rules.tables.scores import AGAINST_THE_MIND


def save(
    scene: Scene,
    who: Combatant,
    against: SaveName,
    bonus: int = 0,
    *,
    harms: Collection[str] = (),
    mind: bool = False,
) -> bool:
    """`harms` is what a failure would bring, such as fire or fear, against which one may have a bonus."""
    causes = {against, category(against), *harms}
    modifiers = nonzero(
        *(
            (line.amount, label)
            for line, label in traits(who).saves
            if not line.against or causes.intersection(line.against)
        ),
        (AGAINST_THE_MIND[who.wisdom] * mind, "Wis"),
        *((effect.saves, effect.name) for effect in who.bout.effects),
        (bonus, "bonus" if bonus > 0 else "penalty"),
    )
    roll = scene.check(modifiers, scene.rules.save_needed(who, category(against)))
    scene.tell(Saved(who, against, roll))
    return roll.success


def resists(scene: Scene, who: Combatant, percent: int) -> bool:
    if not percent:
        return False
    d100 = scene.face(100, lambda face: face <= percent)
    scene.tell(Resisted(who, d100, percent))
    return d100 <= percent
