"""Where everyone stands: one line of places 10 feet apart, who bars the way, and who is engaged with whom."""

from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from hauberk_rules.data.classes import CLASSES
from hauberk_rules.language.traits import traits
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import PARTY, Combatant, Facing, Rank

STEP = 10  # feet from one place to the next, and the reach of a blow

_SHORT_LEGGED = ("dwarf", "gnome", "halfling")
_WIZARDS = {"wizard", "touched", *(name for name, group in CLASSES.items() if group == "wizard")}
_AROUND: tuple[Facing, ...] = ("front", "front", "front", "shield-side", "weapon-side", "rear")
_NOBODY: dict[str, dict[str, int]] = {}


def distance(one: Combatant, other: Combatant) -> int:
    return abs(one.at - other.at)


def in_steps(feet: int) -> int:
    """To the nearest place."""
    return (feet + STEP // 2) // STEP * STEP


def toward(start: int, goal: int) -> int:
    """One step that way, or 0."""
    return STEP * ((goal > start) - (goal < start))


def move_of(who: Combatant) -> int:
    """The feet in a whole move. The slowed go at half the pace by missing every other round."""
    if who.state.effects and who.marked("no moves"):
        return 0
    points = traits(who).move
    if points is None:
        points = 6 if who.race in _SHORT_LEGGED else 12
    if who.state.effects and who.marked("double slots"):
        return 2 * STEP * points
    return STEP * points


def can_move(who: Combatant) -> bool:
    return who.able and not who.helpless and move_of(who) > 0


def rank_of(who: Combatant) -> Rank:
    """Unless it is set, wizards and those who hold a launcher stand at the back."""
    if who.rank:
        return who.rank
    weapon = who.holding()
    return "back" if is_wizard(who) or (weapon and "missile" in weapon.kind.uses) else "front"


def is_wizard(who: Combatant) -> bool:
    """Of no other class. A monster with no class is one if it is called so, as a Hedge Wizard is."""
    return (who.character_class or who.kind.rpartition(" ")[2]).lower() in _WIZARDS


def takes_room(who: Combatant) -> bool:
    """The hidden, down, helpless and charmed take up no room, and bar no way."""
    if who.status != "up" or who.state.hidden:
        return False
    return not (who.state.effects and (who.marked("helpless") or who.marked("spares its source")))


def room_around(target: Combatant) -> int:
    return len(_AROUND) * _bulk(target)


def _bulk(who: Combatant) -> int:
    return 2 if who.large else 1


class Headcount:
    """Of those in view, by side."""

    def __init__(self) -> None:
        self.members = defaultdict[str, int](int)
        self.standing = defaultdict[str, int](int)
        self.unbeaten = defaultdict[str, int](int)
        self.bleeding: dict[str, dict[str, None]] = {}  # ids
        self.felled: dict[str, None] = {}  # of any side, the monsters that are down but not dead

    def count(self, who: Combatant, heads: int) -> None:
        if who.state.hidden:
            return
        side = who.state.side
        self.members[side] += 0 if who.state.summoner else heads
        if (status := who.status) == "up":
            self.standing[side] += heads
            self.unbeaten[side] += 0 if who.state.effects and who.beaten else heads
        elif who.state.bleeding and not who.gone:
            _list(self.bleeding.setdefault(side, {}), who, heads)
        if status == "down" and who.monster:
            _list(self.felled, who, heads)


def _list(ids: dict[str, None], who: Combatant, heads: int) -> None:
    if heads > 0:
        ids[who.id] = None
    else:
        del ids[who.id]


class Ground:
    """An index of a fight's roster, so that no question about a place costs more in a larger fight.

    With the house rule off everyone still has a place, but nobody is engaged.
    """

    def __init__(
        self, combatants: Mapping[str, Combatant], roster: tuple[str, ...], abreast: int | None, *, on: bool
    ) -> None:
        self.combatants, self.roster, self.abreast, self.on = combatants, roster, abreast, on
        self.places: dict[int, dict[str, dict[str, int]]] = {}  # the room that each takes, by side and id
        self.engaged: dict[str, list[str]] = {}  # those who are engaged with each, in the order they came
        self.heads = Headcount()
        self._held: dict[str, list[int]] = {}  # by side, the places in which it takes room, in order
        self._struck_at = defaultdict[str, set[str]](set)  # by whom each was last struck at, engaged or not
        self._entered = {id_: combatants[id_] for id_ in roster}  # each as it was indexed
        for who in self._entered.values():
            self._enter(who)
            self._strike(who)

    def update(self, now: Combatant) -> None:
        """Follow a change, once the record has been replaced."""
        was = self._entered.get(now.id)
        if was is None:
            return
        self._entered[now.id] = now
        if not _has_only_turned(was, now):
            self._leave(was)
            self._enter(now)
            self._engage(now.id)
        if was.state.engaged:
            self._struck_at[was.state.engaged].discard(was.id)
            if was.id in (around := self.engaged.get(was.state.engaged, [])):
                around.remove(was.id)
                if not around:
                    del self.engaged[was.state.engaged]
        self._strike(now)

    def _enter(self, who: Combatant) -> None:
        self.heads.count(who, 1)
        if takes_room(who):
            sides, side = self.places.setdefault(who.at, {}), who.state.side
            if side not in sides:
                sides[side] = {}
                insort(self._held.setdefault(side, []), who.at)
            sides[side][who.id] = _bulk(who)

    def _leave(self, who: Combatant) -> None:
        self.heads.count(who, -1)
        if takes_room(who):
            at, side = who.at, who.state.side
            sides = self.places[at]
            del sides[side][who.id]
            if not sides[side]:
                del sides[side]
                self._held[side].remove(at)
            if not sides:
                del self.places[at]

    def _strike(self, who: Combatant) -> None:
        """Enter whom they last struck at, and engage the two if they still stand so."""
        if not (self.on and (id_ := who.state.engaged)):
            return
        self._struck_at[id_].add(who.id)
        if (target := self._entered.get(id_)) and _can_engage(who, target):
            insort(self.engaged.setdefault(id_, []), who.id, key=self._order_of_coming)

    def _order_of_coming(self, id_: str) -> tuple[int, str]:
        return self._entered[id_].state.came, id_

    def _engage(self, id_: str) -> None:
        """Find afresh who is engaged with them."""
        self.engaged.pop(id_, None)
        for striker in self._struck_at.pop(id_, ()):
            self._strike(self._entered[striker])

    # Places

    def standing_at(self, place: int) -> list[Combatant]:
        """Those who take up room there, in the order of joining."""
        ids = (id_ for side in self.places.get(place, _NOBODY).values() for id_ in side)
        return sorted(map(self.combatants.__getitem__, ids), key=lambda one: one.state.seat)

    def friends_at(self, who: Combatant, place: int) -> int:
        friends = self.places.get(place, _NOBODY).get(who.state.side, ())
        return len(friends) - (who.id in friends)

    def enemies_at(self, who: Combatant, place: int) -> Iterator[str]:
        for side, ids in self.places.get(place, _NOBODY).items():
            if side != who.state.side:
                yield from ids

    def enemy_places(self, who: Combatant) -> Iterator[int]:
        """The nearest first, found only as they are asked for."""
        lines, at = [held for side, held in self._held.items() if side != who.state.side], who.at
        held = lines[0] if len(lines) == 1 else sorted(set().union(*lines))
        ahead = bisect_right(held, at)
        behind = ahead - 1
        for _ in held:
            if ahead == len(held) or (behind >= 0 and at - held[behind] <= held[ahead] - at):
                yield held[behind]
                behind -= 1
            else:
                yield held[ahead]
                ahead += 1

    def nearest_enemy(self, who: Combatant) -> Combatant | None:
        place = next(self.enemy_places(who), None)
        return None if place is None else self._first_enemy(who, place)

    def _first_enemy(self, who: Combatant, place: int) -> Combatant:
        return self.combatants[next(self.enemies_at(who, place))]

    def has_room(self, who: Combatant, place: int) -> bool:
        """One always fits."""
        if not (self.abreast and self.on):
            return True
        friends = self.places.get(place, _NOBODY).get(who.state.side, {})
        taken = sum(friends.values()) - friends.get(who.id, 0)
        return not taken or taken + _bulk(who) <= self.abreast

    def first_with_room(self, who: Combatant, place: int, step: int) -> int:
        while not self.has_room(who, place):
            place += step
        return place

    def backward(self, who: Combatant) -> int:
        """One step away from the nearest enemy who stands elsewhere."""
        elsewhere = (toward(place, who.at) for place in self.enemy_places(who) if place != who.at)
        return next(elsewhere, -STEP if who.state.side == PARTY else STEP)

    # Moving

    def walk(self, who: Combatant, step: int, feet: int) -> int:
        """How many of so many feet they can go that way before a line holds them back."""
        for gone in range(0, feet - STEP + 1, STEP):
            place = who.at + step * (gone // STEP + 1)
            if place in self.places and self._holds_back(who, place, place - step):
                return gone
        return feet // STEP * STEP

    def _holds_back(self, who: Combatant, place: int, before: int) -> bool:
        """A line holds back twice its number, or in a narrow place any number if it fills half."""
        enemies = [ids for side, ids in self.places[place].items() if side != who.state.side]
        if not enemies or traits(who).flies:
            return False
        if self.abreast and 2 * sum(sum(ids.values()) for ids in enemies) >= self.abreast:
            return True
        return self.friends_at(who, before) + 1 <= 2 * sum(map(len, enemies))

    def barring(self, who: Combatant, goal: int) -> Combatant | None:
        """One of the line that holds them back from that place, if any does."""
        step, feet = toward(who.at, goal), abs(goal - who.at)
        gone = self.walk(who, step, feet)
        return self._first_enemy(who, who.at + step * (gone // STEP + 1)) if gone < feet else None

    def pinning(self, who: Combatant, goal: int) -> Combatant | None:
        """An enemy engaged with them, whose reach they would leave by going there."""
        return next((one for one in self.engaged_with(who) if abs(one.at - goal) > STEP), None)

    # Engagement

    def opponent(self, who: Combatant) -> Combatant | None:
        """Whom they are engaged with."""
        id_ = who.state.engaged
        return self.combatants[id_] if id_ and who.id in self.engaged.get(id_, ()) else None

    def engaged_with(self, target: Combatant) -> list[Combatant]:
        return [self.combatants[id_] for id_ in self.engaged.get(target.id, ())]

    def facing(self, who: Combatant) -> Facing | None:
        """Where they stand to their opponent."""
        target = self.opponent(who)
        return _facing(who, target, self.engaged_with(target)) if target else None

    def facing_from(self, who: Combatant, place: int, target: Combatant) -> Facing | None:
        """Where they would stand to a target, striking at it from that place. None if there is no room."""
        ids = self.engaged.get(target.id)
        if not ids or (ids[0] == who.id and not who.state.circled):
            return "front"
        around = self.engaged_with(target)
        if who.id not in ids:
            if len(around) >= room_around(target):
                return None
            who = who.with_state(at=place, circled=False)
            around.append(who)
        return _facing(who, target, around)

    def engaging(self, who: Combatant, target: Combatant) -> Combatant:
        """As they are once they have struck at it in melee."""
        around = self.engaged.get(target.id, ())
        if who.id in around or not self.on or target.state.hidden or who.state.side == target.state.side:
            return who
        came = self.combatants[around[-1]].state.came + 1 if around else 0
        return who.with_state(engaged=target.id, came=came, circled=False)


def _has_only_turned(was: Combatant, now: Combatant) -> bool:
    """Whether nothing has changed that the ground knows of, but whom they strike at."""
    unturned = replace(now.state, engaged=was.state.engaged, came=was.state.came)
    return unturned == was.state and was.status == now.status and was.size == now.size


def _can_engage(who: Combatant, target: Combatant) -> bool:
    if target.status != "up" or target.state.hidden or who.state.hidden:
        return False
    return who.able and who.state.side != target.state.side and distance(who, target) <= STEP


def _facing(who: Combatant, target: Combatant, around: list[Combatant]) -> Facing:
    """They fill the front, the flanks and the rear in the order they came, but for those who came round."""
    in_line, at = [one for one in around if not one.state.circled] or around, target.at
    first = in_line[0].at - at
    ids = [one.id for one in in_line if (one.at - at) * first >= 0]
    if who.id not in ids:
        return "rear"
    nth = ids.index(who.id) // _bulk(target)
    return _AROUND[nth] if nth < len(_AROUND) else "front"


def extent(party: Iterable[Combatant]) -> tuple[int, int]:
    """The places of the hindmost and the foremost."""
    places = [one.at for one in party if one.status == "up" and not one.state.hidden] or [0]
    return min(places), max(places)
