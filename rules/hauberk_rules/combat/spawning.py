"""Making monsters for a fight, in play and in a forecast."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.characters import create
from hauberk_rules.combat.roster import USUAL_ARRIVAL, Arrival, name_monsters
from hauberk_rules.data.monsters import Monster
from hauberk_rules.dice import Dice, Roll, parse, roll
from hauberk_rules.errors import Refusal, within
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.names import singular
from hauberk_rules.ruleset import Ruleset

if TYPE_CHECKING:  # a fight summons, and so imports this
    from hauberk_rules.combat.turns import Fight

_ROLLED_AHEAD = 30  # hit points, after which they repeat


class Newcomers(Struct, frozen=True):
    """Monsters of one kind, whose number and hit points are yet to be rolled."""

    pattern: Combatant  # equipping is the slow part, so it is done once
    count: str  # a number or dice
    hit_points: str | tuple[int, ...]  # dice, or each one's in turn
    where: Arrival = USUAL_ARRIVAL


def newcomers(
    rules: Ruleset,
    monster: Monster,
    count: str,
    hit_points: tuple[int, ...] = (),
    where: Arrival = USUAL_ARRIVAL,
) -> Newcomers:
    number = parse(count)
    if number.label:
        raise Refusal("count is a number or dice, with no words after it.")
    # One alone keeps its name, which may only look like a plural.
    if number.dice or roll(count, lambda sides: sides).total > 1:
        monster = replace(monster, name=singular(monster.name))
    notation = create.hit_point_dice(monster)
    return Newcomers(create.new_monster(rules, monster), count, hit_points or notation, where)


def with_points_rolled(coming: Newcomers, dice: Dice) -> Newcomers:
    """So that they are the same monsters whenever they come."""
    if not isinstance(points := coming.hit_points, str):
        return coming
    return replace(coming, hit_points=tuple(_at_least_one(roll(points, dice)) for _ in range(_ROLLED_AHEAD)))


def spawn(
    fight: "Fight", coming: Newcomers, new_id: Callable[[], str]
) -> tuple[Roll, list[tuple[Combatant, Roll | None]]]:
    """Name them, ready to join. Return the roll for their number, and each with that for its hit points."""
    pattern, points = coming.pattern, coming.hit_points
    number = roll(coming.count, fight.dice)
    count = within("The count", _at_least_one(number), (1, limits.COMBATANTS))
    made: list[tuple[Combatant, Roll | None]] = []
    for nth, name in enumerate(name_monsters(fight, pattern.kind, count, hidden=pattern.state.hidden)):
        if isinstance(points, str):
            rolled = roll(points, fight.dice)
            hp = _at_least_one(rolled)
        else:
            rolled, hp = None, points[nth % len(points)]
        within("Hit points", hp, limits.HIT_POINTS)
        made.append((replace(pattern, id=new_id(), name=name, hp=hp, max_hp=hp), rolled))
    return number, made


def _at_least_one(rolled: Roll) -> int:
    """Dice may fall short, but a number that was typed is taken at its word."""
    return max(rolled.total, 1) if rolled.expression.dice else rolled.total
