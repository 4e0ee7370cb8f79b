"""Lines that wait on a circumstance, a wound or a death."""

import pytest

from hauberk_rules.analysis.odds import attack_odds
from hauberk_rules.combat.pvp import helps, is_harmless
from hauberk_rules.combat.steps import catch, hurt
from hauberk_rules.dice import seeded_dice
from hauberk_rules.errors import Refusal
from hauberk_rules.language.parse import read_abilities, read_line
from hauberk_rules.model.actions import FACE_TO_FACE, PLAIN, Damage
from tests.rules.combat.test_triggers import duel, rolled


def suffer(fight, who, amount, *types):
    fight.update(hurt(fight, who.now, Damage(amount, types)))


@pytest.mark.parametrize(
    ("line", "before", "after"),
    [("while in daylight: -1 hit", 0, -1), ("while not in daylight: +2 hit", 2, 0)],
)
def test_an_effects_name_turns_a_line_on_or_off(line, before, after):
    fight, bran, giant = duel(line)
    fight.attack(giant, bran, roll=2)
    assert rolled(fight) == before
    fight.effect(giant, "Daylight")
    fight.attack(giant, bran, roll=2)
    assert rolled(fight) == after


@pytest.mark.parametrize(("hp", "bonus"), [(45, 0), (44, 2)])
def test_a_line_may_wait_for_wounds(hp, bonus):
    fight, bran, giant = duel("While below half hit points: +2 hit")
    giant.set(hp=hp)
    fight.attack(giant, bran, roll=2)
    assert rolled(fight) == bonus


def test_a_circumstance_may_do_harm_each_round():
    fight, _, giant = duel("while in sunlight: each round: 7")
    fight.next("d10=5,5")
    assert giant.hp == 90
    fight.effect(giant, "sunlight")
    fight.next_round("d10=5,5")
    assert giant.hp == 83


@pytest.mark.parametrize(
    ("word", "sheet", "lost"),
    [
        ("metal-armored", {"armor": "chainmail"}, 6),
        ("metal-armored", {"armor": "leather"}, 1),
        ("plants", {"own": "counts as plant"}, 6),
        ("plants", {}, 1),
    ],
)
def test_more_words_for_foes(word, sheet, lost):
    fight, bran, giant = duel(f"on hit: 5 only {word}", **sheet)
    fight.attack(giant, bran, roll=19)
    assert bran.hp == 90 - lost


@pytest.mark.parametrize(
    ("line", "lost"),
    [
        ("takes at most 1 from edged", 1),
        ("takes at most 1 from piercing", 6),
        ("takes 2 more from swords", 8),
        ("takes 2 less from plain weapons", 4),
        ("takes 9 less from slashing", 0),
    ],
)
def test_damage_of_a_kind_may_be_changed_or_capped(line, lost):
    fight, bran, giant = duel(line)
    fight.attack(bran, giant, roll=19, damage=6)
    assert giant.hp == 90 - lost


def test_one_may_save_as_another():
    fight, _, giant = duel("saves as mage 11")
    assert fight.rules.save_needed(giant.now, "spell") == 8


@pytest.mark.parametrize(("line", "bonus"), [("", -4), ("sees the invisible", 0)])
def test_seeing_the_invisible(line, bonus):
    fight, bran, giant = duel(line)
    fight.condition(bran, "invisible")
    fight.attack(giant, bran, roll=2)
    assert rolled(fight) == bonus


def test_a_blow_of_no_damage_does_none():
    fight, bran, giant = duel("", damage="0")
    fight.attack(giant, bran, roll=19)
    assert bran.hp == 90


@pytest.mark.parametrize("blows", [(98, 1), (90, 8, 1), (99,), (89, 1, 9)])
def test_it_fights_on_to_its_limit(blows):
    fight, _, giant = duel("fights on to -8 hp")
    for amount in blows:
        assert giant.status == "up"
        suffer(fight, giant, amount)
    assert giant.dead


def test_it_fights_on_for_its_rounds():
    fight, _, giant = duel("fights on for 1d4 rounds")
    fight.next("d10=5,5")
    fight.play("d4=2", suffer, fight, giant, 150)
    fight.next_round("d10=5,5")
    assert giant.status == "up"
    fight.script.fallback = seeded_dice(1)
    fight.next_round("")
    assert giant.dead


def test_a_type_sets_a_line_off_even_in_the_immune():
    lines = "immune to lightning; when hurt by lightning: heal 5; when hurt by cold or acid: slowed 2 rounds"
    fight, bran, giant = duel(lines, own="zap: 9 lightning")
    suffer(fight, giant, 20, "fire")
    assert (giant.hp, giant.effects) == (70, [])
    fight.cast(bran, "zap", giant)
    fight.update(catch(fight, giant.now, Damage(9, ("lightning",)), "lightning", "spell"))
    suffer(fight, giant, 1, "cold")
    assert (giant.hp, giant.effects) == (79, ["slowed"])


def test_what_a_wound_sets_off_sets_off_nothing_more():
    fight, bran, giant = duel("when hurt: 1")
    fight.attack(bran, giant, roll=19, damage=4)
    assert giant.hp == 85


def test_the_odds_know_what_a_wound_sets_off():
    fight, bran, giant = duel("when hurt by slashing: slowed 1 round")
    odds = attack_odds(fight.rules, bran.now, giant.now, PLAIN, FACE_TO_FACE, seeded_dice(1))
    assert odds.effects["slowed"] == pytest.approx(odds.chances["hit"])


def test_a_blow_that_does_no_harm_may_call_up_another():
    fight, bran, giant = duel("immune to slashing; when hurt by slashing: summon 1 rat")
    fight.script.fallback = seeded_dice(1)
    fight.attack(bran, giant, roll=19)
    assert [one.kind for one in fight.roster if one.state.summoner] == ["Rat"]


def test_a_rider_may_befall_its_striker():
    fight, bran, giant = duel("on hit: 3 and dead only self")
    fight.attack(giant, bran, roll=2)
    assert not giant.dead
    fight.attack(giant, bran, roll=19)
    assert (bran.hp, giant.dead) == (86, True)


def test_the_slain_may_rise():
    fight, bran, giant = duel("on kill: summon 1 shadow")
    fight.script.fallback = seeded_dice(1)
    fight.attack(giant, bran, roll=19, damage=5)
    assert len(fight.roster) == 2
    fight.attack(giant, bran, roll=19, damage=99)
    assert (fight.roster[-1].kind, fight.roster[-1].state.side) == ("Shadow", "foes")


def test_one_death_may_bring_another_once():
    fight, bran, giant = duel("when slain: 7")
    near, far = fight.foe("Near", hp=5, abilities="when slain: 3"), fight.foe("Far")
    fight.update(near.with_state(at=giant.at))
    fight.update(far.with_state(at=giant.at + 50))
    fight.attack(bran, giant, roll=19, damage=90)
    assert (bran.hp, near.dead, far.hp) == (80, True, 20)


@pytest.mark.parametrize(("feet", "hidden", "lost"), [(20, False, 4), (30, False, 0), (20, True, 0)])
def test_each_round_within_some_feet(feet, hidden, lost):
    fight, bran, giant = duel("each round within 20 feet: 4 fire")
    fight.script.fallback = seeded_dice(1)
    fight.update(giant.with_state(at=bran.at + feet, hidden=hidden))
    fight.next()
    assert (bran.hp, giant.hp) == (90 - lost, 90)


def test_a_characters_line_spares_another_players_character():
    fight, bran, giant = duel("", own="each round within 900 feet: 4")
    ada = fight.hero("Ada")
    ada.set(owner="another")
    fight.script.fallback = seeded_dice(1)
    fight.next()
    assert (ada.hp, giant.hp, bran.hp) == (20, 86, 90)


@pytest.mark.parametrize(
    "line",
    [
        "when hurt: 9",
        "on kill: 9",
        "on hit: 9 only self",
        "when slain: 9",
        "takes 2 more from fire",
        "saves as warrior 0",
    ],
)
def test_these_are_no_gifts(line):
    assert not helps(read_line(f"gift: blessed (+1 hit, {line}) 3 rounds").steps[0])


@pytest.mark.parametrize(("own", "harmless"), [("", True), ("while in water: -4 hit", False)])
def test_a_gift_may_not_turn_on_a_line(own, harmless):
    _, bran, giant = duel("", own=own)
    assert (
        is_harmless(read_line("gift: water (+1 hit) 3 rounds"), giant.now, bran.now, spell=False) == harmless
    )


@pytest.mark.parametrize(
    "line", ["when slain: summon 1 rat", "while wet: while cold: flies", "while wet: 1d6"]
)
def test_what_is_refused(line):
    with pytest.raises(Refusal):
        read_abilities(line)


def test_the_space_after_a_semicolon_is_no_part_of_a_lines_length():
    assert read_abilities("flies; " + "move" + " " * 394 + "15") == ("flies", "move 15")
