"""What follows a blow, and what armor has to say about it."""

import pytest

from hauberk_rules.data.weapons import natural
from hauberk_rules.events import KeptOut
from tests.rules.arena import EVERY_RULESET, adnd, hiveworld, howley

everywhere = pytest.mark.parametrize("arena", EVERY_RULESET)
POISON, PARALYSIS = "on wound: save poison or dead", "on hit: save paralysis or held 1d6+2 rounds"


def biter(fight, line):
    return fight.foe(damage="1d6", abilities=line)


@everywhere
@pytest.mark.parametrize(("d20", "status"), [(14, "up"), (13, "dead")])
def test_poison_is_the_save_against_death(arena, d20, status):
    fight = arena()
    fight.hit(biter(fight, POISON), bran := fight.hero(), 1, f"d20={d20}")
    assert bran.status == status


@everywhere
@pytest.mark.parametrize(("dice", "hp"), [("d20=11", 9), ("d20=12 d3=2", 27)])
def test_a_save_may_have_a_bonus_and_a_lesser_harm(arena, dice, hp):
    fight = arena()
    adder = biter(fight, "on wound: save poison +2 or 20 poison, else 1d3 poison")
    fight.hit(adder, bran := fight.hero(hp=30), 1, dice)
    assert bran.hp == hp


def test_mail_that_holds_keeps_poison_out_but_not_a_touch():
    fight = howley()
    bran = fight.hero(armor="chainmail")
    fight.attack(biter(fight, f"{POISON}; {PARALYSIS}"), bran, "d20=1 d6=1", roll=12, damage=4)
    assert (bran.hp, bran.effects) == (20, ["held"])
    assert [(event.by, event.poison) for event in fight.told(KeptOut)] == [("chainmail", True)]


def test_evasion_points_keep_poison_out_to_the_last_of_them():
    fight = hiveworld()
    fight.hit(biter(fight, POISON), bran := fight.hero(ep=3, armor="hide"), 4)
    assert (bran.ep, bran.hp, fight.told(KeptOut)[0].by) == (0, 20, "")


def test_a_parry_keeps_out_all_but_what_eats_the_shield():
    fight = howley()
    bran = fight.hero(armor="chainmail", shield="medium shield")
    fight.attack(biter(fight, "on hit: dead and wear 10"), bran, "d20=20", roll=12, damage=2)
    assert (bran.status, bran.points("shield"), bran.points("body")) == ("up", 43, 140)


def test_a_riders_damage_ignores_armor():
    fight = howley()
    bran = fight.hero(armor="chainmail")
    fight.attack(biter(fight, "on hit: 1d6 cold"), bran, "d6=3", roll=12, damage=1)
    assert (bran.hp, bran.points("body")) == (17, 139)


def test_two_steps_that_read_alike_are_each_rolled():
    fight = adnd()
    fight.hit(biter(fight, "on hit: 1d6 and 1d6"), bran := fight.hero(), 1, "d6=2,5")
    assert bran.hp == 12


def test_no_rider_follows_a_blow_that_kills():
    fight = adnd()
    fight.hit(biter(fight, POISON), rat := fight.foe("Rat", hp=2), 2)
    assert rat.dead


def test_a_named_rider_goes_with_that_blow_alone():
    fight = adnd()
    beast, bran = biter(fight, "on bite hit: 5"), fight.hero()
    beast.set(natural_attacks=(natural("1", "claw"), natural("1", "bite")))
    fight.attack(beast, bran, "d20=19,19")
    assert bran.hp == 13


def test_elves_are_excepted_and_half_elves_are_not():
    fight = adnd()
    ghoul = biter(fight, f"{PARALYSIS} except elves")
    fight.hit(ghoul, elf := fight.hero(race="elf"), 1)
    fight.hit(ghoul, half := fight.hero("Tess", race="half-elf"), 1, "d20=1 d6=1")
    assert (elf.effects, half.effects) == ([], ["held"])


def test_a_second_touch_lengthens_paralysis_and_never_shortens_it():
    fight = adnd()
    ghoul, bran = biter(fight, PARALYSIS), fight.hero()
    for d6, until in [(4, 6), (1, 6), (6, 8)]:
        fight.hit(ghoul, bran, 1, f"d20=1 d6={d6}")
        assert [effect.until for effect in bran.state.effects] == [until]


def test_wear_takes_points_off_the_piece_that_was_struck():
    fight = hiveworld()
    fight.attack(
        biter(fight, "on hit: wear 10"), bran := fight.hero(armor="copper"), "d10=10", roll=19, damage=1
    )
    assert (bran.points("head"), bran.points("torso")) == (50, 60)


@pytest.mark.parametrize(
    ("arena", "armor", "place", "dice", "ruined"),
    [
        (hiveworld, "copper", "torso", "", True),
        (hiveworld, "leather", "torso", "", False),
        (howley, "plate", "body", "", True),
        (howley, "plate +2", "body", "d100=20", False),
        (howley, "plate +2", "body", "d100=21", True),
        (adnd, "chainmail", "body", "", True),
        (adnd, "studded leather", "body", "", False),
    ],
)
def test_rust_ruins_metal_and_each_plus_is_a_tenth_of_a_chance(arena, armor, place, dice, ruined):
    fight = arena()
    fight.hit(biter(fight, "on hit: ruin metal"), bran := fight.hero(armor=armor), 1, dice)
    assert bran.wearing(place).usable != ruined


def test_a_touch_with_no_damage_of_its_own_does_none():
    fight = adnd()
    bran = fight.hero(armor="plate")
    fight.attack(fight.foe(damage="0", abilities="on hit: ruin metal"), bran, roll=19)
    assert (bran.hp, bran.defense()) == (20, 10)


@everywhere
def test_a_drain_takes_a_level_and_its_share_of_hit_points(arena):
    fight = arena()
    fight.hit(biter(fight, "on hit: drain 1"), bran := fight.hero(level=4, hp=30), 2)
    assert (bran.level, bran.hp, bran.max_hp, fight.rules.thac0(bran.now)) == (3, 21, 23, 18)


def test_a_drain_takes_from_the_highest_class():
    fight = adnd()
    syl = fight.hero(character_class="fighter/mage", level="4/5")
    fight.hit(biter(fight, "on hit: drain 2"), syl, 1)
    assert (syl.class_levels, syl.max_hp) == ({"fighter": 4, "mage": 3}, 12)


@pytest.mark.parametrize(
    ("character_class", "level", "drain", "dead"),
    [("fighter", 1, 1, False), ("fighter", 1, 2, True), ("hireling", 0, 1, True)],
)
def test_only_a_drain_at_level_0_kills(character_class, level, drain, dead):
    fight = adnd()
    fight.hit(
        biter(fight, f"on hit: drain {drain}"),
        bran := fight.hero(character_class=character_class, level=level),
        1,
    )
    assert (bran.level, bran.dead) == (0, dead)


@pytest.mark.parametrize(
    ("named", "blow", "follows"),
    [("ram", "trample", False), ("claw", "rear claws", True), ("rear claws", "rear claw", True)],
)
def test_a_rider_names_its_blow_from_the_start_of_a_word(named, blow, follows):
    fight = adnd()
    beast, bran = fight.foe(abilities=f"on {named} hit: 5 fire"), fight.hero()
    beast.set(natural_attacks=(natural("1", blow),))
    fight.hit(beast, bran, 1)
    assert bran.hp == 19 - 5 * follows
