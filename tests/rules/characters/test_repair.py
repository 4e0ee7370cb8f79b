"""Mending armor and weapons."""

import pytest
from msgspec.structs import replace

from hauberk_rules.characters.inventory import find_item
from hauberk_rules.characters.repair import bill, chance, repair
from hauberk_rules.errors import Refusal
from tests.rules.arena import hiveworld, howley


def damaged(owner, name, **wear):
    item = find_item(owner, name)
    return owner.swap(item, replace(item, **wear))


def mend(fight, owner, name, dice="", **job):
    (mended,) = fight.play(dice, lambda: repair(fight, owner, find_item(owner, name), owner, **job))
    return mended


def outcome(owner, place):
    return owner.wearing(place).points, owner.wearing(place).max, owner.downtime.hours


def test_hide_missing_5_gets_4_back_in_4_hours_and_its_maximum_is_9():
    fight = hiveworld()
    bran = damaged(fight.character(armor="hide"), "torso", points=5)
    assert outcome(mend(fight, bran, "torso", "d20=10"), "torso") == (9, 9, 4)


def test_each_repair_costs_another_point_and_the_hours_add_up():
    fight = hiveworld()
    bran = fight.character(armor="hide")
    for _ in range(2):
        bran = mend(fight, damaged(bran, "head", points=5), "head", "d20=10")
    assert outcome(bran, "head") == (8, 8, 7)


@pytest.mark.parametrize(
    ("skill", "bonus", "d20", "made"),
    [
        (10, 0, 10, True),
        (10, 0, 11, False),
        (10, 2, 12, True),
        (10, -2, 9, False),
        (25, 0, 19, True),
        (25, 5, 20, False),
    ],
)
def test_the_roll_is_under_the_skill_and_failure_only_spends_the_hours(skill, bonus, d20, made):
    fight = hiveworld()
    bran = damaged(fight.character(armor="hide", repair=skill), "torso", points=5)
    after = mend(fight, bran, "torso", f"d20={d20}", bonus=bonus)
    assert outcome(after, "torso") == ((9, 9, 4) if made else (5, 10, 4))


def test_the_chance_that_is_quoted():
    assert [chance(10), chance(10, 3), chance(25), chance(0)] == [0.5, 0.65, 0.95, 0]


@pytest.mark.parametrize(
    ("house", "hours", "result"),
    [
        ({}, None, (139, 139, 8)),
        ({}, 2, (112, 139, 2)),
        ({}, 99, (139, 139, 8)),
        ({"repair_rate": 20}, None, (139, 139, 2)),
    ],
)
def test_howley_mends_5_points_an_hour_for_as_long_as_there_is(house, hours, result):
    fight = howley(**house)
    bran = damaged(fight.character(armor="chainmail"), "body", points=102)
    assert outcome(mend(fight, bran, "body", "d20=1", hours=hours), "body") == result


def test_hiveworld_has_a_repair_rate_of_its_own():
    fight = hiveworld(repair_rate=3)
    bran = damaged(fight.character(armor="hide"), "torso", points=5)
    assert outcome(mend(fight, bran, "torso", typed=1), "torso") == (9, 9, 2)


@pytest.mark.parametrize(
    ("item", "why"), [("head", "only 1 point"), ("torso", "no repair"), ("club", "no repair")]
)
def test_a_job_that_would_restore_nothing_is_refused_before_any_roll(item, why):
    fight = hiveworld()
    bran = damaged(fight.character(armor="hide", weapon="club"), "head", points=9)
    with pytest.raises(Refusal, match=why):
        mend(fight, bran, item)


def test_another_smith_lends_their_skill_and_their_hours():
    fight = hiveworld()
    bran = damaged(fight.character(armor="hide", repair=3), "torso", points=5)
    smith = fight.character("Wren", repair=16)
    changed = {one.name: one for one in repair(fight, bran, bran.wearing("torso"), smith, typed=16)}
    assert (outcome(changed["Bran"], "torso"), changed["Wren"].downtime.hours) == ((9, 9, 0), 4)


def test_neither_smith_nor_owner_may_be_in_a_fight_and_the_smith_must_be_up():
    fight = hiveworld()
    busy = damaged(fight.hero(armor="hide").now, "torso", points=5)
    idle = damaged(fight.character("Wren", armor="hide"), "torso", points=5)
    for owner, smith, why in [
        (busy, idle, "fight"),
        (idle, busy, "fight"),
        (idle, replace(idle, hp=0), "down"),
    ]:
        with pytest.raises(Refusal, match=why):
            repair(fight, owner, owner.wearing("torso"), smith)


@pytest.mark.parametrize(
    ("harm", "hours"),
    [
        ({"hit": -1}, 2),
        ({"hit": -2, "damage": -1}, 6),
        ({"broken": True}, 8),
        ({"broken": True, "hit": -1}, 10),
    ],
)
def test_one_job_mends_a_whole_weapon_and_leaves_its_fumbles(harm, hours):
    fight = hiveworld()
    bran = damaged(fight.character(weapon="club"), "club", fumbles=3, **harm)
    with pytest.raises(Refusal, match=f"one job of {hours} hours"):
        mend(fight, bran, "club", hours=hours - 1)
    bran = mend(fight, bran, "club", "d20=10")
    club = bran.holding()
    assert (club.hit, club.damage, club.fumbles, bran.downtime.hours) == (0, 0, 3, hours)


def test_the_bill_lists_only_jobs_worth_doing():
    fight = hiveworld()
    bran = fight.character(armor="leather", weapon="club")
    bran = damaged(damaged(damaged(bran, "head", points=19), "torso", points=12), "club", hit=-1)
    assert {name: job.hours for name, job in bill(fight.rules, bran).items()} == {"torso": 7, "club": 2}
