"""Rolling an expression, and showing its dice."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat

from msgspec import Struct

from hauberk_rules.dice.parser import parse
from hauberk_rules.dice.sources import Dice, system_dice
from hauberk_rules.dice.tree import (
    DIVIDES_BY_ZERO,
    FUDGE,
    MOST_DICE,
    OPERATORS,
    DiceError,
    Expression,
    Node,
    Operation,
    Pool,
    PoolRules,
)

Markup = Callable[[str], str]


class DieHistory(Struct, frozen=True):
    """How one die came by its value."""

    value: int
    faces: list[int]  # several if it compounded
    rerolled: list[int]
    exploded: bool  # into the next die


class PoolRoll(Struct, frozen=True):
    """The dice of one pool. What its modifiers do not call for is left empty."""

    total: int
    values: list[int]
    dropped: Sequence[int] = ()  # places in `values`
    histories: Sequence[DieHistory] = ()
    scores: Sequence[int] = ()  # 1 for a success, -1 for a failure


def _tildes(text: str) -> str:
    """Strike out a die in plain text."""
    return f"~{text}~"


class Roll(Struct, frozen=True):
    """An expression's total, with the dice that gave it."""

    total: int
    expression: Expression
    pools: list[PoolRoll]  # one for each pool, from left to right

    @property
    def success(self) -> bool | None:
        """Tell how a comparison came out, if the whole roll is one."""
        return bool(self.total) if self.expression.is_check else None

    def working(self, limit: int = 1_500, *, escape: Markup = str, strike: Markup = _tildes) -> str:
        """Show the dice in at most `limit` characters, escaping labels and striking what does not count."""
        return _abridge(self.expression.pieces, [_show(each, strike) for each in self.pools], limit, escape)

    def __str__(self) -> str:
        text = f"{_with_dice(self.expression.pieces, map(_show, self.pools))} = {self.total}"
        if (success := self.success) is not None:
            text += " (success)" if success else " (failure)"
        return f"{self.expression.label}: {text}" if self.expression.label else text


def roll(text: str, dice: Dice = system_dice) -> Roll:
    """Roll an expression such as `4d6kh3+1`, drawing its dice from left to right."""
    expression = parse(text)
    pools: list[PoolRoll] = []
    try:
        total = _evaluate(expression.tree, _limited(dice) if expression.open_ended else dice, pools)
    except ZeroDivisionError:
        raise DiceError(DIVIDES_BY_ZERO) from None
    return Roll(+total, expression, pools)  # the plus makes a comparison's bool an int


def _evaluate(node: Node, dice: Dice, pools: list[PoolRoll]) -> int:
    if isinstance(node, int):
        return node
    if isinstance(node, Operation):
        return OPERATORS[node.symbol](_evaluate(node.left, dice, pools), _evaluate(node.right, dice, pools))
    rolled = _roll_pool(node, dice)
    pools.append(rolled)
    return rolled.total


def _limited(dice: Dice) -> Dice:
    """Hold rerolls and explosions to the limit, which the parser can check only for the first dice."""
    allowance = repeat(True, MOST_DICE)

    def draw(sides: int) -> int:
        if not next(allowance, False):
            raise DiceError(
                f"A roll has at most {MOST_DICE:,} dice, rerolls and explosions included. "
                "Roll fewer, or roll again on fewer faces."
            )
        return dice(sides)

    return draw


def _roll_pool(pool: Pool, dice: Dice) -> PoolRoll:
    """Roll a pool's dice, finishing with each before the next, then drop and count them."""
    sides, modifiers = len(pool.faces), pool.modifiers
    if pool.faces is FUDGE:
        dice = _fudge(dice)
    histories: Sequence[DieHistory] = ()
    if modifiers and modifiers.changes_dice:
        histories = [history for _ in range(pool.count) for history in _roll_die(modifiers, dice, sides)]
        values = [history.value for history in histories]
    else:
        values = [*map(dice, (sides,) * pool.count)]
    if modifiers is None:
        return PoolRoll(sum(values), values)

    scores = [*map(modifiers.score, values)] if modifiers.success else ()
    worth = scores or values
    dropped = sorted(range(len(values)), key=values.__getitem__)
    kept = modifiers.kept(len(values))
    del dropped[kept.start : kept.stop]
    total = sum(worth)
    for place in dropped:
        total -= worth[place]
    return PoolRoll(total, values, dropped, histories, scores)


def _fudge(dice: Dice) -> Dice:
    return lambda sides: FUDGE[dice(sides) - 1]


def _roll_die(modifiers: PoolRules, dice: Dice, sides: int) -> Iterator[DieHistory]:
    """Roll one die, and any that explode from it."""
    penalty, exploded = 0, True
    faces: list[int] = []
    rerolled: list[int] = []
    while exploded:
        face = dice(sides)
        while modifiers.reroll and face in modifiers.reroll:
            rerolled.append(face)
            face = dice(sides)
            if modifiers.reroll_once:
                break
        faces.append(face)
        exploded = modifiers.explode is not None and face in modifiers.explode
        if not (exploded and modifiers.explosion == "!!"):
            yield DieHistory(modifiers.clamp(sum(faces) - penalty), faces, rerolled, exploded)
            faces, rerolled, penalty = [], [], modifiers.explosion == "!p"


# Showing the dice

_LABEL = re.compile(r"\[.*?(?:\]|$)")
_SCORES = {0: "", 1: "✓", -1: "✗"}


def _show(pool: PoolRoll, strike: Markup = _tildes) -> list[str]:
    """Write each die of a pool, with what became of it."""
    shown = [*map(_show_history, pool.histories)] if pool.histories else [f"{value}" for value in pool.values]
    if pool.scores:
        dropped = set(pool.dropped)
        for place, score in enumerate(pool.scores):
            shown[place] += "" if place in dropped else _SCORES[score]
    for place in pool.dropped:
        shown[place] = strike(shown[place])
    if not pool.histories:
        return shown
    return [
        text
        for history, die in zip(pool.histories, shown, strict=True)
        for text in (*map(strike, map(str, history.rerolled)), die)
    ]


def _with_dice(pieces: Sequence[str], pools: Iterable[list[str]]) -> str:
    """Put each pool's dice after its notation."""
    text = pieces[0]
    for place, pool in enumerate(pools, 1):
        text = f"{text} ({', '.join(pool)}){pieces[place]}"
    return text


def _abridge(pieces: Sequence[str], pools: list[list[str]], limit: int, escape: Markup) -> str:
    """Show as many dice as fit. If none do, cut the notation itself."""
    notation = "".join(pieces)
    pieces = [_escaped(piece, escape) for piece in pieces]
    text = _with_dice(pieces, pools)
    most = max(map(len, pools), default=0)
    while len(text) > limit and most:
        most = most * limit // len(text)
        text = _with_dice(pieces, (_first(most, pool) for pool in pools))
    while len(text) > limit and notation:
        notation = notation[: len(notation) * limit // len(text)]
        text = f"{_escaped(notation, escape)}…"
    return text


def _show_history(history: DieHistory) -> str:
    text = "!+".join(map(str, history.faces))
    if history.exploded:
        text += "!"
    return text if history.value == sum(history.faces) else f"{text}→{history.value}"


def _first(most: int, pool: list[str]) -> list[str]:
    return pool if len(pool) <= most else [*pool[:most], f"… {len(pool) - most} more" if most else "…"]


def _escaped(notation: str, escape: Markup) -> str:
    return _LABEL.sub(lambda label: escape(label[0]), notation)
