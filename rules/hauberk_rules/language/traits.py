"""All of a combatant's lines, by race, ability, item or effect, summed up for the rules to consult."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from typing import assert_never, get_args

from hauberk_rules import limits
from hauberk_rules.data.conditions import AILMENTS, MARKS, UNDEAD
from hauberk_rules.data.scores import AGAINST_THE_MIND, DEFENSIVE, Strength, race_lines
from hauberk_rules.events import ABILITY, TARGETS_ABILITY, Modifiers
from hauberk_rules.language.parse import read_line, read_term
from hauberk_rules.model import abilities as f
from hauberk_rules.model.combatant import Combatant, Effect
from hauberk_rules.model.items import Thing, carried_lines
from hauberk_rules.names import fold

MIND = "mind"  # what Wisdom's adjustment to saves is against
_PROMPTED = get_args(f.Inward) + get_args(f.Outward)
_BELOW_HALF = fold(f.BELOW_HALF)


@dataclass
class Traits:
    """Shared by all who have the same lines, so never changed once made.

    A modifier is labelled with its effect's name or the race, or as an ability, which is a secret.
    """

    hit: Modifiers = field(default_factory=list)
    damage: Modifiers = field(default_factory=list)
    defense: int = 0  # one's own, which is part of one's AC
    to_be_hit: Modifiers = field(default_factory=list)  # an effect's defense, which comes off the roll
    situational: list[tuple[f.Modifier, str]] = field(default_factory=list)  # to hit, damage or defense
    ac: int | None = None
    scores: dict[f.Score, int] = field(default_factory=dict)  # what has been gained or lost
    saves: list[tuple[f.Modifier, str]] = field(default_factory=list)
    immune: set[str] = field(default_factory=set)
    half: set[str] = field(default_factory=set)
    double: set[str] = field(default_factory=set)
    resists: dict[str, int] = field(default_factory=dict)  # percent, by condition
    magic_resistance: int = 0
    needs: int | None = None
    strikes_as: int = 0
    ignores: tuple[str, ...] = ()
    ignores_spells: int = 0  # up to this level
    halves: tuple[str, ...] = ()
    reflects: tuple[str, ...] = ()
    evades: int = 0  # percent
    counts: bool = False  # whether an effect has something to be used up
    alert: bool = False
    surprised_on: int | None = None  # or less
    undead: bool = False
    turned_as: int = 0  # hit dice
    alive: bool = True  # to cures
    flies: bool = False
    move: int | None = None
    surprises: int = 0  # what comes off the other side's die
    regenerates: f.Regenerates | None = None
    riders: list[f.Rider] = field(default_factory=list)  # which follow one's own blows
    reactions: list[f.Rider] = field(default_factory=list)  # which befall one's enemy
    by_whole_attacks: bool = False  # whether any of those needs to know where an attack begins
    prompted: list[f.Rider] = field(default_factory=list)  # which befall oneself, or all who are near
    dormant: list[f.Rider] = field(default_factory=list)  # whose circumstance does not hold
    circumstances: set[str] = field(default_factory=set)  # that some line depends on
    kinds: tuple[str, ...] = ()
    saves_as: f.SavesAs | None = None
    sees_invisible: bool = False
    takes: list[f.Takes] = field(default_factory=list)
    fights_on: f.FightsOn | None = None
    granted: dict[f.Rider | f.Power, int] = field(default_factory=dict)  # by effects, with casters' levels
    casts: list[f.Casts] = field(default_factory=list)
    powers: list[f.Power] = field(default_factory=list)

    @property
    def callers(self) -> list[f.Power | f.Rider]:
        """All its lines that might ever summon."""
        return [*self.powers, *self.prompted, *self.dormant]

    def add(self, ability: f.Ability, label: str, *, own: bool = True, now: Collection[str] = ()) -> None:
        """`now` has the circumstances that hold."""
        match ability:
            case f.Modifier(_, "hit" | "damage") if not ability.always:
                self.situational.append((ability, label))
            case f.Modifier(_, "defense") if not ability.always:
                self.situational.append((ability, TARGETS_ABILITY if own else f"target {label}"))
            case f.Modifier(amount, "hit" | "damage" as figure):
                _tally(self.hit if figure == "hit" else self.damage, amount, label)
            case f.Modifier(amount, "defense") if own:
                self.defense += amount
            case f.Modifier(amount, "defense"):
                _tally(self.to_be_hit, -amount, f"target {label}")
            case f.Modifier():
                self.saves.append((ability, label))
            case f.Immune(harms):
                self.immune.update(harms, _conditions(harms))
                if "hold" in harms:
                    self.immune.add("paralysis")
            case f.HalfFrom(types):
                self.half.update(types)
            case f.DoubleFrom(types):
                self.double.update(types)
            case f.Needs(plus):
                self.needs = max(plus, self.needs or 0)
            case f.StrikesAs(plus):
                self.strikes_as = max(plus, self.strikes_as)
            case f.Ignores(names):
                self.ignores += names
            case f.IgnoresSpells(level):
                self.ignores_spells = max(level, self.ignores_spells)
            case f.Halves(weapons):
                self.halves += weapons
            case f.Reflects(names):
                self.reflects += names
            case f.Evades(percent):
                self.evades = max(percent, self.evades)
            case f.SetsAC(ac, better):
                ac -= better.number(0) if better else 0
                self.ac = ac if self.ac is None else min(ac, self.ac)
            case f.Gains(points, score) | f.Loses(points, score):
                sign = 1 if isinstance(ability, f.Gains) else -1
                self.scores[score] = self.scores.get(score, 0) + sign * points.number(0)
            case f.Counted():
                self.counts = True
            case f.SaveEnds():
                pass  # a matter for its own effect
            case f.TurnedAs(hit_dice):
                self.turned_as = hit_dice
            case f.Alert():
                self.alert = True
            case f.Wary(most):
                self.surprised_on = min(most, self.surprised_on or most)
            case f.Resistance(percent, ()):
                self.magic_resistance = max(percent, self.magic_resistance)
            case f.Resistance(percent, causes):
                self.resists |= {
                    name: max(percent, self.resists.get(name, 0)) for name in _conditions(causes)
                }
            case f.Undead():
                self.undead, self.alive = True, False
                self.add(read_line(UNDEAD), label)
            case f.Surprises(penalty):
                self.surprises = max(penalty, self.surprises)
            case f.Regenerates(points):
                if own or points > (self.regenerates.points if self.regenerates else 0):
                    self.regenerates = ability
            case f.Flies():
                self.flies = True
            case f.Moves(points):
                self.move = points
            case f.Casts():
                self.casts.append(ability)
            case f.SavesAs():
                self.saves_as = ability
            case f.CountsAs(kinds):
                self.kinds += kinds
            case f.SeesInvisible():
                self.sees_invisible = True
            case f.Takes():
                self.takes.append(ability)
            case f.FightsOn():
                self.fights_on = ability
            case f.While(circumstance, line, negated):
                self.circumstances.add(key := circumstance_key(circumstance))
                if (key in now) != negated:
                    self.add(line, label)
                elif isinstance(line, f.Rider):
                    self.dormant.append(line)
            case f.Rider(when) if when in _PROMPTED or (own and when == "each round"):
                self.prompted.append(ability)
            case f.Rider(when):
                self.by_whole_attacks |= when in ("both", "aura", "when attacked")
                if when not in get_args(f.Timed):
                    (self.riders if when in get_args(f.OwnBlow) else self.reactions).append(ability)
            case f.Power(name):
                if own or all(power.name != name for power in self.powers):
                    self.powers.append(ability)
            case _:
                assert_never(ability)


_NONE = Traits()
_AVERAGE = 10  # a score that adjusts nothing


def traits(who: Combatant) -> Traits:
    lines = who.abilities
    if who.items and type(who.items[-1]) is Thing:  # things come last
        lines += carried_lines(who.items)
    if lines or who.race or who.state.effects or who.wisdom != _AVERAGE:
        summed = _summed(lines, who.race, who.constitution, who.wisdom, who.state.effects)
        if summed.circumstances and 2 * who.hp < who.max_hp:
            return _summed(lines, who.race, who.constitution, who.wisdom, who.state.effects, below_half=True)
        return summed
    return _NONE


@lru_cache(maxsize=1_024)
def circumstance_key(name: str) -> str:
    """`in daylight` is met by an effect called `daylight`."""
    return fold(name.lower().removeprefix("in "))


def abilities_of(effect: Effect) -> list[f.Ability]:
    """What its lines say, but for its marks."""
    return [term for line in effect.lines if not isinstance(term := read_term(line), str)]


def more_of(effect: Effect) -> list[str]:
    """Its lines that are neither marks nor figures."""
    terms = ((line, read_term(line)) for line in effect.lines if line not in MARKS)
    return [line for line, term in terms if not (isinstance(term, f.Modifier) and term.always)]


def strength_of(who: Combatant) -> Strength:
    change = traits(who).scores.get("strength")
    return who.strength.changed(change) if change else who.strength


def dexterity_of(who: Combatant) -> int:
    change = traits(who).scores.get("dexterity")
    return _changed(who.dexterity, change) if change else who.dexterity


def _changed(score: int, change: int) -> int:
    least, most = limits.ABILITY
    return min(max(score + change, least), most)


def defensive_adjustment(who: Combatant) -> int:
    """Dexterity's, of which less is better. A bonus can be lost, and a penalty cannot."""
    adjustment = DEFENSIVE[dexterity_of(who)]
    if adjustment < 0 and (who.hp <= 0 or who.activity.casting or who.marked("no dexterity")):
        return 0
    return adjustment


def figures_of(effect: Effect) -> dict[f.Figure, int]:
    """What it adds to every roll of a kind."""
    modifiers = (one for one in abilities_of(effect) if isinstance(one, f.Modifier))
    return {one.figure: one.amount for one in modifiers if one.always}


@lru_cache(maxsize=2_048)
def _summed(
    lines: tuple[str, ...],
    race: str | None,
    constitution: int,
    wisdom: int,
    effects: tuple[Effect, ...],
    *,
    below_half: bool = False,
) -> Traits:
    summed, now = Traits(), {circumstance_key(effect.name) for effect in effects}
    if below_half:
        now.add(_BELOW_HALF)
    for line in race_lines(race, constitution):
        summed.add(read_line(line), race or "")
    for line in lines:
        summed.add(read_line(line), ABILITY, now=now)
    for effect in effects:
        if "not alive" in effect.lines:
            summed.alive = False
            summed.immune.add("poison")
        for ability in abilities_of(effect):
            summed.add(ability, effect.name, own=False)
            if isinstance(ability, f.Rider | f.Power):
                summed.granted[ability] = effect.level
    wisdom = _changed(wisdom, summed.scores.get("wisdom", 0))
    summed.add(f.Modifier(AGAINST_THE_MIND[wisdom], "saves", (MIND,)), "Wis")
    return summed


def _tally(modifiers: Modifiers, amount: int, label: str) -> None:
    """The lines of one source are shown as one modifier."""
    if modifiers and modifiers[-1][1] == label:
        amount += modifiers.pop()[0]
    modifiers.append((amount, label))


def _conditions(causes: tuple[str, ...]) -> list[str]:
    return [condition for cause in causes for condition in AILMENTS.get(cause, ())]
