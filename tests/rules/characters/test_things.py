"""Reading lists of things, and moving them between inventories."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hauberk_rules.characters.inventory import marred
from hauberk_rules.characters.things import acquire, read_items, take_items
from hauberk_rules.combat.autoplay import worth_casting
from hauberk_rules.data.items import COINS, ITEMS
from hauberk_rules.errors import Refusal
from hauberk_rules.language.parse import read_abilities, read_spell
from hauberk_rules.model import replace
from hauberk_rules.model.items import Coin, pay, purse, put, tally, written
from tests.rules.arena import adnd

RULES = adnd().rules


def hoard(typed):
    return put((), *read_items(RULES, typed, lambda sides: 3), holder="The chest")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1,200 gp,30gp; 5 gold pieces", ["1,235 gp"]),
        ("2d6 sp, 1d4x100 cp", ["6 sp", "300 cp"]),
        ("Two Healing Potions, and a potion of healing", ["3 potions of healing"]),
        ("arrows x20, 2 quarrels", ["20 arrows", "2 bolts"]),
        ("2 wands of fire with 11 charges", ["wand of fire (11 charges)"] * 2),
        ("staff of curing", ["staff of curing (20 charges)"]),
        ("3 rubies (1,000 gp each), idol worth 5 sp", ["3 rubies (1,000 gp each)", "idol (5 sp)"]),
        ("2 silver daggers +1, two-handed sword", ["2 silver daggers +1", "two-handed sword"]),
        ("plate mail, silver key, long", ["plate", "silver key", "long"]),
    ],
)
def test_a_list_is_read_as_people_type_it(typed, meant):
    assert list(map(written, hoard(typed))) == meant


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("0 gp", "from 1 to 999,999,999"),
        ("-5 gp", "whole number"),
        ("1.5 gp", "whole number"),
        ("10,000 arrows", "from 1 to 9,999"),
        ("9,999 arrows, 1 arrow", "at most 9,999 arrows"),
        ("999,999,999 gp, 1 gp", "at most 999,999,999 gp"),
        ("wand of fire (1000 charges)", "from 0 to 999"),
        ("101 wands of fire", "from 1 to 100"),
        ("potion of healing (3 charges)", "has no charges"),
        (" , ", "Name something"),
        ("x" * 500, "too long"),
    ],
)
def test_a_faulty_list_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        hoard(typed)


def test_the_catalogue_is_written_as_the_language_prints_it():
    for kind in ITEMS.values():
        assert not kind.does or read_spell(kind.name, kind.does) == kind.does
        assert read_abilities("; ".join(kind.lines)) == kind.lines


def test_a_scroll_is_of_level_6_or_the_least_that_could_cast_it():
    assert [scroll.kind.level for scroll in hoard("scroll of sleep, scroll of cone of cold")] == [6, 9]


def test_charges_choose_between_two_wands():
    wands = hoard("wand of fire (3 charges), wand of fire (40 charges)")
    assert take_items(wands, "wand (40 charges)", "Vex") == (wands[:1], [wands[1]])


NAMES = ("gp", "arrows", "hand axes", "wands of fire", "potions of healing", "chainmail")


@given(st.lists(st.tuples(st.booleans(), st.integers(1, 5), st.sampled_from(NAMES)), max_size=12))
def test_moving_makes_and_loses_nothing(moves):
    one, other = hoard(", ".join(f"4 {name}" for name in NAMES)), hoard("hand axe, 2 gp")
    total = tally((*one, *other))
    for back, count, name in moves:
        one, other = (other, one) if back else (one, other)
        if count <= sum(tally(one).get(model, 0) for model in tally(hoard(f"2 {name}"))):
            one, taken = take_items(one, f"{count} {name}", "One")
            other = put(other, *taken, holder="The other")
            assert sum(item.quantity for item in taken) == count
        else:
            with pytest.raises(Refusal):
                take_items(one, f"{count} {name}", "One")
        assert tally((*one, *other)) == total


@given(st.dictionaries(st.sampled_from(list(COINS)), st.integers(1, 30), min_size=1), st.data())
def test_paying_gives_the_right_change(coins, data):
    held = tuple(Coin(*each) for each in coins.items())
    price = data.draw(st.integers(0, purse(held)))
    assert purse(pay(held, price, holder="Bran")) == purse(held) - price


def test_only_one_of_a_stack_breaks():
    dorn = acquire(adnd().character("Dorn"), hoard("3 hand axes"))
    axes = dorn.weapons[-1]
    after = marred(dorn, axes, replace(axes, broken=True))
    assert [(arm.quantity, arm.broken) for arm in after.weapons[-2:]] == [(2, False), (1, True)]


def test_darts_take_the_count_that_they_are_given():
    pip = acquire(adnd().character("Pip", weapon="dart"), hoard("6 darts"))
    assert pip.holding().count == 6


def test_a_forecast_lets_a_character_use_only_healing_potions():
    bran = acquire(adnd().character("Bran"), hoard("potion of healing, staff of curing, flask of oil"))
    assert [cast.power.name for cast in worth_casting(RULES, bran, magic=True)] == ["potion of healing"]
    assert not worth_casting(RULES, bran, magic=False)
