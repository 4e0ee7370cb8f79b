"""Saving throws and magic resistance."""

from collections.abc import Collection

from hauberk_rules.data.classes import SAVE_BONUS
from hauberk_rules.data.saves import DODGED, SaveName, category
from hauberk_rules.events import ABILITY, Resisted, Saved, nonzero
from hauberk_rules.language.traits import MIND, defensive_adjustment, traits
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.ruleset import Scene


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
    if mind:
        causes.add(MIND)
    modifiers = nonzero(
        *(
            (line.amount, label)
            for line, label in traits(who).saves
            if not line.against or causes.intersection(line.against)
        ),
        *((SAVE_BONUS.get(name, 0), ABILITY if who.monster else name) for name in who.class_levels),
        (0 if causes.isdisjoint(DODGED) else -defensive_adjustment(who), "Dex"),
        (bonus, "bonus" if bonus > 0 else "penalty"),
    )
    roll = scene.check(modifiers, scene.rules.save_needed(who, category(against)))
    scene.tell(Saved(who, against, roll))
    return roll.success


def distracted(who: Combatant) -> Combatant:
    """As a failed save leaves them, which spoils a spell that waits."""
    return who.with_activity(distracted=True) if who.activity.casting else who


def resists(scene: Scene, who: Combatant, percent: int) -> bool:
    if not percent:
        return False
    d100 = scene.face(100, lambda face: face <= percent)
    scene.tell(Resisted(who, d100, percent))
    return d100 <= percent
