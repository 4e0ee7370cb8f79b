"""The one way that damage goes."""

from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.harm.damage import Damage, Hit, Impact
from hauberk_rules.harm.health import wound
from hauberk_rules.scene import Scene


def harm(scene: Scene, target: Combatant, damage: Damage, impact: Impact | None = None) -> Combatant:
    """Take damage through the ruleset's armor to the wound. With no impact, it ignores armor."""
    amount = max(damage.amount, 0)
    if impact is not None:
        target, amount = scene.rules.absorb(scene, target, amount, impact)
    if isinstance(impact, Hit) and impact.parried:
        return target
    return wound(scene, target, amount, past_evasion=isinstance(impact, Hit) and impact.critical)
