"""Steps that take no slot: those that follow a blow, answer an enemy, or come with the rounds."""

from functools import lru_cache
from typing import TYPE_CHECKING

from hauberk_rules.combat.effects import end_effects
from hauberk_rules.combat.pvp import is_protected
from hauberk_rules.combat.saves import save
from hauberk_rules.combat.steps import Interpreter, causes_of, defence_against, on_itself, points_lost
from hauberk_rules.data.weapons import FIST
from hauberk_rules.events import D20, KeptOut, SetOff
from hauberk_rules.language.traits import abilities_of, traits
from hauberk_rules.model import abilities as f
from hauberk_rules.model import replace
from hauberk_rules.model.actions import Blow, Hit
from hauberk_rules.model.combatant import Combatant, Effect
from hauberk_rules.model.items import Weapon
from hauberk_rules.names import fold
from hauberk_rules.ruleset import Scene

if TYPE_CHECKING:  # a fight sets these off, and so imports this
    from hauberk_rules.combat.turns import Fight

# One's own blows


def riders_of(attacker: Combatant, weapon: Weapon) -> list[f.Rider]:
    """`on claw hit` goes with a claw, claws or a rear claw, but `on ram hit` with no trample."""
    return [rider for rider in traits(attacker).riders if _names(rider.blow, weapon.kind.name)]


def idle_riders(who: Combatant) -> list[f.Rider]:
    """Those that name a blow which their bearer does not have."""
    weapons = (*who.weapons, *map(Weapon, (*who.natural_attacks, FIST)))
    used = {rider for weapon in weapons for rider in riders_of(who, weapon)}
    return [rider for rider in traits(who).riders if rider not in used]


def set_off_by(roll: D20, attacker: Combatant, weapon: Weapon) -> tuple[f.Rider, ...]:
    """The riders that this roll is high enough for."""
    sizes = {"roll": roll.natural, "margin": roll.total - (roll.needed or 0) if roll.natural < 20 else 20}
    return tuple(one for one in riders_of(attacker, weapon) if one.least and sizes[one.when] >= one.least)


def follow(
    scene: Scene, attacker: Combatant, before: Combatant, target: Combatant, blow: Blow, hit: Hit
) -> tuple[Combatant, Combatant]:
    """Armor that holds keeps out what needs a wound. A parry keeps out all but what eats the shield."""
    wounded, evaded, dealt = target.hp < before.hp, target.ep < before.ep, points_lost(before, target)
    riders = riders_of(attacker, blow.weapon)
    if not hit.parried and any(rider.when == "both" for rider in riders):
        attacker = attacker.with_activity(hits=(*attacker.activity.hits, blow.weapon.kind.name))
    for rider in (one for one in riders if _goes_with(one, attacker, blow)):
        interpreter, steps = _interpreter(scene, attacker, rider, hit, dealt), rider.steps
        if hit.parried:
            steps = tuple(step for step in steps if isinstance(step, f.WearArmor | f.RuinMetal))
        if rider.when != "wound" or wounded:
            target = interpreter.run(steps, target)
            attacker = interpreter.fed_source(attacker)
            if own := tuple(step for step in steps if isinstance(step, f.Simple) and "self" in step.only):
                interpreter.inward = True
                attacker = interpreter.run(own, attacker)
        elif any(not defence_against(step, attacker, target) for step in rider.steps):
            piece = target.wearing(hit.place)
            scene.tell(KeptOut(target, piece.model if piece and not evaded else "", _poisonous(rider)))
    return attacker, target


def after_kill(scene: Scene, who: Combatant) -> Combatant:
    for rider in _prompted(who, "kill"):
        who = on_itself(scene, who, rider)
    return who


def _prompted(who: Combatant, when: str) -> list[f.Rider]:
    return [rider for rider in traits(who).prompted if rider.when == when]


def _goes_with(rider: f.Rider, attacker: Combatant, blow: Blow) -> bool:
    if rider.when == "both":
        return sum(_names(rider.blow, name) for name in attacker.activity.hits) == 2
    return blow.situation.charge if rider.when == "charge" else not rider.least or rider in blow.sets_off


def _interpreter(scene: Scene, bearer: Combatant, rider: f.Rider, hit: Hit | None, dealt: int) -> Interpreter:
    return Interpreter(scene, bearer, traits(bearer).granted.get(rider, bearer.level), hit=hit, dealt=dealt)


@lru_cache(maxsize=1_024)
def _names(typed: str, blow: str) -> bool:
    words, key = blow.split() or [""], fold(typed).removesuffix("s")
    return any(fold("".join(words[at:])).startswith(key) for at in range(len(words)))


def _poisonous(rider: f.Rider) -> bool:
    saves = (step.saving.against for step in rider.steps if isinstance(step, f.SaveOr))
    types = (
        step.type
        for step in f.simple_steps(rider.steps)
        if isinstance(step, f.DealDamage | f.DamageEachRound)
    )
    return "poison" in (*saves, *types)


# Answering an enemy. These are steps and never blows, so none can set off another.


def meet(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow) -> tuple[Combatant, Combatant]:
    """What comes before an attack's first blow."""
    if attacker.activity.hits:
        attacker = attacker.with_activity(hits=())
    if blow.use == "melee" and (blow.situation.engages or blow.situation.at is None):
        attacker, target = mingle(scene, attacker, target)
    target, attacker = react(scene, "when attacked", target, attacker)
    return attacker, target


def mingle(scene: Scene, one: Combatant, other: Combatant) -> tuple[Combatant, Combatant]:
    """Each meets the other's aura, if for the first time."""
    other, one = _aura(scene, other, one)
    return _aura(scene, one, other)


def _aura(scene: Scene, bearer: Combatant, enemy: Combatant) -> tuple[Combatant, Combatant]:
    has_aura = any(rider.when == "aura" for rider in traits(bearer).reactions)
    if not has_aura or bearer.id in enemy.state.auras or bearer.state.side == enemy.state.side:
        return bearer, enemy
    return react(scene, "aura", bearer, enemy.with_state(auras=(*enemy.state.auras, bearer.id)))


def react(
    scene: Scene, when: f.Reaction, bearer: Combatant, enemy: Combatant, dealt: int = 0
) -> tuple[Combatant, Combatant]:
    riders = [rider for rider in traits(bearer).reactions if rider.when == when]
    if not riders or enemy.gone or is_protected(scene.rules.house, bearer, enemy):
        return bearer, enemy
    for rider in riders:
        if any(not defence_against(step, bearer, enemy) for step in rider.steps):
            scene.tell(SetOff(bearer, when))
            interpreter = _interpreter(scene, bearer, rider, None, dealt)
            enemy = interpreter.run(rider.steps, enemy)
            bearer = interpreter.fed_source(bearer)
    return bearer, enemy


def radiate(fight: "Fight", bearer: Combatant, when: f.Outward) -> None:
    """It befalls all who are near enough, friends too. The hidden neither give nor take it."""
    for rider in () if bearer.state.hidden else _prompted(bearer, when):
        near = [
            one.id
            for one in fight.in_view
            if one.id != bearer.id
            and not (one.gone or is_protected(fight.rules.house, bearer, one))
            and abs(one.at - bearer.at) <= rider.least
            and any(not defence_against(step, bearer, one) for step in rider.steps)
        ]
        if near:
            fight.tell(SetOff(bearer, when))
        interpreter = _interpreter(fight, bearer, rider, None, 0)
        interpreter.area, interpreter.targets = True, len(near)
        for id_ in near:
            fight.update(interpreter.run(rider.steps, fight.combatants[id_]))


# With the rounds


def acts_each_round(effect: Effect) -> bool:
    return bool(_timed(effect, "each round"))


def as_round_begins(scene: Scene, who: Combatant) -> Combatant:
    for effect in filter(acts_each_round, who.state.effects):
        if effect in who.state.effects:
            older = replace(effect, age=effect.age + 1)
            who = who.with_state(effects=tuple(older if one == effect else one for one in who.state.effects))
            due = (
                one
                for one in _timed(effect, "each round")
                if one.least <= older.age <= (one.most or older.age)
            )
            who = _befall(scene, who, effect, list(due))
    for rider in _prompted(who, "each round"):
        who = on_itself(scene, who, rider)
    return who


def as_round_ends(scene: Scene, who: Combatant, round_: int) -> Combatant:
    """Saves against what a save ends, and then whatever comes of an effect that has run its course."""
    for effect in who.state.effects:
        saves = [line.against for line in abilities_of(effect) if isinstance(line, f.SaveEnds)]
        if who.gone or effect not in who.state.effects:
            continue
        if effect.until is not None and effect.until <= round_:
            who = _befall(scene, who, effect, _timed(effect, "at the end"))
        elif saves and save(scene, who, saves[0], harms=causes_of(effect.name)):
            who = end_effects(scene, who, [effect])
    return who


def _timed(effect: Effect, when: f.Timed) -> list[f.Rider]:
    return [line for line in abilities_of(effect) if isinstance(line, f.Rider) and line.when == when]


def _befall(scene: Scene, who: Combatant, effect: Effect, riders: list[f.Rider]) -> Combatant:
    for rider in riders:
        if not who.gone:
            scene.tell(SetOff(who, effect.name))
            who = Interpreter(scene, who, effect.level or who.level).run(rider.steps, who)
    return who
