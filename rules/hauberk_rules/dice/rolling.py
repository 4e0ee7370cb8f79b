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


class Story(Struct, frozen=True):
    """How one die came by its value."""

    value: int
    faces: list[int]  # several if it compounded
    rerolled: list[int]
    exploded: bool  # into the next die


class Throw(Struct, frozen=True):
    """The dice of one pool. What its modifiers do not call for is left empty."""

    total: int
    values: list[int]
    dropped: Sequence[int] = ()  # places in `values`
    stories: Sequence[Story] = ()
    scores: Sequence[int] = ()  # 1 for a success, -1 for a failure


def throw(pool: Pool, dice: Dice) -> Throw:
    """Roll a pool's dice, finishing with each before the next, then drop and count them."""
    sides, modifiers = len(pool.faces), pool.modifiers
    if pool.faces is FUDGE:
        dice = _fudge(dice)
    stories: Sequence[Story] = ()
    if modifiers and modifiers.changes_dice:
        stories = [story for _ in range(pool.count) for story in _stories(modifiers, dice, sides)]
        values = [story.value for story in stories]
    else:
        values = [*map(dice, (sides,) * pool.count)]
    if modifiers is None:
        return Throw(sum(values), values)

    scores = [*map(modifiers.score, values)] if modifiers.success else ()
    worth = scores or values
    dropped = sorted(range(len(values)), key=values.__getitem__)
    kept = modifiers.kept(len(values))
    del dropped[kept.start : kept.stop]
    total = sum(worth)
    for place in dropped:
        total -= worth[place]
    return Throw(total, values, dropped, stories, scores)


def _fudge(dice: Dice) -> Dice:
    return lambda sides: FUDGE[dice(sides) - 1]


def _stories(modifiers: PoolRules, dice: Dice, sides: int) -> Iterator[Story]:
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
            yield Story(modifiers.clamp(sum(faces) - penalty), faces, rerolled, exploded)
            faces, rerolled, penalty = [], [], modifiers.explosion == "!p"


Markup = Callable[[str], str]

_LABEL = re.compile(r"\[.*?(?:\]|$)")
_SCORES = {0: "", 1: "✓", -1: "✗"}


def tildes(text: str) -> str:
    """Strike out a die in plain text."""
    return f"~{text}~"


def show(throw: Throw, strike: Markup = tildes) -> list[str]:
    """Write each die of a pool, with what became of it."""
    shown = [*map(_tell, throw.stories)] if throw.stories else [f"{value}" for value in throw.values]
    if throw.scores:
        dropped = set(throw.dropped)
        for place, score in enumerate(throw.scores):
            shown[place] += "" if place in dropped else _SCORES[score]
    for place in throw.dropped:
        shown[place] = strike(shown[place])
    if not throw.stories:
        return shown
    return [
        text
        for story, die in zip(throw.stories, shown, strict=True)
        for text in (*map(strike, map(str, story.rerolled)), die)
    ]


def weave(pieces: Sequence[str], pools: Iterable[list[str]]) -> str:
    """Put each pool's dice after its notation."""
    text = pieces[0]
    for place, pool in enumerate(pools, 1):
        text = f"{text} ({', '.join(pool)}){pieces[place]}"
    return text


def abridge(pieces: Sequence[str], pools: list[list[str]], limit: int, escape: Markup) -> str:
    """Weave as many dice as fit. If none do, cut the notation itself."""
    notation = "".join(pieces)
    pieces = [_escaped(piece, escape) for piece in pieces]
    text = weave(pieces, pools)
    most = max(map(len, pools), default=0)
    while len(text) > limit and most:
        most = most * limit // len(text)
        text = weave(pieces, (_first(most, pool) for pool in pools))
    while len(text) > limit and notation:
        notation = notation[: len(notation) * limit // len(text)]
        text = f"{_escaped(notation, escape)}…"
    return text


def _tell(story: Story) -> str:
    text = "!+".join(map(str, story.faces)) + "!" * story.exploded
    return text if story.value == sum(story.faces) else f"{text}→{story.value}"


def _first(most: int, pool: list[str]) -> list[str]:
    return pool if len(pool) <= most else [*pool[:most], f"… {len(pool) - most} more" if most else "…"]


def _escaped(notation: str, escape: Markup) -> str:
    return _LABEL.sub(lambda label: escape(label[0]), notation)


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
    ration = repeat(True, MOST_DICE)

    def draw(sides: int) -> int:
        if not next(ration, False):
            raise DiceError(
                f"A roll has at most {MOST_DICE:,} dice, rerolls and explosions included. "
                "Roll fewer, or roll again on fewer faces."
            )
        return dice(sides)

    return draw
