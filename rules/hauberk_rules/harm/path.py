"""The one way that damage goes: through defences and the ruleset's armor, to the wound."""

from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.events import DamageChanged, NoEffect
from hauberk_rules.harm.damage import Area, Damage, Hit, Impact
from hauberk_rules.harm.defences import immunity, through_defences
from hauberk_rules.harm.health import wound
from hauberk_rules.harm.saves import save
from hauberk_rules.scene import Scene
from hauberk_rules.tables.saves import Element, SaveName


def harm(scene: Scene, target: Combatant, damage: Damage, impact: Impact | None = None) -> Combatant:
    """With no impact, the damage ignores armor."""
    if why := immunity(target, damage.types):
        scene.tell(NoEffect(target, why))
        return target
    damage = damage if damage.amount >= 0 else Damage(0, damage.types)
    dealt = through_defences(target, damage)
    if dealt.amount != damage.amount:
        scene.tell(DamageChanged(target, dealt.amount, dealt.types[0], dealt.amount > damage.amount))
    if isinstance(impact, Area) and not impact.meets_armor:
        dealt = Damage(impact.halved(dealt.amount), dealt.types)
    elif impact is not None:
        target, amount = scene.rules.absorb(scene, target, dealt.amount, impact)
        dealt = Damage(amount, dealt.types)
    if isinstance(impact, Hit) and impact.parried:
        return target
    return wound(scene, target, dealt, past_evasion=isinstance(impact, Hit) and impact.critical)


def catch(
    scene: Scene, target: Combatant, damage: Damage, element: Element, against: SaveName | None
) -> Combatant:
    """Catch one target in an area effect. One who is immune, to it or to its save, rolls none."""
    if why := immunity(target, damage.types) or (against and immunity(target, (against,))):
        scene.tell(NoEffect(target, why))
        return target
    saved = against is not None and save(scene, target, against, harms=damage.types)
    return harm(scene, target, damage, Area(element, saved))
