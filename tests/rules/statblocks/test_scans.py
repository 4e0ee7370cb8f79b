"""A scanned page, or a page of a wiki, gives the figures of a clean one, or else a warning."""

import re

import pytest

from hauberk_rules.errors import Refusal
from hauberk_rules.statblocks import read

BLOCKS = [
    "Mire Raiders (3): AC 10; HD 1+1; hp 11, 10, 8; THAC0 19; #AT 1; Dmg 1-8; ML 11",
    "Here lurk two grues (AC 5, HD 1-1, hp 5 each, #AT 3, D 1-8/1-8/2-12, MV (30’), Save F 1, ML 10).",
    "Grue: AC 0; MV 15; HD 10; hp 58; THAC0 11; #AT 2; Dmg 1d10/2d8+5; SZ L",
    '5 GRUES (H.P.: 15, 2x10, 8, 5): AC 8; HD 2; Move 6"; 1 attack for 1-8 hit points of damage.',
    "Grue x1: AC 5 [14], HD 4+1 (18hp), Att 1 x bite (1d10), THAC0 15 [+4]",
]
SLIPS = {
    "I for 1": ("1", "I"),
    "l for 1": ("1", "l"),
    "O for 0": ("0", "O"),
    "S for 5": (r"(?<!^)5", "S"),
    "B for 8": ("8", "B"),
    "a wrapped line": (r"(?<=[,;:\d]) |(?<=\d[-/+])", "\n"),
    "a lost space": (r"(?<=[,;:]) ", ""),
    "a space in dice": (r"(?<=\d[-+/d])(?=\d)", " "),
    "a stop for a comma": (",(?= )", "."),
}


def figures(text):
    (reading,) = read(text)
    monster = reading.monster
    blows = [blow.damage for blow in monster.attacks]
    return reading.count, monster.ac, monster.hd, monster.hp, reading.hit_points, monster.thac0, blows


@pytest.mark.parametrize("block", BLOCKS, ids=range(len(BLOCKS)))
@pytest.mark.parametrize("slip", SLIPS)
def test_no_slip_changes_a_figure_in_silence(block, slip):
    pattern, scanned = SLIPS[slip]
    assert not read(block)[0].assumed
    for found in re.finditer(pattern, block):
        text = block[: found.start()] + scanned + block[found.end() :]
        try:
            assert figures(text) == figures(block) or read(text)[0].assumed, text
        except Refusal as refusal:
            assert "Fix it" in str(refusal), text


@pytest.mark.parametrize(
    ("scanned", "clean"),
    [
        ("Grue (AC 6, HD I-I, hp II, #AT I, D l-6, ML IO)", "Grue (AC 6, HD 1-1, hp 11, #AT 1, D 1-6)"),
        ("Grue (AC O, HD 1 +I, #AT 3, D I-811-811-8)", "Grue (AC 0, HD 1+1, #AT 3, D 1-8/1-8/1-8)"),
        (
            "GRUE: (H.P:10,7):AC 7;HD 2;3aftacks for 1-\n4 hit\npoints",
            "2 Grues: AC 7; HD 2; hp 10, 7; #AT 3; D 1-4",
        ),
        (
            "Orl, 5th level cleric—S 18,19, W18, D 17, C 16—HP.: 44; AC -1; D 1-6",
            "Orl: AC -1; C5; hp 44; D 1-6",
        ),
        ("A grue bites for 2-8 damage (AC 4, HD 4, D 2-8).", "Grue: AC 4; HD 4; D 2-8"),
        ("22 to 32 Grues: AC 7; HD 1; D 1-3", "22-32 Grues: AC 7; HD 1; D 1-3"),
    ],
)
def test_a_sure_slip_is_mended(scanned, clean):
    assert figures(scanned) == figures(clean)


@pytest.mark.parametrize(
    "text",
    [
        "Grue (AC 5; HD 4; Dmg 1-10; 12 HP; 90 XP)",
        "Grue: AC 5; HD 4; 12 HP; 1 attack; Dmg 1-10",
        "Grue: AC 5; HD 4; hp 12, I16, W10, D15; Dmg 1-10",
        "Grue: AC 5; HD 4; Dmg 1-10; hp 12 - I rolled these",
        "Grue: AC 5; HD 4; hp 12 per man; Dmg 1-10",
    ],
)
def test_clean_text_is_not_mended(text):
    assert figures(text) == figures("Grue: AC 5; HD 4; hp 12; Dmg 1-10")


def test_a_dwarfs_level_is_no_damage():
    monster = read("Orl (AC 9, D 2, hp 12, MV (40’), ML 8)")[0].monster
    assert (monster.hd, monster.attacks) == ("2", ())


def test_a_sentence_about_treasure_is_no_field():
    assert read("Treasure is in the chest.\nOrc Chief: AC 5, HD 4, Dmg 1d8")[0].monster.name == "Orc Chief"


def test_a_constriction_is_not_added_to_the_bite():
    monster = read("Grue: AC 5, HD 4, #At 1 bite + constrict, Dam 1d4 + 2d4")[0].monster
    assert [blow.damage for blow in monster.attacks] == ["1d4"]


def test_hit_points_of_damage_are_no_blows_name():
    text = "Grue: AC 6; HD 2; 3 attacks for 1-4/1-4/1-8 hit points per attack"
    monster = read(f"{text}; SA save vs. paralyzation or become immobile for 3-12 turns")[0].monster
    assert [blow.name for blow in monster.attacks] == ["", "", ""]
    assert "held 3d4 turns" in f"{monster.abilities}{monster.suggestions}"


ROWS = "|---|---|\n| AC | 7 |\n| HD | 1d4 HP |\n| Dam | 1d6 |\n| Mv | 30'; fly 180' |"


@pytest.mark.parametrize(
    "text",
    [
        f"| Statistic | 6 Fen Grues |\n{ROWS}",
        f"### 4 — Fen Grues\n| Stat | Value |\n{ROWS}\n\n6 Fen Grues.",
        f"{{: .monster #grue}}\n| | 6 Fen Grues |\n{ROWS}",
    ],
)
def test_a_table_of_one_monster_is_not_named_after_its_corner(text):
    (reading,) = read(text)
    assert (reading.monster.name, reading.count, reading.monster.hd) == ("Fen Grues", "6", "1/2")
    assert reading.monster.abilities == ("move 18", "flies")


def test_a_columns_heading_may_have_a_count():
    readings = read("| Statistic | Grue | 6 Snarks |\n|---|---|---|\n| AC | 7 | 8 |\n| HD | 2 | 1 |")
    assert [(it.monster.name, it.count) for it in readings] == [("Grue", "1"), ("Snarks", "6")]


@pytest.mark.parametrize(
    ("heading", "name", "count"),
    [
        ("GIANT\nLIZARD", "GIANT LIZARD", "1"),
        ("An ogre sits by the fire. Being strong, he hits for 3-12 (1d10+2) points", "Ogre", "1"),
        ("There are 3 ghouls in the pit. Each gnaws on old bones.", "Ghouls", "3"),
        ("Here are four crossbowmen. Each is in mail, and has a shield nearby.", "Crossbowmen", "4"),
        ("The corporal is here. He carries a shield, with a sword at his waist.", "Corporal", "1"),
        ("With him is a female bugbear equal to the male", "Female bugbear", "1"),
        ("They are fen grues", "Fen grues", "1"),
        ("There are 13 of these flying grues here", "Flying grues", "13"),
        ("The orcs dug a pit. In it is a grue.", "Grue", "1"),
        ("The orcs dug a pit. It holds a grue", "Grue", "1"),
    ],
)
def test_a_name_may_stand_far_from_its_figures(heading, name, count):
    (reading,) = read(f"{heading} (AC 7; HD 2; Dmg 1d6)")
    assert (reading.monster.name, reading.count) == (name, count)
