"""Who is in a fight: joining and leaving it, hiding, and the names of monsters and groups."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import count, islice, product
from string import ascii_uppercase
from typing import TYPE_CHECKING

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.combat.ammunition import recovered
from hauberk_rules.combat.effects import outliving, shifted
from hauberk_rules.combat.ground import STEP, extent, in_steps, rank_of, takes_room
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Renamed, Shown
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import IDLE, PARTY, Combatant, Downtime, FightState, Rank
from hauberk_rules.names import fold, kind_key, numbered, plural

if TYPE_CHECKING:  # a fight summons, and so imports this
    from hauberk_rules.combat.turns import Fight


class Arrival(Struct, frozen=True):
    """Where newcomers stand."""

    distance: int | None = None  # from the party; by default the fight's
    behind: bool = False
    rank: Rank | None = None


USUAL_ARRIVAL = Arrival()


def join(fight: Fight, *newcomers: Combatant, where: Arrival = USUAL_ARRIVAL) -> None:
    """Bring combatants in, with whatever effects they carry."""
    encounter = fight.encounter
    if len(encounter.roster) + len(newcomers) > limits.COMBATANTS:
        raise Refusal(f"An encounter holds at most {limits.COMBATANTS} combatants.")
    hindmost, foremost = _party_extent(fight)
    feet = in_steps(where.distance or encounter.distance)
    for seat, newcomer in enumerate(newcomers, encounter.seats):
        last_seen = None if newcomer.monster else newcomer.as_seen()
        effects = shifted(newcomer.state.effects, max(encounter.round - 1, 0))
        seated = newcomer.with_state(
            channel=encounter.channel, seat=seat, last_seen=last_seen, effects=effects
        )
        # Each is unseen until it has its place, so as to take up no room before.
        unseen = seated.with_state(hidden=True)
        fight.combatants[newcomer.id] = replace(unseen, rank=where.rank or newcomer.rank, downtime=Downtime())
    ids = tuple(newcomer.id for newcomer in newcomers)
    fight.encounter = replace(
        fight.encounter, roster=encounter.roster + ids, seats=encounter.seats + len(ids)
    )
    for newcomer in newcomers:
        if where.behind:
            _form_up(fight, newcomer, hindmost - feet, -STEP)
        elif newcomer.state.side != PARTY or where.distance:
            _form_up(fight, newcomer, foremost + feet, STEP)
        else:
            _form_up(fight, newcomer, foremost if encounter.round else 0, -STEP)
    if encounter.round:
        fight.give_slots(ids)
    else:
        _keep_distance(fight, encounter.roster, hindmost, foremost)


def change_rank(fight: Fight, who: Combatant) -> None:
    """While the party gathers, one of it who is given another rank takes their place there."""
    if who.state.side == PARTY and not fight.encounter.round:
        hindmost, foremost = _party_extent(fight)
        _form_up(fight, who, 0, -STEP)
        _keep_distance(fight, fight.encounter.roster, hindmost, foremost)


def _party_extent(fight: Fight) -> tuple[int, int]:
    return extent(one for one in fight.roster if one.state.side == PARTY)


def _form_up(fight: Fight, newcomer: Combatant, front: int, backward: int) -> None:
    """Give a newcomer a place in its rank, or behind it if that is full."""
    who = fight.combatants[newcomer.id].with_state(hidden=newcomer.state.hidden)
    ground, in_front = fight.ground, rank_of(who) == "front"
    place = front if in_front else front + backward
    if not (takes_room(who) and ground.abreast and ground.on):
        fight.update(who.with_state(at=place))
        return

    def of_rank(rank: Rank) -> list[Combatant]:
        """Only before round 1 does the back rank keep behind the whole of the front rank."""
        there = () if fight.encounter.round else ground.standing_at(place)
        return [one for one in there if one.state.side == who.state.side and rank_of(one) == rank]

    displaced: list[Combatant] = []
    while True:
        if in_front:
            for one in of_rank("back"):
                displaced.append(one)
                fight.update(one.with_state(hidden=True))
        if ground.has_room(who, place) and (in_front or not of_rank("front")):
            break
        place += backward
    fight.update(who.with_state(at=place))
    for one in displaced:
        _form_up(fight, one, place, backward)


def _keep_distance(fight: Fight, earlier: tuple[str, ...], hindmost: int, foremost: int) -> None:
    """While the party gathers, the others stay as far from it as they came, in whatever order all join."""
    last, first = _party_extent(fight)
    for one in [fight.combatants[id_] for id_ in earlier]:
        shift = first - foremost if one.at > foremost else last - hindmost if one.at < hindmost else 0
        if shift and one.state.side != PARTY:
            fight.update(one.with_state(at=one.at + shift))


def narrow(fight: Fight, abreast: int | None) -> None:
    """Change the width. From a place that is now overfull, the last to have joined step back."""
    fight.encounter = replace(fight.encounter, abreast=abreast)
    for one in reversed(fight.roster):
        if takes_room(one):
            fight.update(fight.with_room(one))


def leave(fight: Fight, combatant: Combatant) -> None:
    """Take one out. A monster is gone for good."""
    if combatant.monster:
        del fight.combatants[combatant.id]
    else:
        fight.combatants[combatant.id] = once_out(fight, combatant)


def once_out(fight: Fight, character: Combatant) -> Combatant:
    """As it would be if it left now: bound, and with its wounds, its wear and the effects that stay."""
    character = recovered(character)
    kept = FightState(
        stance=fight.rules.kept_stance(character),
        effects=outliving(character, fight.encounter.round),
        burns=character.state.burns,
    )
    return replace(character, state=kept, activity=IDLE)


def remove(fight: Fight, combatant: Combatant) -> None:
    fight.let_go(combatant)
    encounter = fight.encounter
    leave(fight, combatant)
    fight.encounter = replace(
        fight.encounter,
        roster=tuple(id_ for id_ in encounter.roster if id_ != combatant.id),
        faces={key: face for key, face in encounter.faces.items() if key != combatant.id},
        totals={key: total for key, total in encounter.totals.items() if key != combatant.id},
    )
    if encounter.round:
        fight.reschedule(combatant, [])


def name_monsters(fight: Fight, kind: str, number: int, *, hidden: bool) -> list[str]:
    """One alone has its kind's name. Several are numbered, or while hidden, lettered."""
    taken = _taken(fight, hidden_too=hidden)
    if number == 1 and fold(kind) not in taken and fold(kind) not in fight.encounter.numbers:
        names = [kind]
    else:
        names = list(islice(_lettered(kind, taken), number)) if hidden else _numbers(fight, kind, number)
    # Beside numbered ones, a hidden monster's bare name would be typed by mistake.
    _take_from_the_hidden(fight, names if hidden else [*names, kind])
    return names


def rename_namesake(fight: Fight, named: Combatant) -> None:
    """Rename any monster that has this one's name, so that no blow mistakes them."""
    for other in fight.roster:
        if other.id != named.id and fold(other.name) == fold(named.name):
            if named.monster:
                raise Refusal(f"Someone in this fight is already called {other.name}.")
            (name,) = name_monsters(fight, other.name, 1, hidden=other.state.hidden)
            renamed = replace(other, name=name)
            fight.update(renamed)
            fight.tell(Renamed(renamed))


def show(fight: Fight, who: Combatant) -> Combatant:
    """Bring a monster into view, under the next free number if it has yet to be given one."""
    if not who.state.hidden:
        return who
    name = who.name
    if who.state.provisional and (name != who.kind or fold(who.kind) in fight.encounter.numbers):
        (name,) = _numbers(fight, who.kind, 1)
        _take_from_the_hidden(fight, [name])
    shown = replace(who, name=name).with_state(hidden=False, provisional=False)
    fight.update(shown)
    fight.tell(Shown(shown))
    return shown


def hide(fight: Fight, who: Combatant) -> None:
    fight.update(who.with_state(hidden=True))
    if (slot := fight.encounter.slot) and slot.who == who.id:
        fight.pass_on(fight.encounter.turn + 1)


def _taken(fight: Fight, *, hidden_too: bool) -> set[str]:
    characters = (one for one in fight.combatants.values() if not one.monster)
    return {fold(one.name) for one in (*characters, *(fight.roster if hidden_too else fight.in_view))}


def _numbers(fight: Fight, kind: str, number: int) -> list[str]:
    """A number is never used twice in a fight."""
    given = fight.encounter.numbers
    names = list(
        islice(numbered(kind, _taken(fight, hidden_too=False), given.get(fold(kind), 0) + 1), number)
    )
    fight.encounter = replace(fight.encounter, numbers=given | {fold(kind): int(names[-1].split()[-1])})
    return names


def _lettered(kind: str, taken: set[str]) -> Iterator[str]:
    letters = ("".join(each) for width in count(1) for each in product(ascii_uppercase, repeat=width))
    names = (f"{kind[: limits.NAME_LENGTH - 3].rstrip()} {letter}" for letter in letters)
    return (name for name in names if fold(name) not in taken)


def _take_from_the_hidden(fight: Fight, names: list[str]) -> None:
    wanted = set(map(fold, names))
    for one in fight.roster:
        if one.state.hidden and fold(one.name) in wanted:
            kind = one.kind or one.name
            name = next(_lettered(kind, wanted | _taken(fight, hidden_too=True)))
            renamed = replace(one, name=name, kind=kind).with_state(provisional=True)
            fight.update(renamed)
            fight.tell(Renamed(renamed))


# The hidden have letters in place of numbers.
_RANGE = re.compile(r"(.*\S) (?:(\d{1,6}) ?[-–—] ?(\d{1,6})|([a-z]{1,2})[-–—]([a-z]{1,2}))", re.IGNORECASE)


def members(typed: str, among: Sequence[Combatant]) -> list[Combatant]:
    """Those whom it names as a group, dead or alive. Nobody, if it is one combatant's name."""
    name, key = " ".join(typed.split()), fold(typed)
    if (span := _RANGE.fullmatch(name)) and all(one.name.casefold() != name.casefold() for one in among):
        return _between(among, *filter(None, span.groups()))
    if any(fold(one.name) == key for one in among):
        return []
    if side := [one for one in among if key in ("all", fold(one.state.side))]:
        return side
    return [one for one in among if one.kind and _is_plural(name, one.kind)]


def _is_plural(name: str, kind: str) -> bool:
    return fold(name) == fold(plural(kind)) or fold(name) != fold(kind) == kind_key(name)


def _between(among: Sequence[Combatant], kind: str, *ends: str) -> list[Combatant]:
    def place(mark: str) -> tuple[bool, int, str]:
        return mark.isdecimal(), len(mark), mark.casefold()

    kinds, (first, last) = (fold(kind), kind_key(kind)), sorted(map(place, ends))
    marked = ((one, *one.name.rpartition(" ")) for one in among)
    return [one for one, stem, _, mark in marked if fold(stem) in kinds and first <= place(mark) <= last]
