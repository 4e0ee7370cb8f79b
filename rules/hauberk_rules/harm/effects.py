"""Effects that last for a while: blessed, stunned, asleep."""

from hauberk_rules import limits
from hauberk_rules.combatants.combatant import Combatant, Effect
from hauberk_rules.errors import Refusal
from hauberk_rules.events import EffectEnded
from hauberk_rules.names import fold
from hauberk_rules.records import replace
from hauberk_rules.scene import Scene


def add_effect(scene: Scene, who: Combatant, effect: Effect, rounds: int | None) -> Combatant:
    """Lay an effect on someone, in place of any of the same name."""
    others = tuple(other for other in who.bout.effects if fold(other.name) != fold(effect.name))
    if len(others) >= limits.EFFECTS:
        raise Refusal(f"{who.name} has the most effects there can be: {limits.EFFECTS}. Clear one first.")
    until = None if rounds is None else scene.first_round(who) + rounds - 1
    return who.with_bout(effects=(*others, replace(effect, until=until)))


def end_effects(scene: Scene, who: Combatant, over: list[Effect]) -> Combatant:
    for effect in over:
        scene.tell(EffectEnded(who, effect.name))
    return who.with_bout(effects=tuple(effect for effect in who.bout.effects if effect not in over))
