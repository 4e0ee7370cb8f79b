"""Roll an expression."""

from itertools import repeat

from msgspec import Struct

from hauberk_rules.dice import limits
from hauberk_rules.dice.bounds import DIVIDES_BY_ZERO
from hauberk_rules.dice.errors import DiceError
from hauberk_rules.dice.parser import parse
from hauberk_rules.dice.sources import Dice, system_dice
from hauberk_rules.dice.text import Markup, abridge, show, tildes, weave
from hauberk_rules.dice.throws import Throw, throw
from hauberk_rules.dice.tree import OPERATORS, Expression, Node, Operation


class Roll(Struct, frozen=True):
    """An expression's total, with the dice that gave it."""

    total: int
    expression: Expression
    throws: list[Throw]  # one for each pool, from left to right

    @property
    def success(self) -> bool | None:
        """Tell how a comparison came out, if the whole roll is one."""
        return bool(self.total) if self.expression.is_check else None

    def working(self, limit: int = 1_500, *, escape: Markup = str, strike: Markup = tildes) -> str:
        """Show the dice in at most `limit` characters, escaping labels and striking what does not count."""
        return abridge(self.expression.pieces, [show(each, strike) for each in self.throws], limit, escape)

    def __str__(self) -> str:
        text = f"{weave(self.expression.pieces, map(show, self.throws))} = {self.total}"
        if (success := self.success) is not None:
            text += " (success)" if success else " (failure)"
        return f"{self.expression.label}: {text}" if self.expression.label else text


def roll(text: str, dice: Dice = system_dice) -> Roll:
    """Roll an expression such as `4d6kh3+1`, drawing its dice from left to right."""
    expression = parse(text)
    throws: list[Throw] = []
    try:
        total = _evaluate(expression.tree, _rationed(dice) if expression.open_ended else dice, throws)
    except ZeroDivisionError:
        raise DiceError(DIVIDES_BY_ZERO) from None
    return Roll(+total, expression, throws)  # the plus makes a comparison's bool an int


def _evaluate(node: Node, dice: Dice, throws: list[Throw]) -> int:
    if isinstance(node, int):
        return node
    if isinstance(node, Operation):
        return OPERATORS[node.symbol](_evaluate(node.left, dice, throws), _evaluate(node.right, dice, throws))
    throws.append(thrown := throw(node, dice))
    return thrown.total


def _rationed(dice: Dice) -> Dice:
    """Hold rerolls and explosions to the limit, which the parser can check only for the first dice."""
    ration = repeat(True, limits.DICE)

    def draw(sides: int) -> int:
        if not next(ration, False):
            raise DiceError(
                f"A roll has at most {limits.DICE:,} dice, rerolls and explosions included. "
                "Roll fewer, or roll again on fewer faces."
            )
        return dice(sides)

    return draw
