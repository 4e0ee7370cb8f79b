"""Damage as it is printed, and the routine that it gives."""

import pytest

from hauberk_rules.data.weapons import natural
from hauberk_rules.errors import Refusal
from hauberk_rules.statblocks import read, read_routine, write_routine


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("1-7", "1d7"),
        ("2-8", "2d4"),
        ("3-18", "3d6"),
        ("2-7", "1d6+1"),
        ("3-9", "2d4+1"),
        ("2-4", "1d3+1"),
        ("0-3", "1d4-1"),
        ("1-8+3", "1d8+3"),
        ("3-12 (1d10+2)", "1d10+2"),
        ("D6 − 1", "1d6-1"),
        ("２ｄ４", "2d4"),
        ("1", "1"),
        ("1d6+1d4", "1d6+1d4"),
        ("bite 1-6 + 2-8/1d3", "bite 1d6+2d4/1d3"),
        ("1d3/1d3/1d6", "1d3/1d3/1d6"),
        ("1d3 (×2), 1d6", "1d3/1d3/1d6"),
        ("2x1d3", "1d3/1d3"),
        ("2 x claw (1d4), bite (1d6)", "claw 1d4/claw 1d4/bite 1d6"),
        ("2 hooves (1–4) and tail lash (2)", "hoof 1d4/hoof 1d4/tail lash 2"),
        ("1d4 claw x2 / 1d6 (bite)", "claw 1d4/claw 1d4/bite 1d6"),
        ("Nil", ""),
    ],
)
def test_routine(text, written):
    assert write_routine(read_routine(text)) == written


def test_a_routine_is_natural_attacks():
    assert read_routine("claw 1d3/2-8") == (natural("1d3", "claw"), natural("2d4"))


def test_every_range_keeps_its_ends():
    for least in range(13):
        for most in range(least + 1, 61):
            (attack,) = read_routine(f"{least}-{most}")
            count, _, rest = attack.damage.replace("-", "+-").partition("d")
            sides, _, bonus = rest.partition("+")
            assert [int(count) * face + int(bonus or 0) for face in (1, int(sides))] == [least, most]


@pytest.mark.parametrize(
    "text",
    [
        "banana",
        "1d6 + poison",
        "1d6+1d4 acid",
        "1d6 or 1d8",
        "8-2",
        "1d0",
        "0d6",
        "1.5",
        "1d6 7",
        "21 x 1d4",
        "0x1d4",
    ],
)
def test_a_routine_drops_nothing(text):
    with pytest.raises(Refusal):
        read_routine(text)


def test_a_weapons_damage_by_size_is_not_two_blows():
    (duelist,) = read("Duelist: AC 4; HD 3; #AT 2; Dmg 1d8/1d12 (long sword)")
    assert (duelist.monster.weapon, duelist.monster.swings, duelist.monster.attacks) == ("long sword", 2, ())


def test_damage_that_could_not_be_exported_and_imported_again_is_refused():
    with pytest.raises(Refusal, match="1200"):
        read("Titan: AC 0; HD 20; Dmg 1200")
