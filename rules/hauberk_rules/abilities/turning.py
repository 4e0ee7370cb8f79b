"""Turning undead."""

from hauberk_rules.abilities.traits import traits
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.events import AmountRolled, Fled, NoEffect, TurningRolled
from hauberk_rules.harm.health import slay
from hauberk_rules.scene import Scene
from hauberk_rules.tables.turning import DESTROYED, DESTROYED_WITH_MORE, turning


def turn_undead(scene: Scene, priest: Combatant, level: int, targets: list[Combatant]) -> list[Combatant]:
    """One d20 serves every kind. Then 2d6 are affected, the weakest first."""
    d20 = scene.dice(20)
    scene.tell(TurningRolled(priest, d20))
    after, beaten = {one.id: one for one in targets}, []
    for target in sorted(targets, key=lambda one: one.might):
        needed = turning(target.kind or target.name, target.level, level)
        if not traits(target).undead:
            scene.tell(NoEffect(target, "is not undead"))
        elif needed is None or d20 < needed:
            scene.tell(NoEffect(target, f"needs {needed}" if needed else "is beyond turning"))
        elif target.status == "up":
            beaten.append((target, needed))
    if beaten:
        count = _count(scene, "2d6", targets, "undead at most")
        feeble = [one for one in beaten[count:] if one[1] == DESTROYED_WITH_MORE]
        more = feeble[: _count(scene, "2d4", targets, "more of the weakest")] if feeble else []
        for target, needed in beaten[:count] + more:
            if needed <= DESTROYED:
                after[target.id] = slay(scene, target)
            else:
                after[target.id] = target.with_bout(out="fled")
                scene.tell(Fled(after[target.id]))
    return list(after.values())


def _count(scene: Scene, dice: str, targets: list[Combatant], unit: str) -> int:
    scene.tell(AmountRolled(targets, "", rolled := scene.roll(dice), unit))
    return rolled.total
