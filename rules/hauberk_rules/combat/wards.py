"""What an effect has that is used up: points, images, blows and uses."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import structs

from hauberk_rules import limits
from hauberk_rules.combat.effects import add_effect, condition, end_effects, flat, has_room, namesake
from hauberk_rules.events import Befell
from hauberk_rules.language.parse import read_term
from hauberk_rules.language.traits import abilities_of, traits
from hauberk_rules.language.write import write_term
from hauberk_rules.model import abilities as f
from hauberk_rules.model import replace
from hauberk_rules.model.actions import Damage
from hauberk_rules.model.combatant import Combatant, Effect
from hauberk_rules.ruleset import Scene

_Counted = f.Absorbs | f.Images | f.StopsBlows | f.EndsAfterDamage | f.EndsAfterUses
C = TypeVar("C", bound=_Counted)
_FIGHTING_ON = Effect("fighting on")


def intercept(scene: Scene, target: Combatant, *, weapon: bool) -> tuple[Combatant, bool]:
    """Whether a hit comes to nothing after all. Whatever stops blows stops only a weapon's."""
    has = traits(target)
    if has.evades:
        d100 = scene.face(100, lambda face: face <= has.evades)
        if d100 <= has.evades:
            scene.tell(Befell(target, "it finds nothing there", f"d100 {d100}, against {has.evades}%"))
            return target, True
    if not has.counts:
        return target, False
    for effect, images in _counts(target, f.Images):
        left = images.count.number(0)
        if scene.face(left + 1, lambda face: face == 1) > 1:
            scene.tell(Befell(target, "an image vanishes", f"{left - 1} left"))
            return _spend(scene, target, effect, images, 1), True
    for effect, blows in _counts(target, f.StopsBlows) if weapon else ():
        scene.tell(Befell(target, "the blow is turned aside", f"{blows.count.number(0) - 1} more will be"))
        return _spend(scene, target, effect, blows, 1), True
    return target, False


def soak(scene: Scene, target: Combatant, damage: Damage) -> tuple[Combatant, Damage]:
    """Temporary points are lost before any others. Return their bearer, and what is left of the damage."""
    amount = damage.amount
    for effect, line in _counts(target, f.Absorbs):
        left = line.count.number(0)
        if amount and (line.type is None or damage.types == (line.type,)) and effect in target.state.effects:
            taken = min(amount, left)
            scene.tell(Befell(target, "", f"{effect.name} absorbs {taken}, with {left - taken} left"))
            target, amount = _spend(scene, target, effect, line, taken), amount - taken
    return target, Damage(amount, damage.types)


def fight_on(
    scene: Scene, who: Combatant, line: f.FightsOn, damage: Damage, *, past_evasion: bool
) -> tuple[Combatant, Damage]:
    """A monster that would fall keeps 1 hit point, and what it may go below that is temporary points."""
    bearable = who.hp - 1 + (0 if past_evasion else who.ep)
    spare = bearable + (line.below + 1 if line.below else limits.CHARGES[1]) - damage.amount
    falls = who.monster and who.hp > 0 and damage.amount > bearable
    if not falls or spare < 0 or namesake(who, _FIGHTING_ON) or not has_room(who, _FIGHTING_ON):
        return who, damage
    terms: list[f.Term] = [f.Rider("at the end", (f.Slay(),)), *([f.Absorbs(flat(spare))] if spare else [])]
    rounds = scene.duration(line.rounds.notation(who.level)) if line.rounds else None
    rounds = None if rounds is None else max(1, min(rounds, limits.ROUNDS[1]))
    who = add_effect(scene, who, condition(_FIGHTING_ON.name, terms, ""), rounds)
    return who, Damage(bearable, damage.types)


def worn_by(scene: Scene, target: Combatant, damage: int) -> Combatant:
    for effect, line in _counts(target, f.EndsAfterDamage) if damage and not target.dead else ():
        target = _spend(scene, target, effect, line, damage)
    return target


def after_using(scene: Scene, who: Combatant, power: str) -> Combatant:
    for effect, line in _counts(who, f.EndsAfterUses):
        if any(isinstance(one, f.Power) and one.name == power for one in abilities_of(effect)):
            return _spend(scene, who, effect, line, 1)
    return who


def _counts(who: Combatant, kind: type[C]) -> Iterator[tuple[Effect, C]]:
    return (
        (effect, line) for effect in who.state.effects for line in abilities_of(effect) if type(line) is kind
    )


def _spend(scene: Scene, who: Combatant, effect: Effect, line: _Counted, amount: int) -> Combatant:
    """An effect ends with its last line, or with one that says so."""
    left = line.count.number(0) - amount
    now = [write_term(structs.replace(line, count=flat(left)))] if left > 0 else []
    lines = tuple(new for old in effect.lines for new in (now if read_term(old) == line else [old]))
    if not (lines or effect.each_round) or (line.ending and not now):
        return end_effects(scene, who, [effect] if effect in who.state.effects else [])
    effects = (replace(one, lines=lines) if one == effect else one for one in who.state.effects)
    return who.with_state(effects=tuple(effects))
