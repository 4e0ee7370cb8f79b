"""Naming monsters, hiding them and showing them. The hidden take no name or number from those in view."""

from collections.abc import Iterator
from itertools import count, islice, product
from string import ascii_uppercase

from hauberk_rules import limits
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Renamed, Shown
from hauberk_rules.names import fold, numbered
from hauberk_rules.records import replace
from hauberk_rules.turns.fight import Fight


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
            (name,) = name_monsters(fight, other.name, 1, hidden=other.bout.hidden)
            fight.update(renamed := replace(other, name=name))
            fight.tell(Renamed(renamed))


def show(fight: Fight, who: Combatant) -> Combatant:
    """Bring a monster into view, under the next free number if it has yet to be given one."""
    if not who.bout.hidden:
        return who
    name = who.name
    if who.bout.provisional and (name != who.kind or fold(who.kind) in fight.encounter.numbers):
        _take_from_the_hidden(fight, [name := _numbers(fight, who.kind, 1)[0]])
    fight.update(shown := replace(who, name=name).with_bout(hidden=False, provisional=False))
    fight.tell(Shown(shown))
    return shown


def hide(fight: Fight, who: Combatant) -> None:
    fight.update(who.with_bout(hidden=True))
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
        if one.bout.hidden and fold(one.name) in wanted:
            kind = one.kind or one.name
            name = next(_lettered(kind, wanted | _taken(fight, hidden_too=True)))
            fight.update(renamed := replace(one, name=name, kind=kind).with_bout(provisional=True))
            fight.tell(Renamed(renamed))
