"""Every kind of event, built from its fields' types, as a player is told it."""

from collections.abc import Sequence
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest
from msgspec import Struct, structs

from hauberk.views import narration
from hauberk.views.outcomes import fold
from hauberk.visibility import THE_GM, PublicMonster, Viewer
from hauberk_rules.data.armor import Deflecting
from hauberk_rules.dice import Roll, roll
from hauberk_rules.events import D20, Armor, Event, Who
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import FOES, Combatant, Effect, FightState
from hauberk_rules.model.items import Piece
from tests.play.world import parts

SECRET = 7_919
PLAYER = Viewer(member="alice")

HERO = Combatant(id="1.0", name="Bran", ruleset="howley", owner="alice", hp=5, max_hp=9)

# Only characters mend gear, so the viewer has nothing to veil in this.
CHARACTERS_ONLY = {"RepairRolled"}


def narrate(news, **options):
    return narration.narrate(fold(news), **options)


def fields(kind):
    """An event's fields, with the types that the rules give them."""
    true = {Who: Combatant, Armor: Piece, Sequence[Who]: list[Combatant], Who | None: Combatant}
    return {name: true.get(type_, type_) for name, type_ in get_type_hints(kind).items()}


def build(type_, *, number, **given):
    """A value of any type. A struct's fields are all filled, but for those given."""
    origin, arguments = get_origin(type_), get_args(type_)
    if origin is Literal:
        return arguments[0]
    if origin in (Union, UnionType):
        return build(next(each for each in arguments if each is not NoneType), number=number)
    if origin:
        items = [build(each, number=number) for each in arguments if each is not ...]
        return dict([items]) if origin is dict else origin(items)
    if type_ in (bool, int, float, str):
        return {bool: True, str: f"x{number}"}.get(type_, number)
    if type_ is Roll:
        return roll("1d6", lambda sides: 3)
    if type_ is Effect:
        return Effect("cursed", lines=("-1 hit",))
    if type_ is Piece:
        return Piece(Deflecting("mail", 1, number), "body", number, number)
    hints = get_type_hints(type_)
    wanted = (name for name in getattr(type_, "__struct_fields__", hints) if name not in given)
    return type_(**{name: build(hints[name], number=number) for name in wanted} | given)


def monster(*, hidden=False):
    state = FightState(side=FOES, hidden=hidden)
    grue = build(Combatant, number=SECRET, id="2.0", name="Grue", owner=None, dead=False, state=state)
    return replace(grue, items=(*grue.items, build(Piece, number=SECRET)))


def about(kind, who, other):
    """An event whose subject is `who`, with `other` in any other part."""

    def value(name, type_):
        if Combatant in (type_, *get_args(type_)):
            one = who if name in ("who", "before", "subjects") else other
            return get_origin(type_)([one]) if get_origin(type_) in (list, tuple) else one
        if type_ is D20:
            return build(D20, number=3, needed=SECRET)
        return build(type_, number=SECRET if who.monster and (type_ is Piece or name == "stopped") else 3)

    return kind(**{name: value(name, type_) for name, type_ in fields(kind).items()})


def has_subject(kind):
    return any(Combatant in (type_, *get_args(type_)) for type_ in fields(kind).values())


EVENTS = [get_origin(kind) or kind for kind in get_args(Event)]
KINDS = [kind for kind in EVENTS if has_subject(kind) and kind.__name__ not in CHARACTERS_ONLY]
every_kind = pytest.mark.parametrize("kind", KINDS)


def holds_a_secret(thing):
    return any(str(SECRET) in str(part) for part in parts(thing) if not isinstance(part, Struct))


@every_kind
def test_an_event_about_a_hidden_monster_is_for_the_gm_alone(kind):
    event = about(kind, monster(hidden=True), HERO)
    assert PLAYER.event(event) is None
    assert THE_GM.event(event) == event
    assert narrate([event])


@every_kind
def test_no_event_names_a_hidden_monster_that_had_a_part_in_it(kind):
    known = PLAYER.event(about(kind, HERO, monster(hidden=True)))
    assert "Grue" not in narrate([known] if known else [])


@every_kind
def test_an_event_with_a_monster_in_view_is_told_without_its_figures(kind):
    for event in (about(kind, monster(), HERO), about(kind, HERO, monster())):
        if any(isinstance(part, Combatant) and part.monster for part in parts(event)):
            known = PLAYER.event(event)
            assert holds_a_secret(event) and not holds_a_secret(known)
            assert all(one == HERO for one in parts(known) if isinstance(one, Combatant))
            assert known is None or narrate([known])


def test_a_public_monster_has_no_number_of_its_own():
    seen = PLAYER.combatant(monster())
    assert isinstance(seen, PublicMonster) and not holds_a_secret(seen)
    assert seen.worn
    values = [*structs.astuple(seen), *structs.astuple(seen.worn[0])]
    assert not any(isinstance(value, int | float) for value in values)
