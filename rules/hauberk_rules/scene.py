"""A ruleset at work: the dice that it rolls, and the events that come of them."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

from hauberk_rules.combatants.combatant import Combatant, Effect
from hauberk_rules.dice import Dice, Roll, roll
from hauberk_rules.events import D20, Event, Modifiers, with_modifiers

if TYPE_CHECKING:
    from hauberk_rules.ruleset import Ruleset


class Scene:
    """Each way of rolling says how much of the dice matters, so that odds need not try every face."""

    def __init__(self, rules: "Ruleset", dice: Dice, tell: Callable[[Event], None]) -> None:
        self.rules, self.dice, self.tell = rules, dice, tell

    def first_round(self, who: Combatant, effect: Effect) -> int:
        """The first round that counts towards an effect laid on them now."""
        return 1

    def face(self, sides: int, outcome: Callable[[int], Hashable]) -> int:
        """Roll one die, of which only the outcome matters."""
        return self.dice(sides)

    def roll(self, notation: str) -> Roll:
        """Roll dice of which only the total matters."""
        return roll(notation, self.dice)

    def duration(self, notation: str) -> int:
        """Roll for how many rounds something lasts, which no odds depend on."""
        return self.roll(notation).total

    def check(self, modifiers: Modifiers, needed: int, *, as_attack: bool = False) -> D20:
        """Roll a d20 that succeeds or fails."""
        natural = self.face(20, lambda face: d20(face, modifiers, needed, as_attack=as_attack).success)
        return d20(natural, modifiers, needed, as_attack=as_attack)


def d20(natural: int, modifiers: Modifiers, needed: int, *, as_attack: bool, typed: bool = False) -> D20:
    """On an attack roll a natural 20 always hits, and a natural 1 never does."""
    total = with_modifiers(natural, modifiers)
    success = natural == 20 if as_attack and natural in (1, 20) else total >= needed
    return D20(natural, modifiers, total, needed, success, typed)
