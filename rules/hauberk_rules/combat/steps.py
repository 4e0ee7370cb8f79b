"""The one interpreter: what the steps of a rider, a power or a spell do to one target."""

from collections.abc import Sequence
from functools import lru_cache
from typing import assert_never

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.combat.damage import (
    area_element,
    damage_unit,
    harm,
    immunity,
    ruin_metal,
    ruin_weapon,
    wear_down,
)
from hauberk_rules.combat.effects import (
    add_effect,
    after_harm,
    condition,
    end_effects,
    flat,
    has_ending,
    has_room,
    namesake,
    outlasts,
    settled,
    timed,
)
from hauberk_rules.combat.health import drain, heal, set_hp, slay
from hauberk_rules.combat.kinds import is_among, is_one_of, is_within
from hauberk_rules.combat.lingering import areas_over, end_area
from hauberk_rules.combat.pvp import is_as_good, is_gift, is_protected, spares_side
from hauberk_rules.combat.saves import distracted, resists, save
from hauberk_rules.combat.summoning import SUMMONED, in_fight, summon
from hauberk_rules.data.conditions import AILMENTS
from hauberk_rules.data.saves import Element, SaveName
from hauberk_rules.data.weapons import DamageType
from hauberk_rules.events import AmountRolled, Befell, Fled, NoEffect, SetOff
from hauberk_rules.language.parse import read_terms
from hauberk_rules.language.traits import abilities_of, traits
from hauberk_rules.model import abilities as f
from hauberk_rules.model import replace
from hauberk_rules.model.actions import Area, Damage, Hit, Impact
from hauberk_rules.model.combatant import Combatant, Effect
from hauberk_rules.ruleset import Scene

_SUFFERING: dict[DamageType | None, str] = {
    "fire": "burning", "cold": "freezing", "acid": "corroding", "poison": "poisoned",
}  # fmt: skip
_SPARED = {"large": "is too large", "living": "is not undead"}
_SIDE = "is on the other side"
_PASSED_OVER = "is not one whom it affects"
_GRABBED = condition("grabbed", read_terms("save paralysis ends, no moves, no spells, no dexterity"), "")
_SWALLOWED = condition("swallowed", read_terms("-4 hit, no moves, no spells, no dexterity"), "")
_DISPELLED_ON = 11  # against a caster of one's own level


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
    inward: bool = False  # whether it befalls its own source, and so sets off nothing more
    places: tuple[int, ...] = (0,)  # of the present target, among those who share a split step
    dealt: int = 0  # the points that the present target has lost, to that blow too
    fed: int = 0  # what its source has yet to gain
    rolls: dict[int, int] = {}  # by each step's identity, since two that read alike are still two

    def run(self, steps: tuple[f.Step, ...], target: Combatant) -> Combatant:
        """Whom a step is for is settled by how they were before the first."""
        before, steps = target, tuple(step for step in steps if not isinstance(step, f.TurnUndead))
        if steps and not self.hit and all(self._defence(step, before) == _PASSED_OVER for step in steps):
            self.scene.tell(NoEffect(target, _PASSED_OVER))
        return after_harm(self.scene, self.source, before, self._run(steps, before, target))

    def fed_source(self, source: Combatant) -> Combatant:
        """What goes beyond its full hit points is temporary."""
        gain, self.fed = self.fed, 0
        if not gain or source.dead:
            return source
        spare = source.hp + gain - source.max_hp
        source = heal(self.scene, source, hp=gain) if source.hp < source.max_hp else source
        if spare <= 0:
            return source
        return self._apply(source, condition("gorged", [f.Absorbs(flat(spare))], ""), None)

    def _run(self, steps: tuple[f.Step, ...], before: Combatant, target: Combatant) -> Combatant:
        for step in steps:
            if isinstance(step, f.TurnUndead) or _is_too_late(step, target):
                continue
            if why := self._defence(step, before):
                if why not in (_SIDE, _PASSED_OVER):
                    self.scene.tell(NoEffect(target, why))
                    target = self._shrugged_off(step, why, target)
            elif isinstance(step, f.SaveOr):
                target = self._save_or(step, before, target)
            elif isinstance(step, f.Table):
                target = self._run(self._row(step, target), before, target)
            elif not self._resisted(step, target):
                target = self._simple(step, target)
        return target

    def _shrugged_off(self, step: f.Step, why: str, target: Combatant) -> Combatant:
        types = (one.type for one in f.simple_steps((step,)) if isinstance(one, f.DealDamage))
        met = tuple(type_ for type_ in types if type_ and why == f"is immune to {type_}")
        return when_hurt(self.scene, target, met, 0) if met and not self.inward else target

    @property
    def _is_magic(self) -> bool:
        return self.spell or self.spell_like

    def _defence(self, step: f.Step, target: Combatant) -> str | None:
        return defence_against(step, self.source, target, spell=self._is_magic, level=self.level)

    def _row(self, table: f.Table, target: Combatant) -> tuple[f.Step, ...]:
        def steps_at(face: int) -> tuple[f.Step, ...]:
            return next((row.steps for row in table.rows if row.first <= face <= row.last), ())

        face = self.scene.face(table.sides, steps_at)
        if steps_at(face) or not self.hit:  # a rider that does nothing is not given away
            self.scene.tell(
                Befell(target, "" if steps_at(face) else "nothing comes of it", f"d{table.sides} {face}")
            )
        return steps_at(face)

    def roll(self, step: f.DealDamage | f.Heal, subjects: list[Combatant]) -> int:
        """Damage and healing are rolled once for all."""
        if id(step) not in self.rolls or step.amount.own == "dealt":
            self.rolls[id(step)] = self._announce(step, self._notation(step.amount), subjects)
        return self.rolls[id(step)]

    def _notation(self, amount: f.Amount) -> str:
        if amount.own == "dealt":
            return str(self.dealt)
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

    def _save_or(self, step: f.SaveOr, before: Combatant, target: Combatant) -> Combatant:
        threats = [each for each in step.failed if not self._defence(each, before)]
        threats = [each for each in threats if not self._resisted(each, target)]
        if not threats:
            return target
        if self._saves(step.saving, target, threats):
            return self._run(step.made, before, target)
        target = distracted(target)
        for each in threats:
            target = target if _is_too_late(each, target) else self._simple(each, target)
        return target

    def _saves(self, saving: f.SavingThrow, target: Combatant, threats: list[f.Simple]) -> bool:
        if target.level < saving.from_hit_dice:
            return False
        bonus = saving.bonuses[: self.targets][-1] if saving.bonuses else 0
        bonus *= saving.per.lots(self.level) if saving.per else 1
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
                damage = Damage(amount, (type_,) if type_ else ())
                after = (harm if self.inward else hurt)(scene, target, damage, impact)
                self.dealt += points_lost(target, after)
                return after
            case f.DamageEachRound(dice, type_, rounds):
                name = _SUFFERING.get(type_, "suffering")
                return self._apply(
                    target, Effect(name, each_round=dice, type=type_, source=source.id), rounds
                )
            case f.ApplyEffect(name, terms, rounds, lasting):
                borne = [settled(term, self.level, self._total) for term in terms]
                if rounds and step.turns:
                    rounds = f.Amount(f"({rounds.notation(self.level)})*10")
                return self._apply(target, condition(name, borne, source.state.side, lasting=lasting), rounds)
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
            case f.RuinWeapon():
                return ruin_weapon(scene, target)
            case f.LoseScore(points, score):
                return self._sap(target, score, self._total(points.notation(self.level)))
            case f.Feed():
                self.fed, self.dealt = self.fed + self.dealt, 0
                return target
            case f.Grab(damage, type_):
                hold = _SWALLOWED if isinstance(step, f.Swallow) else _GRABBED
                harms = damage.notation(self.level) if damage else None
                return self._apply(
                    target, replace(hold, each_round=harms, type=type_, source=source.id), None
                )
            case f.Banish() | f.Flee():
                gone = target.with_state(out="fled")
                scene.tell(Fled(gone) if isinstance(step, f.Flee) else Befell(gone, "banished"))
                return gone
            case f.Cure():
                return self._end(target, list(filter(step.ends, target.state.effects)), "has nothing to cure")
            case f.Dispel():
                return self._dispel(target)
            case f.Raise():
                return self._raise(target)
            case f.Summon(count, kind, rounds):
                if fight := in_fight(scene):
                    number, effect = self._total(count.notation(self.level)), self._own(Effect(SUMMONED))
                    summon(fight, source, kind, number, effect, self._length(rounds), spell=self.spell)
                return target
        assert_never(step)

    def _total(self, notation: str) -> int:
        return max(self.scene.roll(notation).total, 0)

    def _end(self, target: Combatant, over: list[Effect], otherwise: str) -> Combatant:
        if not over:
            self.scene.tell(NoEffect(target, otherwise))
        return end_effects(self.scene, target, over)

    def _sap(self, target: Combatant, score: f.Score, points: int) -> Combatant:
        """Losses add up, in one effect. To lose all of a score is to die."""
        has = target.strength.score if score == "strength" else getattr(target, score)
        if has + traits(target).scores.get(score, 0) <= points:
            return slay(self.scene, target)
        old = namesake(target, Effect("sapped"))
        lines = abilities_of(old) if old else []
        lost = {one.score: one.points.number(0) for one in lines if isinstance(one, f.Loses)}
        lost[score] = lost.get(score, 0) + points
        losses = [f.Loses(flat(total), name) for name, total in lost.items()]
        return self._apply(target, condition("sapped", losses, ""), None)

    def _dispel(self, target: Combatant) -> Combatant:
        """Each spell on them, and each area where they stand, has a roll of its own."""
        scene, spells = self.scene, [effect for effect in target.state.effects if effect.spell]
        if self._is_protected(target):
            spells = [effect for effect in spells if not (effect.by_player or is_gift(effect))]
        fight = in_fight(scene)
        areas = areas_over(fight, target) if fight else []
        for area in areas:
            if fight and self._overcomes(target, area.intent.name, area.intent.level):
                end_area(fight, area)
        if not (spells or areas):
            kept = any(effect.spell for effect in target.state.effects)
            scene.tell(NoEffect(target, "is another player's character" if kept else "is under no spell"))
        return end_effects(
            scene, target, [one for one in spells if self._overcomes(target, one.name, one.level)]
        )

    def _overcomes(self, target: Combatant, name: str, level: int) -> bool:
        """The number needed is not told, since it would give away the other caster's level."""
        roll = self.scene.check([], _DISPELLED_ON + level - self.level, as_attack=True)
        self.scene.tell(Befell(target, "" if roll.success else f"{name} holds", f"d20 {roll.natural}"))
        return roll.success

    def _raise(self, target: Combatant) -> Combatant:
        if not (target.dead and traits(target).alive):
            self.scene.tell(NoEffect(target, "is not alive" if target.dead else "is not dead"))
            return target
        lasting = tuple(effect for effect in target.state.effects if effect.lasting)
        raised = set_hp(self.scene.rules.house, target.with_state(effects=lasting), 1)
        self.scene.tell(Befell(raised, "alive again", "1 hp"))
        return raised

    def _is_protected(self, target: Combatant) -> bool:
        return is_protected(self.scene.rules.house, self.source, target)

    def _own(self, effect: Effect) -> Effect:
        """Marked with who laid it, as far as that can matter."""
        source = self.source
        has_steps = any(isinstance(line, f.Rider | f.Power) for line in abilities_of(effect))
        return replace(
            effect,
            by_player=bool(source.owner or source.state.master),
            spell=self._is_magic,
            level=min(self.level, limits.LEVEL[1]) if self._is_magic or has_steps else 0,
        )

    def _length(self, rounds: f.Amount | None) -> int | None:
        return _length(self.scene.duration(rounds.notation(self.level))) if rounds else None

    def _apply(self, target: Combatant, effect: Effect, rounds: f.Amount | None) -> Combatant:
        effect, protected = self._own(effect), self._is_protected(target)
        # Or another player's gifts could leave no room for what the GM lays.
        most = limits.EFFECTS // 2 if protected else limits.EFFECTS
        if not has_room(target, effect, most):
            self.scene.tell(NoEffect(target, f"has {len(target.state.effects)} effects already"))
            return target
        length = self._length(rounds)
        old, new = namesake(target, effect), timed(self.scene, target, effect, length)
        # A player's own words must not keep a real spell out by taking its name.
        if old and _stays(old, new, protected=protected and (old.lines == new.lines or not self.spell)):
            self.scene.tell(NoEffect(target, f"is {effect.name} already"))
            return target
        return add_effect(self.scene, target, effect, length)


def hurt(scene: Scene, target: Combatant, damage: Damage, impact: Impact | None = None) -> Combatant:
    """Damage, and what it sets off in its victim."""
    after = harm(scene, target, damage, impact)
    if not traits(after).prompted or damage.amount <= 0 or (isinstance(impact, Hit) and impact.parried):
        return after
    return when_hurt(scene, after, damage.types, points_lost(target, after))


def catch(
    scene: Scene, target: Combatant, damage: Damage, element: Element, against: SaveName | None
) -> Combatant:
    """Catch one target in an area effect. One who is immune, to it or to its save, rolls none."""
    if immunity(target, damage.types):
        return hurt(scene, target, damage)
    if why := against and immunity(target, (against,)):
        scene.tell(NoEffect(target, why))
        return target
    saved = against is not None and save(scene, target, against, harms=damage.types)
    return hurt(scene, distracted(target) if against and not saved else target, damage, Area(element, saved))


def when_hurt(scene: Scene, who: Combatant, types: tuple[DamageType, ...], lost: int) -> Combatant:
    """A line that names a type is set off by it even if it does no harm."""
    for rider in traits(who).prompted:
        if rider.when == "when hurt" and (set(rider.types).intersection(types) if rider.types else lost):
            who = on_itself(scene, who, rider, lost)
    return who


def on_itself(scene: Scene, who: Combatant, rider: f.Rider, dealt: int = 0) -> Combatant:
    calls = any(step.summons for step in f.simple_steps(rider.steps))
    if who.gone or (calls and (who.state.summoner or who.state.hidden)):
        return who
    scene.tell(SetOff(who, rider.when))
    level = traits(who).granted.get(rider, who.level)
    return Interpreter(scene, who, level, inward=True, dealt=dealt).run(rider.steps, who)


def points_lost(before: Combatant, after: Combatant) -> int:
    return max(before.hp + before.ep - after.hp - after.ep, 0)


def _is_too_late(step: f.Step, target: Combatant) -> bool:
    return target.gone and not (isinstance(step, f.Simple) and step.past_death)


def _stays(old: Effect, new: Effect, *, protected: bool) -> bool:
    """A player's ability replaces nothing of the GM's, and nothing of another player's with less."""
    if new.by_player and not old.by_player:
        return True
    if old.until is not None and old.lines == new.lines and has_ending(old):
        return True  # or each new dose of a slow poison would put off its end
    return outlasts(old, new) or (protected and not is_as_good(new, old))


def _length(rounds: int) -> int | None:
    """What would outlast any fight has no end within it."""
    return max(rounds, limits.ROUNDS[0]) if rounds <= limits.ROUNDS[1] else None


# What keeps a step off


def defence_against(
    step: f.Step, source: Combatant, target: Combatant, *, spell: bool = False, level: int | None = None
) -> str | None:
    """Why the step can do nothing to the target, if it cannot. One who is immune rolls no save."""
    has = traits(target)
    if isinstance(step, f.TurnUndead):
        return None if has.undead else "is not undead"
    if isinstance(step, f.SaveOr | f.Table):
        within: Sequence[f.Step]
        within = (
            step.failed if isinstance(step, f.SaveOr) else [one for row in step.rows for one in row.steps]
        )
        whys = [defence_against(each, source, target, level=level) for each in within]
        if isinstance(step, f.SaveOr) and step.saving.against in has.immune and set(whys) != {_PASSED_OVER}:
            return f"is immune to {step.saving.against}"
        return min(filter(None, whys), key=_PASSED_OVER.__eq__) if all(whys) else None
    if spares_side(step, source, target):
        return _SIDE
    if not _is_meant(step, source, target, source.level if level is None else level):
        return _PASSED_OVER
    for word in step.spares:
        if word not in ("friends", "foes") and is_one_of(word, target):
            return _SPARED.get(word, f"is spared, as {word} are")
    # The undead may have ways of their own to mend, which are no cures.
    is_cure = isinstance(step, f.Heal) and "living" not in step.spares and (spell or source.id != target.id)
    if is_cure and not has.alive:
        return "is not alive"
    if isinstance(step, f.DealDamage) and step.for_half and step.for_half.against in has.immune:
        return f"is immune to {step.for_half.against}"
    return next((f"is immune to {name}" for name in _harms(step) if name in has.immune), None)


def _is_meant(step: f.Simple, source: Combatant, target: Combatant, level: int) -> bool:
    is_self = target.id == source.id
    if step.only:
        words = {"friends" if target.state.side == source.state.side else "foes", "self" if is_self else ""}
        if words.isdisjoint(step.only) and not is_among(step.only, target):
            return False
    return not (is_self and "self" in step.spares) and (
        not step.limit or is_within(step.limit, target, level)
    )


def _harms(step: f.Simple) -> list[str]:
    """The words by which an immunity or a bonus to saves could name it."""
    match step:
        case f.DealDamage(type=str(type_)) | f.DamageEachRound(type=str(type_)):
            return [type_]
        case f.ApplyEffect(name):
            return causes_of(name)
    return [step.harm] if step.harm else []


@lru_cache(maxsize=256)
def causes_of(name: str) -> list[str]:
    return [cause for cause, names in AILMENTS.items() if name in names]
