"""Dice and modifiers, written out."""

import re

from hauberk.markup import bold, escape
from hauberk_rules.dice import Roll
from hauberk_rules.events import D20, Modifiers

_MOST_MODIFIERS = 10
_PLAIN_POOL = re.compile(r"\b(?:1|(\d+))?(d\d+) \(([\d, ]+)\)")


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def percent(chance: float) -> str:
    """Never rounds the possible to 0%, nor the uncertain to 100%."""
    if 1e-12 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1 - 1e-12:
        return "over 99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def rough_percent(count: int, of: int) -> str:
    """In whole points, for a sample. It too keeps 0% for never and 100% for always."""
    points = round(100 * count / of)
    return "<1%" if count and not points else ">99%" if count < of and points == 100 else f"{points}%"


def dice(roll: Roll, limit: int = 1_400) -> str:
    return roll.working(limit, escape=escape, strike=lambda text: f"~~{text}~~")


def brief(roll: Roll) -> str:
    """The same, fit to stand in brackets: `2d4 3+1`."""
    return _PLAIN_POOL.sub(
        lambda pool: f"{pool[1] or ''}{pool[2]} {pool[3].replace(', ', '+')}", dice(roll, 300)
    )


def summed(first: str, modifiers: Modifiers, total: int) -> str:
    """`d8 6 +1 Str = 7`, or just `d8 6`."""
    if not modifiers:
        return first
    if len(modifiers) > _MOST_MODIFIERS:
        rest = modifiers[_MOST_MODIFIERS - 1 :]
        others = (sum(size for size, _ in rest), f"from {len(rest)} others")
        modifiers = [*modifiers[: _MOST_MODIFIERS - 1], others]
    return f"{first} {' '.join([f'{signed(size)} {escape(why)}' for size, why in modifiers])} = {total}"


def d20(roll: D20) -> str:
    """`d20 15 +2 rear = 17`, and the number needed where that is no secret."""
    text = summed(f"d20 {roll.natural}{' typed' if roll.typed else ''}", roll.modifiers, roll.total)
    return text if roll.needed is None else f"{text}, needed {roll.needed}"


def written_out(rolled: Roll, room: int) -> str:
    return f"🎲 {dice(rolled, room)} = {result(rolled)}"


def result(rolled: Roll) -> str:
    return bold(f"{rolled.total:,}" if rolled.success is None else "success" if rolled.success else "failure")
