"""Morale and experience."""

import pytest

from hauberk_rules.combat.morale import check_morale, spoils, wavering
from hauberk_rules.data.monsters import HitDice, chance_to_hold, experience, nearest_rating
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from tests.rules.arena import EVERY_RULESET, adnd


def band(fight, kind, count, **printed):
    members = [fight.foe(f"{kind} {n + 1}", **printed) for n in range(count)]
    for one in members:
        one.set(kind=kind)
    return members


def check(fight, dice, bonus=0):
    fight.play(dice, check_morale, fight, fight.roster, bonus)
    return [one.status for one in fight.roster]


@pytest.mark.parametrize("arena", EVERY_RULESET)
def test_one_roll_serves_a_kind_and_holds_at_or_under_the_rating(arena):
    fight = arena()
    band(fight, "Orc", 2, morale=11), band(fight, "Rat", 2, morale=6), fight.foe("Bones")
    assert check(fight, "d10=5,6,3,4") == ["up", "up", "fled", "fled", "up"]
    assert check(fight, "d10=5,6", bonus=-1) == ["fled"] * 4 + ["up"]


def test_a_steadier_one_of_the_kind_shares_the_roll():
    fight = adnd()
    band(fight, "Orc", 2, morale=11)[0].set(morale=14)
    assert check(fight, "d10=6,6") == ["up", "fled"]


def test_the_helpless_cannot_run():
    fight = adnd()
    fight.condition(band(fight, "Orc", 2, morale=5)[0], "asleep")
    assert check(fight, "d10=9,9") == ["up", "fled"]


def test_the_fled_have_no_slots_and_cannot_be_struck():
    fight = adnd()
    bran, orc = fight.hero(), fight.foe(morale=2)
    check(fight, "d10=9,9")
    fight.next("d10=1")
    assert fight.order == "4 Bran"
    with pytest.raises(Refusal, match="has fled"):
        fight.hit(bran, orc, 1)


def test_a_side_wavers_once_when_it_falls_to_half():
    fight = adnd()
    orcs = band(fight, "Orc", 4, morale=11)
    fight.hurt(orcs[0], 20)
    assert not wavering(fight, "foes")
    fight.hurt(orcs[1], 20)
    assert len(wavering(fight, "foes")) == 2
    check(fight, "d10=1,1")
    assert not wavering(fight, "foes")


def test_other_editions_morale_becomes_the_rating_with_the_nearest_chance():
    assert [nearest_rating(chance_to_hold(rating, 6)) for rating in (2, 7, 9, 12)] == [3, 11, 15, 20]
    assert nearest_rating(0.55) == 11


@pytest.mark.parametrize(
    ("hit_dice", "xp"),
    [
        ("1/2 1/4", 7), ("1-1 1", 15), ("1+1 2", 35), ("2+1 3", 65), ("3+3 4", 120), ("4+1 5", 175),
        ("5+1 6", 270), ("6+6 7", 420), ("7+1 8", 650), ("8+1d4 9", 975), ("9+1 10 10+5", 1_400),
        ("11 12 12+4", 2_000), ("13 13+2", 3_000), ("14", 4_000), ("20", 10_000),
    ],
)  # fmt: skip
def test_the_experience_table(hit_dice, xp):
    assert {experience(*HitDice.read(each).might) for each in hit_dice.split()} == {xp}


def test_the_beaten_count_and_all_but_the_dead_share():
    fight = adnd()
    _, down, dead = (fight.hero(name) for name in ("Bran", "Tess", "Yew"))
    slain, fled, yielded, _, ally = (fight.foe(f"Orc {n}", xp=10**n) for n in range(5))
    troll = fight.foe("Troll", hd="6+6", abilities="regenerates 3 unless fire")
    for one, out in ((fled, "fled"), (yielded, "surrendered")):
        one.set(state=replace(one.state, out=out))
    ally.set(state=replace(ally.state, side="party"))
    for one, damage in ((down, 21), (dead, 40), (slain, 20), (ally, 20), (troll, 20)):
        fight.hurt(one, damage)
    total, sharers = spoils(fight)
    assert (total, [one.name for one in sharers]) == (111 + 420, ["Bran", "Tess"])
