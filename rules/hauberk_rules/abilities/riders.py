"""What follows a blow."""

from functools import lru_cache

from hauberk_rules.abilities import forms as f
from hauberk_rules.abilities.steps import Interpreter, defence_against
from hauberk_rules.abilities.traits import traits
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.events import KeptOut
from hauberk_rules.gear.items import Weapon
from hauberk_rules.harm.damage import Hit
from hauberk_rules.names import fold
from hauberk_rules.scene import Scene
from hauberk_rules.tables.weapons import FIST


def riders_of(attacker: Combatant, weapon: Weapon) -> list[f.Rider]:
    """`on claw hit` goes with a claw, claws or a rear claw, but `on ram hit` with no trample."""
    return [rider for rider in traits(attacker).riders if _names(rider.blow, weapon.kind.name)]


@lru_cache(maxsize=1_024)
def _names(typed: str, blow: str) -> bool:
    words, key = blow.split() or [""], fold(typed).removesuffix("s")
    return any(fold("".join(words[at:])).startswith(key) for at in range(len(words)))


def idle_riders(who: Combatant) -> list[f.Rider]:
    """Those that name a blow which their bearer does not have."""
    weapons = (*who.weapons, *map(Weapon, (*who.natural_attacks, FIST)))
    used = {rider for weapon in weapons for rider in riders_of(who, weapon)}
    return [rider for rider in traits(who).riders if rider not in used]


def follow(
    scene: Scene, attacker: Combatant, before: Combatant, target: Combatant, weapon: Weapon, hit: Hit
) -> Combatant:
    """Armor that holds keeps out what needs a wound. A parry keeps out all but what eats the shield."""
    wounded, evaded = target.hp < before.hp, target.ep < before.ep
    for rider in riders_of(attacker, weapon):
        interpreter, steps = Interpreter(scene, attacker, attacker.level, hit=hit), rider.steps
        if hit.parried:
            steps = tuple(step for step in steps if isinstance(step, f.Wear | f.RuinMetal))
        if rider.when == "hit" or wounded:
            target = interpreter.run(steps, target)
        elif any(not defence_against(step, attacker, target) for step in rider.steps):
            piece = target.wearing(hit.place)
            scene.tell(KeptOut(target, piece.model if piece and not evaded else "", _poisonous(rider)))
    return target


def _poisonous(rider: f.Rider) -> bool:
    saves = (step.saving.against for step in rider.steps if isinstance(step, f.SaveOr))
    types = (step.type for step in f.simple_steps(rider.steps) if isinstance(step, f.Hurt | f.HurtEachRound))
    return "poison" in (*saves, *types)
