"""The one interpreter: what the steps of a rider, a power or a spell do to one target."""

from functools import lru_cache
from typing import assert_never

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.combat.damage import (
    area_element,
    damage_unit,
    distracted,
    harm,
    resists,
    ruin_metal,
    save,
    wear_down,
)
from hauberk_rules.combat.effects import (
    add_effect,
    after_harm,
    condition,
    has_room,
    namesake,
    outlasts,
    timed,
)
from hauberk_rules.combat.health import drain, heal, slay
from hauberk_rules.combat.pvp import is_as_good, is_protected, spares_side
from hauberk_rules.data.conditions import CAUSES, CONDITIONS
from hauberk_rules.data.weapons import FIST, DamageType
from hauberk_rules.events import AmountRolled, KeptOut, NoEffect
from hauberk_rules.language.traits import traits
from hauberk_rules.model import abilities as f
from hauberk_rules.model import replace
from hauberk_rules.model.actions import Area, Damage, Hit
from hauberk_rules.model.combatant import Combatant, Effect
from hauberk_rules.model.items import Weapon
from hauberk_rules.names import fold
from hauberk_rules.ruleset import Scene

_SUFFERING: dict[DamageType | None, str] = {
    "fire": "burning", "cold": "freezing", "acid": "corroding", "poison": "poisoned",
}  # fmt: skip
_SPARED = {"large": "is too large", "living": "is not undead"}
_SIDE = "is on the other side"
_CAUSES_OF = {name: [cause for cause, names in CAUSES.items() if name in names] for name in CONDITIONS}


class Interpreter(Struct):
    """One use of some steps, on however many targets."""

    scene: Scene
    source: Combatant
    level: int
    targets: int = 1
    area: bool = False
    mind: bool = False
    spell: bool = False
    spell_like: bool = False  # as a scroll is, whose words may be a player's own
    hit: Hit | None = None  # the blow that a rider follows
    places: tuple[int, ...] = (0,)  # of the present target, among those who share a split step
    rolls: dict[int, int] = {}  # by each step's identity, since two that read alike are still two

    def run(self, steps: tuple[f.Step, ...], target: Combatant) -> Combatant:
        before = target
        for step in steps:
            if target.dead or isinstance(step, f.TurnUndead):
                continue
            if why := defence_against(step, self.source, target, spell=self.spell or self.spell_like):
                if why != _SIDE:
                    self.scene.tell(NoEffect(target, why))
            elif isinstance(step, f.SaveOr):
                target = self._save_or(step, target)
            elif not self._resisted(step, target):
                target = self._simple(step, target)
        return after_harm(self.scene, self.source, before, target)

    def roll(self, step: f.DealDamage | f.Heal, subjects: list[Combatant]) -> int:
        """Damage and healing are rolled once for all."""
        if id(step) not in self.rolls:
            self.rolls[id(step)] = self._announce(step, self._notation(step.amount), subjects)
        return self.rolls[id(step)]

    def _notation(self, amount: f.Amount) -> str:
        if amount.own:
            return str(max(self.source.hp, 0) if amount.own == "current" else self.source.max_hp)
        return amount.notation(self.level)

    def _share(self, step: f.DealDamage, target: Combatant) -> int:
        """The lots of a split step are dealt out in turn."""
        lots = sum(lot % self.targets in self.places for lot in range(step.amount.lots(self.level)))
        return self._announce(step, f.times(step.amount.each, lots) or "0", [target])

    def _announce(self, step: f.DealDamage | f.Heal, notation: str, subjects: list[Combatant]) -> int:
        rolled = self.scene.roll(notation)
        unit = "hp" if isinstance(step, f.Heal) else damage_unit(step.type)
        self.scene.tell(AmountRolled(subjects, "", rolled, unit, regained=isinstance(step, f.Heal)))
        return rolled.total

    def _save_or(self, step: f.SaveOr, target: Combatant) -> Combatant:
        threats = [each for each in step.failed if not defence_against(each, self.source, target)]
        threats = [each for each in threats if not self._resisted(each, target)]
        if not threats:
            return target
        if self._saves(step.saving, target, threats):
            return self.run(step.made, target)
        target = distracted(target)
        for each in threats:
            target = target if target.dead else self._simple(each, target)
        return target

    def _saves(self, saving: f.SavingThrow, target: Combatant, threats: list[f.Simple]) -> bool:
        if target.level < saving.from_hit_dice:
            return False
        bonus = saving.bonuses[: self.targets][-1] if saving.bonuses else 0
        harms = {name for threat in threats for name in _harms(threat)}
        return save(self.scene, target, saving.against, bonus, harms=harms, mind=self.mind)

    def _resisted(self, step: f.Simple, target: Combatant) -> bool:
        percent = traits(target).resists.get(step.name, 0) if isinstance(step, f.ApplyEffect) else 0
        return resists(self.scene, target, percent)

    def _simple(self, step: f.Simple, target: Combatant) -> Combatant:
        scene, source = self.scene, self.source
        match step:
            case f.DealDamage(_, type_, for_half, split):
                amount = self._share(step, target) if split else self.roll(step, [target])
                saved = for_half is not None and self._saves(for_half, target, [step])
                target = distracted(target) if for_half and not saved else target
                impact = Area(area_element(type_) if self.area else None, saved)
                return harm(scene, target, Damage(amount, (type_,) if type_ else ()), impact)
            case f.DamageEachRound(dice, type_, rounds):
                name = _SUFFERING.get(type_, "suffering")
                return self._apply(
                    target, Effect(name, each_round=dice, type=type_, source=source.id), rounds
                )
            case f.ApplyEffect(name, terms, rounds, lasting):
                return self._apply(target, condition(name, terms, source.state.side, lasting=lasting), rounds)
            case f.Heal():
                return heal(scene, target, hp=self.roll(step, [target]))
            case f.Drain(levels):
                return drain(scene, target, levels)
            case f.WearArmor(points):
                return wear_down(scene, target, self.hit, points)
            case f.RuinMetal():
                return ruin_metal(scene, target, self.hit)
            case f.Slay():
                return slay(scene, target)
        assert_never(step)

    def _apply(self, target: Combatant, effect: Effect, rounds: f.Amount | None) -> Combatant:
        effect = replace(effect, spell=self.spell or self.spell_like, by_player=not self.source.monster)
        protected = is_protected(self.scene.rules.house, self.source, target)
        # Or another player's gifts could leave no room for what the GM lays.
        most = limits.EFFECTS // 2 if protected else limits.EFFECTS
        if not has_room(target, effect, most):
            self.scene.tell(NoEffect(target, f"has {len(target.state.effects)} effects already"))
            return target
        length = _length(self.scene.duration(rounds.notation(self.level))) if rounds else None
        old, new = namesake(target, effect), timed(self.scene, target, effect, length)
        # A player's own words must not keep a real spell out by taking its name.
        if old and _stays(old, new, protected=protected and (old.lines == new.lines or not self.spell)):
            self.scene.tell(NoEffect(target, f"is {effect.name} already"))
            return target
        return add_effect(self.scene, target, effect, length)


def _stays(old: Effect, new: Effect, *, protected: bool) -> bool:
    """A player's ability replaces nothing of the GM's, and nothing of another player's with less."""
    if new.by_player and not old.by_player:
        return True
    return outlasts(old, new) or (protected and not is_as_good(new, old))


def _length(rounds: int) -> int | None:
    """What would outlast any fight has no end within it."""
    return max(rounds, limits.ROUNDS[0]) if rounds <= limits.ROUNDS[1] else None


# What keeps a step off


def defence_against(step: f.Step, source: Combatant, target: Combatant, *, spell: bool = False) -> str | None:
    """Why the step can do nothing to the target, if it cannot. One who is immune rolls no save."""
    has = traits(target)
    if isinstance(step, f.TurnUndead):
        return None if has.undead else "is not undead"
    if isinstance(step, f.SaveOr):
        if step.saving.against in has.immune:
            return f"is immune to {step.saving.against}"
        whys = [defence_against(each, source, target) for each in step.failed]
        return whys[0] if all(whys) else None
    if spares_side(step, source, target):
        return _SIDE
    for word in step.spares:
        if word not in ("friends", "foes") and _is_one_of(word, target):
            return _SPARED.get(word, f"is spared, as {word} are")
    # The undead may have ways of their own to mend, which are no cures.
    is_cure = isinstance(step, f.Heal) and "living" not in step.spares and (spell or source.id != target.id)
    if is_cure and not has.alive:
        return "is not alive"
    if isinstance(step, f.DealDamage) and step.for_half and step.for_half.against in has.immune:
        return f"is immune to {step.for_half.against}"
    return next((f"is immune to {name}" for name in _harms(step) if name in has.immune), None)


def _harms(step: f.Simple) -> list[str]:
    """The words by which an immunity or a bonus to saves could name it."""
    match step:
        case f.DealDamage(type=str(type_)) | f.DamageEachRound(type=str(type_)):
            return [type_]
        case f.ApplyEffect(name):
            return _CAUSES_OF.get(name, [])
        case f.Drain():
            return ["drain"]
    return []


def _is_one_of(word: str, who: Combatant) -> bool:
    """`elves` names the race or kind `elf`."""
    names = {fold(who.race or ""), fold(who.kind)} - {""}
    names.add("undead" if traits(who).undead else "living")
    if who.large:
        names.add("large")
    return any(fold(word) in (name, f"{name}s", f"{name}es", f"{name[:-1]}ves") for name in names)


# Riders


def riders_of(attacker: Combatant, weapon: Weapon) -> list[f.Rider]:
    """`on claw hit` goes with a claw, claws or a rear claw, but `on ram hit` with no trample."""
    return [rider for rider in traits(attacker).riders if _names(rider.blow, weapon.kind.name)]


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
            steps = tuple(step for step in steps if isinstance(step, f.WearArmor | f.RuinMetal))
        if rider.when == "hit" or wounded:
            target = interpreter.run(steps, target)
        elif any(not defence_against(step, attacker, target) for step in rider.steps):
            piece = target.wearing(hit.place)
            scene.tell(KeptOut(target, piece.model if piece and not evaded else "", _poisonous(rider)))
    return target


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
