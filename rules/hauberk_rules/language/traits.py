"""All of a combatant's lines, summed up for the rules to consult."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import assert_never

from hauberk_rules.data.conditions import CAUSES, UNDEAD
from hauberk_rules.data.scores import race_lines
from hauberk_rules.events import ABILITY, Modifiers
from hauberk_rules.language.parse import read_line
from hauberk_rules.model import abilities as f
from hauberk_rules.model.combatant import Combatant


@dataclass
class Traits:
    """Shared by all who have the same lines, so never changed once made."""

    hit: int = 0
    damage: int = 0
    defense: int = 0
    saves: list[tuple[f.Modifier, str]] = field(default_factory=list)  # each, and its label
    immune: set[str] = field(default_factory=set)
    half: set[str] = field(default_factory=set)
    double: set[str] = field(default_factory=set)
    resists: dict[str, int] = field(default_factory=dict)  # percent, by condition
    magic_resistance: int = 0
    needs: int | None = None
    undead: bool = False
    regenerates: f.Regenerates | None = None
    riders: list[f.Rider] = field(default_factory=list)
    powers: list[f.Power] = field(default_factory=list)

    def add(self, ability: f.Ability, label: str) -> None:
        match ability:
            case f.Modifier(figure="saves"):
                self.saves.append((ability, label))
            case f.Modifier(amount, figure):
                setattr(self, figure, getattr(self, figure) + amount)
            case f.Defence(how, harms):
                held = {"immune to": self.immune, "half from": self.half, "double from": self.double}[how]
                held.update(harms, _conditions(harms), ["paralysis"] * ("hold" in harms))
            case f.Needs(plus):
                self.needs = max(plus, self.needs or 0)
            case f.Resistance(percent, ()):
                self.magic_resistance = max(percent, self.magic_resistance)
            case f.Resistance(percent, causes):
                self.resists |= {
                    name: max(percent, self.resists.get(name, 0)) for name in _conditions(causes)
                }
            case f.Undead():
                self.undead = True
                self.add(read_line(UNDEAD), label)
            case f.Regenerates():
                self.regenerates = ability
            case f.Rider():
                self.riders.append(ability)
            case f.Power():
                self.powers.append(ability)
            case _:
                assert_never(ability)


_NONE = Traits()


def traits(who: Combatant) -> Traits:
    return _summed(who.abilities, who.race, who.constitution) if who.abilities or who.race else _NONE


def to_hit(attacker: Combatant) -> Modifiers:
    """What abilities and effects add to any attack roll."""
    modifiers = [(traits(attacker).hit, ABILITY)]
    for effect in attacker.state.effects:
        modifiers.append((effect.hit, effect.name))
    return modifiers


def to_damage(attacker: Combatant) -> Modifiers:
    """The same, for the damage of a blow."""
    modifiers = [(traits(attacker).damage, ABILITY)]
    for effect in attacker.state.effects:
        modifiers.append((effect.damage, effect.name))
    return modifiers


@lru_cache(maxsize=2_048)
def _summed(lines: tuple[str, ...], race: str | None, constitution: int) -> Traits:
    summed = Traits()
    for line in race_lines(race, constitution):
        summed.add(read_line(line), race or "")
    for line in lines:
        summed.add(read_line(line), ABILITY)
    return summed


def _conditions(causes: tuple[str, ...]) -> list[str]:
    return [condition for cause in causes for condition in CAUSES.get(cause, ())]
