"""Weapon speed, extra attacks and rates of fire."""

import pytest

from tests.rules.arena import howley


@pytest.mark.parametrize(
    ("printed", "count"),
    [
        ({"weapon": "long sword"}, 9),
        ({"weapon": "long sword +2"}, 7),
        ({"weapon": "dagger +5"}, 4),
        ({"weapon": "long sword", "speed": 3}, 6),
        ({"weapon": "long sword", "size": "huge"}, 9),
        ({"size": "tiny"}, 4),
        ({"size": "small"}, 7),
        ({"size": "medium"}, 7),
        ({"size": "large"}, 10),
        ({"size": "huge"}, 13),
        ({"size": "gargantuan"}, 16),
    ],
)
def test_initiative_is_d10_plus_the_weapons_speed_or_the_creatures_size(printed, count):
    fight = howley()
    fight.foe(**printed)
    fight.next("d10=4")
    assert fight.order == f"{count} Orc"


def test_the_lowest_goes_first_and_second_attacks_follow_in_the_same_order():
    fight = howley()
    fight.hero("A", level=13)
    fight.hero("B", weapon="dart")
    fight.foe("C")
    fight.foe("D")
    fight.next("d10=5,1,10,5")
    assert fight.order == "3 B, 8 A, 8 D, 13 C, 3 B, 8 A, 3 B"


@pytest.mark.parametrize(
    ("sheet", "odd", "even"),
    [
        ({"level": 6}, 1, 1),
        ({"level": 7}, 1, 2),
        ({"level": 12, "character_class": "ranger"}, 1, 2),
        ({"level": 13, "character_class": "paladin"}, 2, 2),
        ({"level": 20, "character_class": "cleric"}, 1, 1),
        ({"character_class": "thief", "weapon": "short bow"}, 2, 2),
        ({"level": 13, "weapon": "long bow"}, 2, 2),
        ({"character_class": "mage", "weapon": "dart"}, 3, 3),
        ({"weapon": "light crossbow"}, 1, 1),
        ({"level": 13, "weapon": "heavy crossbow"}, 1, 0),
    ],
)
def test_slots_in_odd_and_even_rounds(sheet, odd, even):
    fight = howley()
    fight.hero(**sheet)
    fight.foe(hd="15")
    for slots in (odd, even, odd):
        fight.next_round("d10=5,5")
        assert (fight.order.count("Bran"), fight.order.count("Orc")) == (slots, 1)


def test_each_side_can_roll_one_plain_d10_which_latecomers_share():
    fight = howley(initiative="sides")
    fight.hero("A", weapon="pike")
    fight.foe("B", size="huge")
    fight.hero("C", speed=5)
    fight.next("d10=7,2")
    fight.foe("D")
    assert fight.order == "2 B, 2 D, 7 A, 7 C"
