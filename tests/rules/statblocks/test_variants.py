"""A range or choice of hit dice."""

import pytest

from hauberk_rules.errors import Refusal
from hauberk_rules.statblocks import read


@pytest.mark.parametrize(
    "hd", ["4-7", "4 to 7", "4, 8, or 12", "4 or 6", "4/6/8", "4 or more", "4-7 (1d4+3)"]
)
def test_the_least_is_taken_and_named(hd):
    (reading,) = read(f"Grue: AC 5; HD {hd}; Dmg 1d6")
    assert reading.monster.hd == "4"
    assert reading.assumed == (f"HD “{hd}”: read as 4; the hd option chooses another",)


@pytest.mark.parametrize(
    "figures",
    [
        "THAC0: 4 HD: 17\n5-6 HD: 15\nXP: 4 HD: 420 5 HD: 650 6 HD: 1,400",
        "THAC0 17 (4 HD), 15 (5-6 HD); XP 420 (4 HD), 650 (5 HD), 1,400 (6 HD)",
        "THAC0 17, 15, or 15; XP 420/650/1,400",
    ],
)
@pytest.mark.parametrize(("hd", "thac0", "xp"), [(None, 17, "420"), (5, 15, "650"), ("6", 15, "1,400")])
def test_thac0_and_xp_go_with_the_hit_dice(figures, hd, thac0, xp):
    (reading,) = read(f"Grue: AC 5; HD 4-6; Dmg 1d6; {figures}", hd=hd)
    assert (reading.monster.hd, reading.monster.thac0) == (str(hd or 4), thac0)
    assert f"{reading.monster.xp:,}" == xp
    assert bool(reading.assumed) == (hd is None)


def test_a_lone_thac0_and_xp_are_the_weakests():
    (least,), (most,) = (read("Grue: AC 5; HD 5-9; THAC0 15; XP 270", hd=hd) for hd in (5, 9))
    assert (least.monster.thac0, least.monster.xp) == (15, 270)
    assert (most.monster.hd, most.monster.thac0, most.monster.xp) == ("9", None, None)


def test_damage_goes_with_the_hit_dice():
    (reading,) = read("Grue: AC 5; HD 1-4; Dmg 1d4 (1 HD), 1d6 (2-3 HD) or 1d8 (4 HD)", hd=3)
    assert [blow.damage for blow in reading.monster.attacks] == ["1d6"]


def test_blocks_with_no_choice_are_left_alone():
    readings = read("Grue: AC 5; HD 4+4 to 7+7\nMudling: AC 7; HD 1-1", hd=6)
    assert [reading.monster.hd for reading in readings] == ["6+6", "1-1"]


@pytest.mark.parametrize(
    ("printed", "message"),
    [("8, 12, or 16", "Choose 8, 12 or 16"), ("3-8", "Choose from 3 to 8"), ("3", "no block there offers")],
)
def test_hit_dice_that_are_not_offered_are_refused(printed, message):
    with pytest.raises(Refusal, match=message):
        read(f"Grue: AC 5; HD {printed}", hd=10)
