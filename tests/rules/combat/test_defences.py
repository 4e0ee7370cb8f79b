"""Damage types, immunities, and the weapons that a monster needs."""

import pytest

from hauberk_rules.data.weapons import WEAPONS, damage_types, natural
from hauberk_rules.events import NoEffect
from tests.rules.arena import EVERY_RULESET, adnd, hiveworld, howley

everywhere = pytest.mark.parametrize("arena", EVERY_RULESET)


def test_every_weapon_has_its_type():
    listed = {
        ("slashing",): "bardiche, bastard sword, battle axe, broad sword, glaive, hand axe, long sword, "
        "scimitar, sickle, two-handed sword",
        ("piercing",): "dagger, dart, hand crossbow, heavy crossbow, light crossbow, long bow, short bow, "
        "heavy lance, javelin, pick, pike, short sword, spear, trident",
        ("bludgeoning",): "club, flail, mace, morning star, quarterstaff, sling, warhammer",
        ("slashing", "piercing"): "halberd, knife",
    }
    expected = {name: types for types, names in listed.items() for name in names.split(", ")}
    assert {name: damage_types(kind) for name, kind in WEAPONS.items()} == expected


@pytest.mark.parametrize(
    ("blow", "type_"),
    [
        ("claws", "slashing"),
        ("bite", "piercing"),
        ("tail sting", "piercing"),
        ("tail", "bludgeoning"),
        ("", "bludgeoning"),
    ],
)
def test_a_natural_blow_has_the_type_of_its_name(blow, type_):
    assert damage_types(natural("1d4", blow)) == (type_,)


@everywhere
@pytest.mark.parametrize(
    ("line", "weapon", "rolled", "lost"),
    [
        ("half from slashing, piercing", "long sword", 7, 3),
        ("half from slashing, piercing", "long sword", 1, 1),
        ("half from slashing, piercing", "mace", 7, 7),
        ("half from slashing", "halberd", 7, 7),
        ("immune to piercing", "knife", 3, 3),
        ("immune to piercing", "spear", 3, 0),
        ("double from bludgeoning", "mace", 4, 8),
        ("needs silver", "dagger", 4, 0),
        ("needs silver", "silver dagger", 4, 4),
        ("needs silver", "dagger +1", 4, 5),
        ("needs +1", "silver dagger", 4, 0),
        ("needs +2", "dagger +1", 4, 0),
        ("needs +2", "dagger +2", 4, 6),
    ],
)
def test_what_a_weapon_does_through_a_defence(arena, line, weapon, rolled, lost):
    fight = arena()
    fight.hit(fight.hero(weapon=weapon), foe := fight.foe(abilities=line), rolled)
    assert foe.hp == 20 - lost


@pytest.mark.parametrize(
    ("hd", "plus"),
    [("4", 0), ("4+1", 1), ("6+1", 1), ("6+2", 2), ("8+2", 2), ("8+3", 3), ("10+3", 3), ("10+4", 4)],
)
def test_a_big_monsters_blows_count_as_magic(hd, plus):
    fight = adnd()
    beast = fight.foe("Beast", hd=hd, damage="1d6")
    wards = [fight.foe(f"Ward {n}", abilities=f"needs +{n}") for n in range(1, 6)]
    for ward in wards:
        fight.hit(beast, ward, 5)
    assert [ward.hp for ward in wards] == [15] * plus + [20] * (5 - plus)


def test_halving_comes_before_armor():
    fight = howley()
    bones = fight.foe(armor="chainmail", abilities="half from slashing")
    fight.attack(fight.hero(weapon="long sword"), bones, roll=12, damage=10)
    assert (bones.hp, bones.points("body")) == (19, 136)


def test_a_blow_that_cannot_harm_brings_no_wear_evasion_critical_or_rider():
    fight = hiveworld()
    shade = fight.foe("Shade", ep=5, armor="hide", abilities="needs silver")
    before = shade.now
    fight.attack(fight.foe(damage="1d6", abilities="on hit: dead"), shade, roll=20)
    assert shade.now.with_state(unharmed_by=()) == before
    assert [event.why for event in fight.told(NoEffect)] == ["needs silver"]


@everywhere
def test_needs_stops_only_blows_and_immunity_stops_anything(arena):
    fight = arena()
    shade = fight.foe(abilities="needs +3; immune to cold; double from fire")
    for type_ in ("slashing", "cold", "fire"):
        fight.hurt(shade, 3, type_)
    assert shade.hp == 11


@everywhere
def test_modifiers_add_to_the_roll_and_the_damage(arena):
    fight = arena()
    brute, orc = fight.hero(weapon="club", abilities="+1 hit; +2 damage"), fight.foe()
    needed = 20 - orc.defense()
    fight.hit(brute, orc, 3, roll=needed - 2)
    assert orc.hp == 20
    fight.hit(brute, orc, 3, roll=needed - 1)
    assert orc.hp == 15


@pytest.mark.parametrize(("arena", "defense"), [(hiveworld, 5), (howley, 4), (adnd, 9)])
def test_a_ring_improves_ac_or_ec_or_in_hiveworld_comes_off_the_roll(arena, defense):
    fight = arena()
    orc, plain = fight.foe(weapon="club"), fight.hero()
    ringed = fight.hero("Tess", abilities="+1 defense")
    for hero in (plain, ringed):
        fight.hit(orc, hero, 3, roll=20 - plain.defense())
    assert (ringed.defense(), plain.hp, ringed.hp) == (defense, 17, 20)


@everywhere
@pytest.mark.parametrize(
    "steps",
    [
        "asleep", "save spell or held", "save paralysis or 1d6", "charmed", "afraid 2 rounds",
        "save poison or dead", "1d6 poison", "1d4 poison each round", "4, save poison for half",
    ],
)  # fmt: skip
def test_the_undead_are_immune_and_roll_no_save(arena, steps):
    fight = arena()
    bones = fight.foe("Bones", abilities="undead")
    fight.hit(fight.foe(damage="1d6", abilities=f"on hit: {steps}"), bones, 1)
    assert (bones.hp, bones.effects, len(fight.told(NoEffect))) == (19, [], 1)


@everywhere
def test_magic_resistance_is_rolled_for_each_target_before_its_save(arena):
    fight = arena()
    hag = fight.foe("Hag", abilities="hex (2 targets, spell): save spell or 5; claw: 1")
    lucky, luckless = (fight.hero(name, abilities="magic resistance 25%") for name in ("Bran", "Tess"))
    fight.cast(hag, "hex", lucky, luckless, dice="d100=25,26 d20=2")
    assert (lucky.hp, luckless.hp) == (20, 15)
    fight.cast(hag, "claw", lucky)  # which is no spell
    assert lucky.hp == 19


def test_of_two_resistances_the_better_counts():
    fight = adnd()
    elf = fight.hero(race="elf", abilities="resists sleep 10%; magic resistance 50%; magic resistance 5%")
    hag = fight.foe(abilities="lull: asleep; hex (spell): 5")
    fight.cast(hag, "lull", elf, dice="d100=90")
    fight.cast(hag, "hex", elf, dice="d100=50")
    assert (elf.effects, elf.hp) == ([], 20)
