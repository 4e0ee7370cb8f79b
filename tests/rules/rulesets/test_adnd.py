import pytest

from hauberk_rules.characters.repair import bill
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Fumbled
from tests.rules.arena import adnd


@pytest.mark.parametrize(
    ("suits", "ac"),
    [
        ("none", 10),
        ("padded, leather", 8),
        ("studded leather, ringmail", 7),
        ("brigandine, scale, hide", 6),
        ("chainmail, elven chainmail", 5),
        ("splint, banded", 4),
        ("plate", 3),
        ("field plate", 2),
        ("full plate", 1),
    ],
)
def test_armor_class(suits, ac):
    assert {adnd().hero(armor=suit).defense() for suit in suits.split(", ")} == {ac}


def test_a_shield_each_plus_and_dexterity_improve_it_but_not_all_from_the_rear():
    aldric = adnd().hero(armor="chainmail +1", shield="buckler +2", dexterity=16)
    assert (aldric.defense(), aldric.defense("rear")) == (-1, 4)


def test_a_dexterity_penalty_counts_from_the_rear_too():
    assert adnd().hero(dexterity=5).defense("rear") == 12


@pytest.mark.parametrize("ac", [10, 6, 0, -4])
def test_a_monster_has_its_printed_ac(ac):
    assert adnd().foe(ac=ac).defense() == ac


def test_armor_neither_absorbs_nor_wears_and_a_20_is_only_a_hit():
    fight = adnd()
    bran, orc = fight.hero(armor="plate", shield="body shield"), fight.foe(weapon="club")
    fight.attack(orc, bran, "d20=20 d6=5")
    assert (bran.hp, bill(fight.rules, bran.now)) == (15, {})


def test_a_1_is_only_a_miss():
    fight = adnd()
    bran, orc = fight.hero(weapon="club"), fight.foe()
    fight.attack(bran, orc, "d20=1", bonus=30)
    assert (orc.hp, bran.holding().fumbles, fight.told(Fumbled)) == (20, 0, [])


def test_an_area_is_halved_on_a_save():
    fight = adnd()
    bran = fight.hero(armor="plate")
    fight.area(bran, 9, "d20=17")
    fight.area(bran, 9, "d20=16")
    assert bran.hp == 20 - 4 - 9


def test_initiative_and_attack_rates_are_second_editions():
    fight = adnd()
    fight.hero(level=13, weapon="long sword"), fight.foe(size="large")
    fight.next("d10=2,3")
    assert fight.order == "7 Bran, 9 Orc, 7 Bran"


@pytest.mark.parametrize(("armor", "hp"), [("studded leather", 18), ("ringmail", 20)])
def test_a_lightly_armored_ranger_has_no_penalty_for_two_weapons(armor, hp):
    fight = adnd()
    wren, orc = (
        fight.hero(character_class="ranger", armor=armor, weapon="dagger", offhand="dagger"),
        fight.foe(),
    )
    fight.stance(wren, "two-weapons")
    fight.attack(wren, orc, "d20=10,10" + " d4=1,1" * (hp < 20))
    assert orc.hp == hp


def test_there_is_no_parrying():
    fight = adnd()
    with pytest.raises(Refusal, match="no stance"):
        fight.stance(fight.hero(shield="buckler"), "parry")
