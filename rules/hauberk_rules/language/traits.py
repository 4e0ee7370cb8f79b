"""All of a combatant's lines, by race, ability, item or effect, summed up for the rules to consult."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import assert_never

from hauberk_rules.data.conditions import CAUSES, MARKS, UNDEAD
from hauberk_rules.data.scores import AGAINST_THE_MIND, race_lines
from hauberk_rules.events import ABILITY, Modifiers
from hauberk_rules.language.parse import read_line
from hauberk_rules.model import abilities as f
from hauberk_rules.model.combatant import Combatant, Effect
from hauberk_rules.model.items import Thing, carried_lines

MIND = "mind"  # what Wisdom's adjustment to saves is against


@dataclass
class Traits:
    """Shared by all who have the same lines, so never changed once made.

    A modifier is labelled with its effect's name or the race, or as an ability, which is a secret.
    """

    hit: Modifiers = field(default_factory=list)
    damage: Modifiers = field(default_factory=list)
    defense: int = 0  # one's own, which is part of one's AC
    to_be_hit: Modifiers = field(default_factory=list)  # an effect's defense, which comes off the roll
    saves: list[tuple[f.Modifier, str]] = field(default_factory=list)
    immune: set[str] = field(default_factory=set)
    half: set[str] = field(default_factory=set)
    double: set[str] = field(default_factory=set)
    resists: dict[str, int] = field(default_factory=dict)  # percent, by condition
    magic_resistance: int = 0
    needs: int | None = None
    undead: bool = False
    alive: bool = True  # to cures
    flies: bool = False
    move: int | None = None
    surprises: int = 0  # what comes off the other side's die
    regenerates: f.Regenerates | None = None
    riders: list[f.Rider] = field(default_factory=list)
    casts: list[f.Casts] = field(default_factory=list)
    powers: list[f.Power] = field(default_factory=list)

    def add(self, ability: f.Ability, label: str, *, own: bool = True) -> None:
        match ability:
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
            case f.Regenerates():
                self.regenerates = ability
            case f.Flies():
                self.flies = True
            case f.Moves(points):
                self.move = points
            case f.Rider():
                self.riders.append(ability)
            case f.Casts():
                self.casts.append(ability)
            case f.Power():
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
        return _summed(lines, who.race, who.constitution, who.wisdom, who.state.effects)
    return _NONE


def abilities_of(effect: Effect) -> list[f.Ability]:
    """What its lines say, but for its marks."""
    return [read_line(line) for line in effect.lines if line not in MARKS]


def figures_of(effect: Effect) -> dict[f.Figure, int]:
    """What it adds to every roll of a kind."""
    modifiers = (one for one in abilities_of(effect) if isinstance(one, f.Modifier))
    return {one.figure: one.amount for one in modifiers if not one.against}


@lru_cache(maxsize=2_048)
def _summed(
    lines: tuple[str, ...], race: str | None, constitution: int, wisdom: int, effects: tuple[Effect, ...]
) -> Traits:
    summed = Traits()
    for line in race_lines(race, constitution):
        summed.add(read_line(line), race or "")
    for line in lines:
        summed.add(read_line(line), ABILITY)
    summed.add(f.Modifier(AGAINST_THE_MIND[wisdom], "saves", (MIND,)), "Wis")
    for effect in effects:
        if "not alive" in effect.lines:
            summed.alive = False
            summed.immune.add("poison")
        for ability in abilities_of(effect):
            summed.add(ability, effect.name, own=False)
    return summed


def _tally(modifiers: Modifiers, amount: int, label: str) -> None:
    """The lines of one source are shown as one modifier."""
    if modifiers and modifiers[-1][1] == label:
        amount += modifiers.pop()[0]
    modifiers.append((amount, label))


def _conditions(causes: tuple[str, ...]) -> list[str]:
    return [condition for cause in causes for condition in CAUSES.get(cause, ())]
