"""How far a power reaches, and the ways in which its area, cone or line may be laid on the ground."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hauberk_rules.combat.ground import STEP, distance
from hauberk_rules.combat.spells import is_helpful, most_targets
from hauberk_rules.combat.turns import Fight
from hauberk_rules.model import replace
from hauberk_rules.model.actions import Cast
from hauberk_rules.model.combatant import Combatant


class Placement(NamedTuple):
    places: range
    meant: list[Combatant]  # foes, or friends if it helps
    others: list[Combatant]  # friends and prisoners

    @property
    def caught(self) -> list[Combatant]:
        return [*self.meant, *self.others]


def is_placed(fight: Fight, cast: Cast) -> bool:
    return cast.power.has_area and fight.ground.on


def out_of_range(who: Combatant, cast: Cast, target: Combatant) -> str | None:
    """The far edge of an area may lie beyond its range. A touch is judged as a blow is, and not here."""
    power, feet = cast.power, _range(cast)
    if feet is None:
        return None
    if power.has_area:
        feet += cast.power.feet(cast.level) // 2 if power.reach == "area" else STEP * (_span(cast) - 1)
    if (away := distance(who, target)) <= feet:
        return None
    return f"{target.name} is {away:,} feet away, and {power.name} reaches {feet // STEP * STEP:,}."


def unbounded(cast: Cast) -> Cast:
    """The same, if it went any distance."""
    reach = "area" if cast.power.has_area else cast.power.reach
    return replace(cast, power=replace(cast.power, reach=reach, range=None, by_touch=False))


def placements(fight: Fight, who: Combatant, cast: Cast) -> list[Placement]:
    """Each catch that holds anyone whom it is meant for, the largest first. Others who hide are in none."""
    power, helps, side = cast.power, is_helpful(cast.power), who.state.side
    from_the_hand = not helps and (power.reach != "area" or power.by_touch)

    def is_meant(one: Combatant) -> bool:
        return (one.state.side == side) == helps and one.status != "surrendered"

    crowds: dict[int, list[Combatant]] = {}
    for one in sorted(fight.seen_by(who), key=lambda one: (not is_meant(one), not one.able)):
        if not (one.gone or (helps and not is_meant(one)) or (from_the_hand and one.id == who.id)):
            crowds.setdefault(one.at, []).append(one)
    from_each, most = power.from_each_place(cast.level), most_targets(power, cast.level)
    found: dict[tuple[int, ...], Placement] = {}
    for places in _stretches(who, cast, list(crowds)):
        held = tuple(place for place in crowds if place in places)
        if held not in found:
            caught = [one for place in held for one in crowds[place][:from_each]]
            meant = [one for one in caught if is_meant(one)][:most]
            others = [one for one in caught if not is_meant(one)][: most - len(meant)]
            found[held] = Placement(places, meant, others)
    useful = (one for one in found.values() if one.meant)
    return sorted(useful, key=lambda one: (-len(one.meant), len(one.others)))


def worth_offering(ways: Sequence[Placement]) -> list[Placement]:
    """Leave out any that an earlier one betters in every way. Those that spare all friends come first."""
    kept: list[tuple[set[str], set[str], Placement]] = []
    for way in ways:
        meant, others = {one.id for one in way.meant}, {one.id for one in way.others}
        if not any(meant <= more and fewer <= others for more, fewer, _ in kept):
            kept.append((meant, others, way))
    return sorted((way for *_, way in kept), key=lambda way: bool(way.others))


def hidden_in(fight: Fight, who: Combatant, cast: Cast, targets: Sequence[Combatant]) -> list[Combatant]:
    """In the placement that catches just these, or if they were named freely, anywhere among them."""
    if not (targets and is_placed(fight, cast) and (hidden := fight.in_hiding)):
        return []
    ids, at = {one.id for one in targets}, [one.at for one in targets]
    exact = (way.places for way in placements(fight, who, cast) if {one.id for one in way.caught} == ids)
    places = next(exact, range(min(at), max(at) + 1))
    return [one for one in hidden if one.at in places]


def _stretches(who: Combatant, cast: Cast, occupied: list[int]) -> Iterator[range]:
    """The runs of places that it could cover, which begin or end by someone. The furthest come first."""
    length, feet, at = STEP * (_span(cast) - 1), _range(cast), who.at
    lows = {place + shift for place in (at, *occupied) for shift in (0, STEP, -length, -length - STEP)}
    for low in sorted(lows, key=lambda low: (-abs(2 * (low - at) + length), low)):
        middle = abs(low + length // 2 - at)
        near_end = max(low - at, at - low - length)  # below 0 if it would run both ways
        away = middle if cast.power.reach == "area" else near_end
        if away >= 0 and (feet is None or away <= feet):
            yield range(low, low + length + 1, STEP)


def _range(cast: Cast) -> int | None:
    """Any range reaches the next place, and a cone or a line with none begins there."""
    power = cast.power
    if power.range:
        return max(power.range.feet(cast.level), STEP)
    return STEP if power.reach in ("cone", "line") and not power.by_touch else None


def _span(cast: Cast) -> int:
    """How many places it covers."""
    return max(-(-cast.power.feet(cast.level) // STEP), 1)
