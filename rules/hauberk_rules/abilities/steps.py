"""The one interpreter: what the steps of a rider, a power or a spell do to one target."""

from typing import assert_never

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.abilities import forms as f
from hauberk_rules.abilities.pvp import is_as_good, is_protected, spares_side
from hauberk_rules.abilities.traits import traits
from hauberk_rules.abilities.words import CAUSES, CONDITIONS
from hauberk_rules.combatants.combatant import Combatant, Effect
from hauberk_rules.events import AmountRolled, NoEffect
from hauberk_rules.harm.damage import Area, Damage, Hit, area_element, damage_unit
from hauberk_rules.harm.effects import add_effect, condition, has_room, namesake, outlasts, timed
from hauberk_rules.harm.health import drain, heal, slay
from hauberk_rules.harm.path import harm
from hauberk_rules.harm.rust import ruin_metal, wear_down
from hauberk_rules.harm.saves import resists, save
from hauberk_rules.names import fold
from hauberk_rules.records import replace
from hauberk_rules.scene import Scene
from hauberk_rules.tables.weapons import DamageType

_SUFFERING: dict[DamageType | None, str] = {
    "fire": "burning", "cold": "freezing", "acid": "corroding", "poison": "poisoned",
}  # fmt: skip
_CAUSES_OF = {name: [cause for cause, names in CAUSES.items() if name in names] for name in CONDITIONS}


class Interpreter(Struct):
    """One use of some steps, on however many targets."""

    scene: Scene
    source: Combatant
    level: int
    targets: int = 1
    area: bool = False
    mind: bool = False
    hit: Hit | None = None  # the blow that a rider follows
    place: int = 0  # of the present target, among those who share a split step
    rolls: dict[int, int] = {}  # by each step's identity, since two that read alike are still two

    def run(self, steps: tuple[f.Step, ...], target: Combatant) -> Combatant:
        for step in steps:
            if target.dead or isinstance(step, f.TurnUndead):
                continue
            if why := defence_against(step, self.source, target):
                if why != _SIDE:
                    self.scene.tell(NoEffect(target, why))
            elif isinstance(step, f.SaveOr):
                target = self._save_or(step, target)
            elif not self._resisted(step, target):
                target = self._simple(step, target)
        return target

    def roll(self, step: f.Hurt | f.Cure, subjects: list[Combatant]) -> int:
        """Damage and healing are rolled once for all."""
        if id(step) not in self.rolls:
            self.rolls[id(step)] = self._announce(step, self._notation(step.amount), subjects)
        return self.rolls[id(step)]

    def _notation(self, amount: f.Amount) -> str:
        if amount.own:
            return str(max(self.source.hp, 0) if amount.own == "current" else self.source.max_hp)
        return amount.notation(self.level)

    def _share(self, step: f.Hurt, target: Combatant) -> int:
        """The lots of a split step are dealt out in turn."""
        lots = len(range(self.place, step.amount.lots(self.level), self.targets))
        return self._announce(step, f.times(step.amount.each, lots) or "0", [target])

    def _announce(self, step: f.Hurt | f.Cure, notation: str, subjects: list[Combatant]) -> int:
        rolled = self.scene.roll(notation)
        unit = "hp" if isinstance(step, f.Cure) else damage_unit(step.type)
        self.scene.tell(AmountRolled(subjects, "", rolled, unit, regained=isinstance(step, f.Cure)))
        return rolled.total

    def _save_or(self, step: f.SaveOr, target: Combatant) -> Combatant:
        threats = [each for each in step.failed if not defence_against(each, self.source, target)]
        threats = [each for each in threats if not self._resisted(each, target)]
        if not threats:
            return target
        if self._saves(step.saving, target, threats):
            return self.run(step.made, target)
        for each in threats:
            target = target if target.dead else self._simple(each, target)
        return target

    def _saves(self, saving: f.Saving, target: Combatant, threats: list[f.Simple]) -> bool:
        if target.level < saving.from_hit_dice:
            return False
        bonus = saving.bonuses[: self.targets][-1] if saving.bonuses else 0
        harms = {name for threat in threats for name in _harms(threat)}
        return save(self.scene, target, saving.against, bonus, harms=harms, mind=self.mind)

    def _resisted(self, step: f.Simple, target: Combatant) -> bool:
        percent = traits(target).resists.get(step.name, 0) if isinstance(step, f.Lay) else 0
        return resists(self.scene, target, percent)

    def _simple(self, step: f.Simple, target: Combatant) -> Combatant:
        scene, source = self.scene, self.source
        match step:
            case f.Hurt(_, type_, for_half, split):
                amount = self._share(step, target) if split else self.roll(step, [target])
                saved = for_half is not None and self._saves(for_half, target, [step])
                impact = Area(area_element(type_) if self.area else None, saved)
                return harm(scene, target, Damage(amount, (type_,) if type_ else ()), impact)
            case f.HurtEachRound(dice, type_, rounds):
                name = _SUFFERING.get(type_, "suffering")
                return self._lay(target, Effect(name, each_round=dice, type=type_, source=source.id), rounds)
            case f.Lay(name, terms, rounds, lasting):
                return self._lay(target, condition(name, terms, source.bout.side, lasting=lasting), rounds)
            case f.Cure():
                return heal(scene, target, hp=self.roll(step, [target]))
            case f.Drain(levels):
                return drain(scene, target, levels)
            case f.Wear(points):
                return wear_down(scene, target, self.hit, points)
            case f.RuinMetal():
                return ruin_metal(scene, target, self.hit)
            case f.Slay():
                return slay(scene, target)
        assert_never(step)

    def _lay(self, target: Combatant, effect: Effect, rounds: f.Amount | None) -> Combatant:
        effect = replace(effect, by_player=not self.source.monster)
        protected = is_protected(self.scene.rules.house, self.source, target)
        # Or another player's gifts could leave no room for what the GM lays.
        most = limits.EFFECTS // 2 if protected else limits.EFFECTS
        if not has_room(target, effect, most):
            self.scene.tell(NoEffect(target, f"has {len(target.bout.effects)} effects already"))
            return target
        length = _length(self.scene.duration(rounds.notation(self.level))) if rounds else None
        old, new = namesake(target, effect), timed(self.scene, target, effect, length)
        if old and _stays(old, new, protected=protected):
            self.scene.tell(NoEffect(target, f"is {effect.name} already"))
            return target
        return add_effect(self.scene, target, effect, length)


def _stays(old: Effect, new: Effect, *, protected: bool) -> bool:
    """A player's ability replaces nothing of the GM's, and nothing of another player's with less."""
    if new.by_player and not old.by_player:
        return True
    return outlasts(old, new) or (protected and not is_as_good(new, old))


_SIDE = "is on the other side"


def defence_against(step: f.Step, source: Combatant, target: Combatant) -> str | None:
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
            return "is too large" if word == "large" else f"is spared, as {word} are"
    if isinstance(step, f.Hurt) and step.for_half and step.for_half.against in has.immune:
        return f"is immune to {step.for_half.against}"
    return next((f"is immune to {name}" for name in _harms(step) if name in has.immune), None)


def _harms(step: f.Simple) -> list[str]:
    """The words by which an immunity or a bonus to saves could name it."""
    match step:
        case f.Hurt(type=str(type_)) | f.HurtEachRound(type=str(type_)):
            return [type_]
        case f.Lay(name):
            return _CAUSES_OF.get(name, [])
        case f.Drain():
            return ["drain"]
    return []


def _is_one_of(word: str, who: Combatant) -> bool:
    """`elves` names the race or kind `elf`."""
    names = {fold(who.race or ""), fold(who.kind), "undead" * traits(who).undead, "large" * who.large} - {""}
    return any(fold(word) in (name, f"{name}s", f"{name}es", f"{name[:-1]}ves") for name in names)


def _length(rounds: int) -> int | None:
    """What would outlast any fight has no end within it."""
    return max(rounds, limits.ROUNDS[0]) if rounds <= limits.ROUNDS[1] else None
