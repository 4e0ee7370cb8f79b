"""What passes with a round."""

from collections.abc import Callable

from hauberk_rules.combatants.combatant import IDLE, Combatant
from hauberk_rules.events import AmountRolled
from hauberk_rules.harm.damage import Damage, damage_unit
from hauberk_rules.harm.effects import end_effects, without
from hauberk_rules.harm.health import bleed, regenerate
from hauberk_rules.harm.path import harm
from hauberk_rules.records import replace
from hauberk_rules.scene import Scene


def after_round(scene: Scene, who: Combatant, round_: int, stands: Callable[[str], bool]) -> Combatant:
    """Damage over time, regeneration and bleeding; then effects run out, and all may act afresh."""
    if round_ and not who.gone:
        if who.bout.effects:
            who = _suffer(scene, who, stands)
        if who.abilities and not who.dead:
            who = regenerate(scene, who)
        if who.bout.bleeding:
            who = bleed(scene, who)
    if who.bout.next_stance:
        who = who.with_bout(stance=who.bout.next_stance, next_stance=None)
    if who.bout.effects:
        over = [one for one in who.bout.effects if one.until is not None and one.until <= round_]
        who = without(who, over) if who.gone else end_effects(scene, who, over)
    return who if who.activity == IDLE else replace(who, activity=IDLE)


def _suffer(scene: Scene, who: Combatant, stands: Callable[[str], bool]) -> Combatant:
    """Damage with no set end stops when its source falls."""
    loosed = [one for one in who.bout.effects if one.source and one.until is None and not stands(one.source)]
    who = end_effects(scene, who, loosed)
    for effect in who.bout.effects:
        if effect.each_round and not who.dead:
            rolled = scene.roll(effect.each_round)
            scene.tell(AmountRolled([who], effect.name.capitalize(), rolled, damage_unit(effect.type)))
            who = harm(scene, who, Damage(rolled.total, (effect.type,) if effect.type else ()))
    return who
