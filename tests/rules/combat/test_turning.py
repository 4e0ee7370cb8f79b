"""Turning undead."""

import pytest

from hauberk_rules.data.turning import DESTROYED, DESTROYED_WITH_MORE, TURNED, turning
from hauberk_rules.errors import Refusal
from tests.rules.arena import adnd, howley

COLUMNS = ([1], [2], [3], [4], [5], [6], [7], [8], [9], [10, 11], [12, 13], [14, 30])
TABLE = """
skeleton 0,1   10  7  4  T  T  D  D D* D* D* D* D*
zombie   -     13 10  7  4  T  T  D  D D* D* D* D*
ghoul    2     16 13 10  7  4  T  T  D  D D* D* D*
shadow   3,4   19 16 13 10  7  4  T  T  D  D D* D*
wight    5     20 19 16 13 10  7  4  T  T  D  D D*
ghast    -      - 20 19 16 13 10  7  4  T  T  D  D
wraith   6      -  - 20 19 16 13 10  7  4  T  T  D
mummy    7      -  -  - 20 19 16 13 10  7  4  T  T
spectre  8      -  -  -  - 20 19 16 13 10  7  4  T
vampire  9      -  -  -  -  - 20 19 16 13 10  7  4
ghost    10     -  -  -  -  -  - 20 19 16 13 10  7
lich     11,20  -  -  -  -  -  -  - 20 19 16 13 10
"""
SIGNS = {"-": None, "T": TURNED, "D": DESTROYED, "D*": DESTROYED_WITH_MORE}


@pytest.mark.parametrize("row", TABLE.strip().splitlines(), ids=lambda row: row.split()[0])
def test_each_cell_by_name_and_by_hit_dice(row):
    name, hit_dice, *cells = row.split()
    undead = [(f"Bog {name.title()}", 3), *(("Thing", int(hd)) for hd in hit_dice.split(",") if hd != "-")]
    for levels, cell in zip(COLUMNS, cells, strict=True):
        found = {turning(*one, level) for one in undead for level in levels}
        assert found == {SIGNS[cell] if cell in SIGNS else int(cell)}


def turn(level, hit_dice, dice, character_class="cleric", arena=adnd):
    fight = arena()
    undead = [fight.foe(f"Thing {n}", hd=hd, abilities="undead") for n, hd in enumerate(hit_dice)]
    fight.cast(fight.hero(character_class=character_class, level=level), "turn undead", *undead, dice=dice)
    return " ".join(one.status for one in undead)


@pytest.mark.parametrize("arena", [adnd, howley])
def test_one_d20_serves_all_and_the_weakest_go_first(arena):
    assert turn(3, "3221", "d20=10 d6=6,6", arena=arena) == "up fled fled fled"
    assert turn(3, "3221", "d20=13 d6=1,1", arena=arena) == "up fled up fled"
    assert turn(3, "32", "d20=9", arena=arena) == "up up"


def test_the_destroyed_are_dead_and_only_the_starred_go_beyond_the_count():
    assert turn(8, "111112", "d20=1 d6=1,1 d4=1,1") == "dead dead dead dead up up"
    assert turn(8, "1112", "d20=1 d6=1,1 d4=4,4") == "dead dead dead up"


def test_a_paladin_turns_as_two_levels_lower():
    assert turn(3, "1", "d20=9", "paladin") == "up"
    assert turn(3, "1", "d20=10 d6=1,1", "paladin") == "fled"
    with pytest.raises(Refusal, match="no spells or powers"):
        turn(2, "1", "", "paladin")


def test_it_is_tried_once_a_fight_wounded_or_silenced_and_the_living_ignore_it():
    fight = adnd()
    yew, orc = fight.hero(character_class="cleric", level=9), fight.foe()
    fight.next("d10=1,9")
    fight.hurt(yew, 1), fight.condition(yew, "silenced")
    fight.cast(yew, "turn undead", orc, dice="d20=20", by_gm=False)
    assert orc.status == "up"
    with pytest.raises(Refusal, match="only once"):
        fight.cast(yew, "turn undead", orc)


@pytest.mark.parametrize(
    ("name", "hit_dice", "needed"),
    [
        ("Skeleton", 3, 10),
        ("Skeleton", 4, 19),
        ("Zombie Ogre", 4, 13),
        ("Zombie Ogre", 5, 20),
        ("Wight", 7, None),
    ],
)
def test_a_names_row_serves_up_to_2_hit_dice_above_its_monster(name, hit_dice, needed):
    assert turning(name, hit_dice, 1) == needed


def test_the_turned_who_cannot_run_stay_and_make_no_attacks():
    fight = adnd()
    bones = fight.foe("Skeleton", hd="1", abilities="undead")
    fight.condition(bones, "entangled")
    fight.cast(fight.hero(character_class="cleric"), "turn undead", bones, dice="d20=10 d6=1,1")
    assert (bones.status, bones.effects) == ("up", ["entangled", "turned"])
