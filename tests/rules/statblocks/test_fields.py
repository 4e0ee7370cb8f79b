"""Each field, in the forms it is printed in."""

import pytest

from hauberk_rules.errors import Refusal
from hauberk_rules.statblocks import read, write_routine


def grue(fields, **options):
    (reading,) = read(f"Grue: {fields}", **options)
    return reading


@pytest.mark.parametrize(
    ("text", "ac"),
    [
        ("AC -2", -2),
        ("AC–2", -2),
        ("AC 7 [12]", 7),
        ("Armour Class: 0", 0),
        ("AC5²", 5),
        ("AC 5 (9)", 5),
        ("AC 12 [7]", 7),
        ("AC 14 (6)", 6),
        ("AC 4 (scales)", 4),
        ("AC 4 (mail +1)", 4),
    ],
)
def test_armor_class(text, ac):
    reading = grue(f"{text}; HD 1")
    assert reading.monster.ac == ac
    assert not any("AC" in phrase.split() for phrase in reading.assumed)


@pytest.mark.parametrize("save", ["Save As: Fighter: 2", "Sv F2", "#At 1 mace, Dam 1d8, Mv 20'"])
def test_basic_fantasys_ascending_armor_class_is_converted_and_noted(save):
    reading = grue(f"AC 14, HD 2, {save}")
    assert reading.monster.ac == 6
    assert "AC 14 ascending" in reading.monster.note


@pytest.mark.parametrize("text", ["5 or 9", "5/3/7", "head 5, belly 8"])
def test_the_first_of_several_armor_classes_is_used_and_named(text):
    reading = grue(f"AC {text}; HD 1")
    assert reading.monster.ac == 5
    assert f"AC “{text}”: read as 5" in reading.assumed


@pytest.mark.parametrize(
    ("text", "hd", "hp"),
    [
        ("HD 3**", "3", None),
        ("HD 3 + 1", "3+1", None),
        ("HD 1—1", "1-1", None),
        ("HD ½", "1/2", None),
        ("HD ¼", "1/4", None),
        ("HD 1-4 hp", "1/2", "1d4"),
        ("HD 40 hit points", None, "40"),
        ("HD 4+1d4", "4", "4d8+1d4"),
        ("HD 2 (+1d10 hp)", "2", "2d8+1d10"),
        ("HD 12+2-7", "12", "12d8+1d6+1"),
        ("HD 1/6", "1/6", None),
        ("Hit Dice: 1 Hit Point", "1/2", "1"),
        ("Hit Dice 3 hp 14", "3", "14"),
        ("HD 2d10", "2", "2d10"),
        ("HD 2 (9hp)", "2", "9"),
        ("HD 2 (hp 9)", "2", "9"),
        ("2 HD; 9 hp", "2", "9"),
        ("HD 4 (15hp - a veteran)", "4", "15"),
        ("F2 (9hp)", "2", "9"),
        ("HTK: 4+3 (25)", "4+3", "25"),
        ("HD l+1", "1+1", None),
        ("HD 3-8; hp 27", "6", "27"),
        ("HD 1-7 HP", None, "1d7"),
        ("HD 2; SA bites as 6 HD monster", "2", None),
        ("F4; hp 22", "4", "22"),
        ("hm F4/T3; hp 22", "4", "22"),
        ("4th-level thief; hp 22", "4", "22"),
        ("Level: 4; hp 22", "4", "22"),
        ("hp 22; S 9, I 10, W 8, D 14, C 12, Ch 7", None, "22"),
        ("hp 2-8 each", None, "2d4"),
        ("hp 1,200", None, "1200"),
    ],
)
def test_hit_dice_and_points(text, hd, hp):
    monster = grue(f"AC 5; {text}; Dmg 1d6").monster
    assert (monster.hd, monster.hp) == (hd, hp)


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("Grues: AC 5; hp 7, 5, 3", (7, 5, 3)),
        ("Grues: AC 5, hp 7 and 5, Dmg 1", (7, 5)),
        ("Grues: AC 5; hp 2x7, 3", (7, 7, 3)),
        ("Grues: AC 5; hp 7 (x2), 3", (7, 7, 3)),
        ("Grues (3): AC 5; hp 2 at 7, 1 at 3", (7, 7, 3)),
        ("Grues (3): AC 5; hp 7x2, 3", (7, 7, 3)),
    ],
)
def test_listed_hit_points_give_the_count(text, listed):
    (reading,) = read(text)
    assert (reading.count, reading.hit_points, reading.monster.hp) == (str(len(listed)), listed, None)


@pytest.mark.parametrize("text", ["THAC0 17", "THACO: 17", "Thac0 17 [+2]", "To hit AC 0: 17"])
def test_thac0(text):
    assert grue(f"AC 5; {text}").monster.thac0 == 17


@pytest.mark.parametrize(
    ("text", "routine"),
    [
        ("#AT 3; D 1-3/1-3/1-6", "1d3/1d3/1d6"),
        ("#AT 2; Dmg 1d6", "1d6/1d6"),
        ("#AT 3; Dmg 1 each", "1/1/1"),
        ("Att 2 claws/1 bite; Damage 1d4/1d8", "claw 1d4/claw 1d4/bite 1d8"),
        ("Att 2 × claw (1d4), 1 × bite (1)", "claw 1d4/claw 1d4/bite 1"),
        ("Att 3 (1d4/1d4/1d8)", "1d4/1d4/1d8"),
        ("Att [2 × claw (1d4), 1 × bite (2d6)] or breath", "claw 1d4/claw 1d4/bite 2d6"),
        ("#AT 1 or 2; Dmg 1d4/1d6", "1d4/1d6"),
        ("Dmg 1d8 or by weapon", "1d8"),
        ("Dmg 1d6 (mace)", "mace 1d6"),  # not the catalogue's dice
        ("Dmg By weapon +1", "weapon 1d6+1"),
        ("#AT two; Dmg 1 to 6", "1d6/1d6"),
        ("#AT 1/2 rounds; D/A: ld6", "1d6"),
        ("#AT 3; Dmg claw/claw/bite 1-4/1-4/2-8", "1d4/1d4/2d4"),
        ("#AT 2; Dmg 1-6 and rot/3-12 (1d10 + 2)", "1d6/1d10+2"),
        ("Dmg 1d8 + 2 Strength bonus", "1d8+2"),
        ("Melee: horn (2d4)", "horn 2d4"),
        ("hp 9\neach: #AT 2; D 1-4\nTHAC0 19", "1d4/1d4"),
        ("#AT 2 paws, 1 bite + hug; Dmg 1d3 paw, 1d8 bite, 2d6 hug", "paw 1d3/paw 1d3/bite 1d8"),
        ("#AT 1 bite, 2 stingers; Dmg 1d4 + venom sting, 2d4 bite", "bite 2d4/stinger 1d4/stinger 1d4"),
        ("#AT 1 bite, 1 gaze; Dmg 1d6 bite + gaze", "bite 1d6"),
        ("#AT 1 tongue or 1 bite; Dmg tongue grab or 1d8 bite", "bite 1d8"),
        ("#AT 1 bite or spit, 1 tail; Dmg 2d6 bite or spit, 1d4 tail", "bite 2d6/tail 1d4"),
        ("#AT 2 claws, 1 bite; Dmg 1d2 claw, 1d6 bite, all with rot", "claw 1d2/claw 1d2/bite 1d6"),
        ("#AT 2; Dmg 1d6, poison", "1d6/1d6"),
        ("#AT 2; Dmg 1d6/special", "1d6"),
        ("Att 2 spurs (1d2) 1 peck (1d8)", "spur 1d2/spur 1d2/peck 1d8"),
        ("Att 1×weapon (1d10 or by weapon)", "weapon 1d10"),
        ("Att 1 × claw (1d3), ram: 1 × butt (2d4)", "claw 1d3/butt 2d4"),
        ("Att 1 bite per head (1d6)", "bite 1d6"),
        ("Atk club +3 melee (1d4+2)", "club 1d4+2"),
        ("2 attacks for 2-12/2-12", "2d6/2d6"),
        ("DM 1-10 (+4)", "1d10+4"),
        ("Dmg 1-8 +2 (magic) +3 (strength)", "1d8+5"),
        ("#AT 5/4; Dmg 1-6", "1d6"),
        ("Dmg 1-6 or by weapon (2-12 + 7)", "weapon 2d6+7"),
        ("#AT 2 + weapon; Dmg 1-4/1-4 + by weapon", "1d4/1d4/weapon 1d6"),
        ("SD hit only by clubs", ""),
        ("Dmg 1d6+1d4", "1d6+1d4"),
        ("Dmg 1d4 + 1 point of Strength", "1d4"),
        ("Dmg by weapon (+4 damage from might)", "weapon 1d6+4"),
        ("Dmg by weapon (+3 to hit)", "weapon 1d6"),
        ("Dmg 1d8 (+2 for Strength)", "1d8+2"),
        ("Dmg 1d8+2 (+2 for Strength)", "1d8+2"),
        ("Dmg long sword +1 (+1 to hit, +3 damage)", "long sword 1d8+4"),
        ("#AT 1; Dmg 1d8+3/1d12+3 (long sword)", "long sword 1d8+3"),
        ("#AT 1 touch; Dmg life drain (2 levels)", "touch 0"),
        ("Dmg ages 10-40 years", ""),
        ("Att 2 × hands (1d4/1d6)", "hand 1d4/hand 1d6"),
        ("Att 1 × horn or 1 × kick (1d8 or 1d4)", "horn 1d8"),
        ("Att 1 × bite + spray (1d6 + rash)", "bite 1d6"),
        ("Atk 2*lash 1d4", "lash 1d4/lash 1d4"),
        ("At 2; D 1-4", "1d4/1d4"),
        ("Dmg bite 1-4, then saps 1-6 points of blood per round", "bite 1d4"),
        ("Dmg bite 1d4, squeezes for 2d4/round", "bite 1d4"),
        ("Dmg touch 1d6, fly 12", "touch 1d6"),
        ("#AT 2 or 1", ""),
        ("S: 15 I: 12 W: 17 D: 11 Co: 14 Ch: 10", ""),
        ("#AT 1 (bite)", ""),
        ("#AT 0; Dmg Nil", ""),
        ("S 15, D 16, C 12", ""),
        ("SV D12 W13 P14 B15 S16", ""),
    ],
)
def test_natural_attacks(text, routine):
    monster = grue(f"AC 5; HD 2; {text}").monster
    assert (write_routine(monster.attacks), monster.weapon) == (routine, None)


@pytest.mark.parametrize(
    ("text", "weapon", "swings"),
    [
        ("Dmg 1d8 (long sword +1, +3 vs. undead)", "long sword +1", 1),
        ("Dmg Longsword", "long sword", 1),
        ("Dmg 1-6 (staff)", "quarterstaff", 1),
        ("Weapons: flail, sling", "flail", 1),
        ("Dmg by weapon (+1 dagger)", "dagger +1", 1),
        ("Dmg by weapon; AL N; leather, short sword +2", "short sword +2", 1),
        ("#AT 2; Dmg by weapon (spear)", "spear", 2),
        ("Dmg rusty battle-axe or dagger", "battle axe", 1),
        ("Dmg long sword +1", "long sword +1", 1),
        ("Dmg 1d8 (long sword +1)", "long sword +1", 1),
        ("Att +2 dagger (1d4+2)", "dagger +2", 1),
        ("Att 1 × spear (1d6)", "spear", 1),
        ("#AT 2 long sword (1d8/1d12)", "long sword", 2),
        ("#AT 2; Dmg by weapon; Weapon: spear", "spear", 2),
        ("Att 1 club; Dmg by weapon", "club", 1),
        ("#AT 2; Dmg short bow", "short bow", 1),  # its rate of fire is the two shots
    ],
)
def test_weapons_are_wielded(text, weapon, swings):
    monster = grue(f"AC 5; HD 1; {text}").monster
    assert (monster.weapon, monster.swings, monster.attacks) == (weapon, swings, ())


def test_a_servers_own_weapon_is_wielded():
    assert grue("AC 5; Dmg eel spike", weapons=["Eel Spike"]).monster.weapon == "Eel Spike"


@pytest.mark.parametrize("rider", ["+ disease", "+ 1 year", "plus rot"])
def test_an_unknown_rider_is_noted_without_a_warning(rider):
    reading = grue(f"AC 5; HD 1; Dmg 2-8 {rider}")
    assert write_routine(reading.monster.attacks) == "2d4"
    assert reading.monster.note == f"Dmg 2-8 {rider}"
    assert reading.assumed == ()


@pytest.mark.parametrize(
    "text",
    [
        *["Dmg 1d6 or by weapon", "Dmg Nil", "#AT 8; Dmg confusion", "#AT 3/2; Dmg 1d8", "Dmg 1d6 or 1d8"],
        *["#AT 1; Dmg spear 1-6, dagger 1-4", "Dmg 2d4, surprise on 1-3", "Dmg by weapon; AL N; club, sling"],
    ],
)
def test_what_is_plainly_printed_gets_no_warning(text):
    assert grue(f"AC 5 (9); HD 3; {text}").assumed == ()


@pytest.mark.parametrize(("text", "ac"), [("as armor worn", None), ("chain mail +1 and shield", 4)])
def test_armor_class_in_words(text, ac):
    reading = grue(f"AC {text}; HD 1; Dmg 1")
    assert reading.monster.ac == ac
    assert reading.assumed == (f"AC “{text}”: read as {ac or 'unarmored'}",)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("HD 3; Dmg 1", "no AC, so unarmored"),
        ("AC 5; Dmg 1d6; SA +2 damage from might", "“+2 damage” adds nothing to Dmg"),
        ("AC 15; HD 2", "AC 15 is read as ascending, which is AC 4"),
        ("AC 5; hp 30", "no HD, so THAC0 20"),
        ("AC 5; HD varies", "HD “varies”: only a note"),
        ("AC 5; HD 1; THACO I3", "THAC0 “I3”: read as 13"),
        ("AC 5; HD 1; THACO 20r", "THAC0 “20r”: read as 20"),
        ("AC 5; HD 2; SD glows, AC 3", "“AC 3” is only a note"),
        ("AC 5; HD 2. It carries a halberd.", "Weapon halberd, the first that the text names"),
        ("AC 5; HD 2; Dmg spear; Str 18/50", "“Str 18” adds nothing to Dmg"),
        ("AC 5; Dmg 1", "no HD or hp, so 1d8 hit points"),
        ("AC 5; HD 1; Dmg see below", "no damage dice, so it has no attack of its own"),
        ("AC 5; HD 12; hp 2", "HD “12”: kept, though it cannot give as few as 2 hp"),
        ("AC 5; Dmg By weapon", "Dmg “By weapon”: 1d6 is assumed"),
        ("AC 5; #AT 1/2; Dmg 1d8", "#AT “1/2”: read as 1"),
        ("AC 5; #AT 3; Dmg 1d4/1d8", "Dmg “1d4/1d8”: #AT gives 3 attacks, so the first is repeated"),
        ("AC 5; #AT 1 bite; Dmg 1d4 bite, 1d6 claw", "Dmg “1d4 bite, 1d6 claw”: #AT has no blow for the 1d6"),
        ("AC 5; #AT 2-5; Dmg 1d8", "#AT “2-5”: read as 2"),
        ("AC 5; #AT 1; Dmg 1d6/1d8", "Dmg “1d6/1d8”: #AT allows only the first 1"),
        ("AC 5; Att gore (1d6), bite", "#AT “gore (1d6), bite”: no damage for the “bite”"),
        ("AC 5; Dmg 1d6; 2d6 on a charge", "“2d6 on a charge” is only a note"),
        ("AC 5; hp 15/22", "hp “15/22”: read as 2 monsters"),
        ("AC 5; HD 1; THAC0 IS", "THAC0 “IS”: read as 15"),
        ("AC 5; HD 1; SZ S-L", "SZ “S-L”: read as small"),
        ("AC 5; HD 1; SZ varies", "SZ “varies”: read as medium"),
    ],
)
def test_guesses_are_named(text, phrase):
    assert phrase in grue(text).assumed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Grue: AC 5; HD z2", "HD “z2”"),
        ("Grue: AC 35; HD 2", "AC 35 looks like ascending"),
        ("Grue: AC 5; HD 2; AC 3; HD 4", "AC and HD are given twice"),
        ("Grue: AC 5; hp 10000", "hp must be from 1 to 9,999"),
        ("Grue: AC 5; #AT 21; Dmg 1", "attacks must be from 0 to 20"),
        ("Grue: AC 5; Dmg q-6", "Dmg “q-6”"),
        ("Grue (201): AC 5; HD 1", "monsters must be from 1 to 200"),
    ],
)
def test_a_refusal_names_the_monster_and_the_field(text, message):
    with pytest.raises(Refusal, match=f"^“Grue”: .*{message}"):
        read(f"Mudling: AC 7; HD 1\n{text}")
