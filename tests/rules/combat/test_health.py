"""Wounds, dying, healing, rest and saves."""

import pytest

from hauberk_rules.combat.health import at_hp, rest
from hauberk_rules.combat.saves import save
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Saved, SideFell
from tests.rules.arena import hiveworld, howley


def test_a_monster_dies_at_0_where_a_character_is_down():
    fight = hiveworld()
    both = fight.hero(), fight.foe()
    for amount, statuses in [(19, ["up", "up"]), (1, ["down", "dead"])]:
        for one in both:
            fight.hurt(one, amount)
        assert [one.status for one in both] == statuses


@pytest.mark.parametrize(
    ("house", "dead_at"),
    [({}, -10), ({"death_at": "0"}, 0), ({"death_at": "con"}, -15), ({"death_at": "half-con"}, -7)],
)
def test_where_a_character_dies(house, dead_at):
    fight = hiveworld(**house)
    bran = fight.hero(constitution=15)
    fight.hurt(bran, 19 - dead_at)
    assert not bran.dead
    fight.hurt(bran, 1)
    assert (bran.hp, bran.status) == (dead_at, "dead")


def bleeding_from(hp):
    fight = hiveworld()
    bran, _ = fight.hero(), fight.foe()
    fight.hurt(bran, 20 - hp)
    fight.next("d10=5")
    return fight, bran


def test_one_who_is_down_loses_1_at_the_end_of_each_round_until_dead():
    fight, bran = bleeding_from(-8)
    course = [(bran.hp, bran.status)]
    for _ in range(3):
        fight.next_round("d10=5")
        course.append((bran.hp, bran.status))
    assert course == [(-8, "down"), (-9, "down"), (-10, "dead"), (-10, "dead")]


@pytest.mark.parametrize(("amount", "hp"), [(0, -3), (-4, -3), (3, 0)])
def test_any_healing_binds(amount, hp):
    fight, bran = bleeding_from(-3)
    fight.heal(bran, hp=amount)
    fight.next_round("d10=5")
    assert (bran.hp, bran.status) == (hp, "down")


def test_a_new_wound_undoes_the_binding():
    fight, bran = bleeding_from(-3)
    fight.heal(bran, hp=0)
    fight.hurt(bran, 1)
    fight.next_round("d10=5")
    assert bran.hp == -5


def test_leaving_the_fight_binds():
    fight, bran = bleeding_from(-3)
    fight.remove(bran.now)
    fight.join(bran.now)
    fight.next_round("d10=5")
    assert bran.hp == -3


def test_above_0_one_is_up_and_rolls_initiative_again():
    fight, bran = bleeding_from(-3)
    fight.heal(bran, hp=4)
    fight.next_round("d10=7,5")
    assert (bran.hp, fight.order) == (1, "7 Bran, 5 Orc")


def test_healing_stops_at_the_maximum():
    fight = hiveworld()
    bran = fight.hero(ep=4)
    fight.hurt(bran, 9)
    assert (bran.hp, bran.ep) == (15, 0)
    fight.heal(bran, hp=99, ep=99)
    assert (bran.hp, bran.ep) == (20, 4)


def test_only_setting_hit_points_raises_the_dead():
    fight, bran = bleeding_from(-10)
    with pytest.raises(Refusal, match="dead"):
        fight.heal(bran, hp=99)
    assert at_hp(fight.rules.house, bran.now, 1).status == "up"


def test_an_amount_below_0_counts_as_0():
    fight = hiveworld()
    bran = fight.hero(ep=4, armor="hide")
    bran.set(hp=10, ep=2)
    before = bran.now
    fight.hurt(bran, -5)
    fight.heal(bran, hp=-5, ep=-5)
    fight.area(bran, -5, save=None)
    assert bran.now == before


def test_a_side_falls_with_the_last_who_can_be_seen():
    fight = hiveworld()
    orc, goblin, lurker = fight.foe(), fight.foe("Goblin"), fight.foe("Lurker")
    fight.update(lurker.with_state(hidden=True))
    fight.hurt(orc, 20)
    assert not fight.told(SideFell)
    fight.hurt(goblin, 20)
    assert [fell.who.state.side for fell in fight.told(SideFell)] == ["foes"]


@pytest.mark.parametrize(("days", "hp"), [(0, 10), (3, 13), (30, 20)])
def test_rest_restores_1_hit_point_a_day_and_all_evasion(days, hp):
    fight = hiveworld()
    bran = fight.hero(ep=6)
    fight.hurt(bran, 16)
    fight.remove(bran.now)
    rested = rest(fight, bran.now, days)
    assert (rested.hp, rested.ep) == (hp, 6)


def test_days_of_rest_add_up_until_the_next_fight_in_which_nobody_rests():
    fight = hiveworld()
    bran = rest(fight, rest(fight, fight.character(), 2), 3)
    assert bran.downtime.days == 5
    fight.join(bran)
    assert fight.roster[0].downtime.days == 0
    with pytest.raises(Refusal, match="during a fight"):
        rest(fight, fight.roster[0], 1)


@pytest.mark.parametrize(
    ("arena", "character_class", "needed"),
    [
        (hiveworld, "Bull", 13),
        (hiveworld, "Miner", 13),
        (hiveworld, "Terry", 15),
        (hiveworld, "Touched", 13),
        (howley, "ranger", 13),
        (howley, "paladin", 11),
        (howley, "druid", 15),
    ],
)
def test_a_save_is_made_on_the_number_or_more(arena, character_class, needed):
    fight = arena()
    bran = fight.character(character_class=character_class, level=6)
    rolls = [(needed, 0), (needed - 1, 0), (needed - 1, 1), (20, -10), (1, 19)]
    made = [fight.play(f"d20={d20}", save, fight, bran, "breath", bonus) for d20, bonus in rolls]
    assert made == [True, False, True, False, True]


@pytest.mark.parametrize("arena", [hiveworld, howley])
@pytest.mark.parametrize(
    ("against", "harm", "dodged"),
    [
        ("breath", "fire", True),
        ("spell", "lightning", True),
        ("spell", "fire", False),
        ("poison", "poison", False),
    ],
)
def test_dexterity_counts_on_saves_against_breath_and_lightning(arena, against, harm, dodged):
    fight = arena()
    nimble, clumsy, held = (fight.hero(name, dexterity=dex) for name, dex in (("A", 18), ("B", 5), ("C", 18)))
    fight.condition(held, "held")
    fight.play(
        "d20=10,10,10",
        lambda: [save(fight, one.now, against, harms=[harm]) for one in (nimble, clumsy, held)],
    )
    assert [saved.roll.total for saved in fight.told(Saved)] == ([14, 8, 10] if dodged else [10, 10, 10])
