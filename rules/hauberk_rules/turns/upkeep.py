"""What passes with a round."""

from hauberk_rules.combatants.combatant import IDLE, Combatant
from hauberk_rules.harm.effects import end_effects
from hauberk_rules.harm.health import bleed
from hauberk_rules.records import replace
from hauberk_rules.scene import Scene


def after_round(scene: Scene, combatant: Combatant, round_: int) -> Combatant:
    """The unbound bleed, a waiting stance is taken, effects run out, and all may act afresh."""
    bout = combatant.bout
    if bout.bleeding and round_:
        combatant = bleed(scene, combatant)
    if bout.next_stance:
        combatant = combatant.with_bout(stance=bout.next_stance, next_stance=None)
    if over := [effect for effect in bout.effects if effect.until is not None and effect.until <= round_]:
        combatant = end_effects(scene, combatant, over)
    return combatant if combatant.activity == IDLE else replace(combatant, activity=IDLE)
