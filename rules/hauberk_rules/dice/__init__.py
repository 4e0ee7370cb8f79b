"""Dice notation: `parser` reads it into a `tree`, which `rolling` rolls with `sources`, and `odds` counts."""

from hauberk_rules.dice.parser import parse
from hauberk_rules.dice.rolling import Roll, roll
from hauberk_rules.dice.sources import Dice, ScriptedDice, seeded_dice, system_dice
from hauberk_rules.dice.tree import DiceError, Expression

__all__ = [
    "Dice",
    "DiceError",
    "Expression",
    "Roll",
    "ScriptedDice",
    "parse",
    "roll",
    "seeded_dice",
    "system_dice",
]
