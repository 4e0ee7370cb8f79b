"""Every row of the AD&D tables."""

import pytest

from hauberk_rules.data.classes import CLASSES, first_edition_thac0, thac0
from hauberk_rules.data.saves import item_save_needed, save_needed
from hauberk_rules.data.scores import DEFENSIVE, REACTION, Strength
from hauberk_rules.data.weapons import FIST, WEAPONS
from hauberk_rules.errors import Refusal


def spread(rows):
    """Read `1-2: 14 16; 3: 13 15` as {1: (14, 16), 2: (14, 16), 3: (13, 15)}."""
    table = {}
    for row in rows.split(";"):
        scores, figures = row.split(":")
        first, _, last = scores.partition("-")
        table |= dict.fromkeys(range(int(first), int(last or first) + 1), tuple(map(int, figures.split())))
    return table


@pytest.mark.parametrize(
    ("group", "by_level"),
    [
        ("warrior", "20 19 18 17 16 15 14 13 12 11 10  9  8  7  6  5  4  3  2  1  0 -1"),
        ("priest",  "20 20 20 18 18 18 16 16 16 14 14 14 12 12 12 10 10 10  8  8  8  6"),
        ("rogue",   "20 20 19 19 18 18 17 17 16 16 15 15 14 14 13 13 12 12 11 11 10 10"),
        ("wizard",  "20 20 20 19 19 19 18 18 18 17 17 17 16 16 16 15 15 15 14 14 14 13"),
    ],
)  # fmt: skip
def test_second_edition_thac0(group, by_level):
    assert [thac0(group, level) for level in range(1, 23)] == list(map(int, by_level.split()))


@pytest.mark.parametrize(
    ("group", "rows"),
    [
        ("warrior", "1-2: 20; 3-4: 18; 5-6: 16; 7-8: 14; 9-10: 12; 11-12: 10; 13-14: 8; 15-16: 6; 17-40: 4"),
        ("rogue", "1-4: 21; 5-8: 19; 9-12: 16; 13-16: 14; 17-20: 12; 21-40: 10"),
        ("wizard", "1-5: 21; 6-10: 19; 11-15: 16; 16-20: 13; 21-40: 11"),
    ],
)
def test_first_edition_thac0(group, rows):
    assert {level: (first_edition_thac0(group, level),) for level in range(1, 41)} == spread(rows)


def test_each_class_has_its_group():
    groups = {
        "warrior": "fighter paladin ranger",
        "priest": "cleric druid",
        "rogue": "thief bard",
        "wizard": "mage illusionist",
    }
    assert {name: group for group, names in groups.items() for name in names.split()} == CLASSES


def test_dexterity_gives_a_reaction_and_a_defensive_adjustment():
    assert {score: (REACTION[score], DEFENSIVE[score]) for score in range(1, 26)} == spread("""
        1: -6 +5; 2: -4 +5; 3: -3 +4; 4: -2 +3; 5: -1 +2; 6: 0 +1; 7-14: 0 0; 15: 0 -1; 16: +1 -2;
        17: +2 -3; 18: +2 -4; 19-20: +3 -4; 21-23: +4 -5; 24-25: +5 -6""")


def test_strength_adjusts_hit_and_damage():
    assert {score: Strength.read(str(score)).adjustments for score in range(1, 26)} == spread("""
        1: -5 -4; 2: -3 -2; 3: -3 -1; 4-5: -2 -1; 6-7: -1 0; 8-15: 0 0; 16: 0 +1; 17: +1 +1; 18: +1 +2;
        19: +3 +7; 20: +3 +8; 21: +4 +9; 22: +4 +10; 23: +5 +11; 24: +6 +12; 25: +7 +14""")


def test_exceptional_strength():
    read = {share: Strength.read(f"18/{share % 100:02}").adjustments for share in range(1, 101)}
    assert read == spread("1-50: +1 +3; 51-75: +2 +3; 76-90: +2 +4; 91-99: +2 +5; 100: +3 +6")


@pytest.mark.parametrize(
    ("typed", "written"), [("16", "16"), ("18 / 76", "18/76"), ("18(00)", "18/00"), ("18/5", "18/05")]
)
def test_strength_is_written_the_usual_way(typed, written):
    assert str(Strength.read(typed)) == written


@pytest.mark.parametrize("typed", ["0", "26", "17/50", "18/101", "strong", ""])
def test_impossible_strength_is_refused(typed):
    with pytest.raises(Refusal, match="Strength"):
        Strength.read(typed)


SAVES = {
    "warrior": """0: 16 18 17 20 19; 1-2: 14 16 15 17 17; 3-4: 13 15 14 16 16; 5-6: 11 13 12 13 14;
        7-8: 10 12 11 12 13; 9-10: 8 10 9 9 11; 11-12: 7 9 8 8 10; 13-14: 5 7 6 5 8; 15-16: 4 6 5 4 7;
        17-40: 3 5 4 4 6""",
    "priest": """1-3: 10 14 13 16 15; 4-6: 9 13 12 15 14; 7-9: 7 11 10 13 12; 10-12: 6 10 9 12 11;
        13-15: 5 9 8 11 10; 16-18: 4 8 7 10 9; 19-40: 2 6 5 8 7""",
    "rogue": """1-4: 13 14 12 16 15; 5-8: 12 12 11 15 13; 9-12: 11 10 10 14 11; 13-16: 10 8 9 13 9;
        17-20: 9 6 8 12 7; 21-40: 8 4 7 11 5""",
    "wizard": """1-5: 14 11 13 15 12; 6-10: 13 9 11 13 10; 11-15: 11 7 9 11 8; 16-20: 10 5 7 9 6;
        21-40: 8 3 5 7 4""",
}


@pytest.mark.parametrize("group", SAVES)
def test_saving_throws(group):
    columns = ("death", "wand", "petrification", "breath", "spell")
    for level, row in spread(SAVES[group]).items():
        assert tuple(save_needed(group, level, against) for against in columns) == row, level


@pytest.mark.parametrize(
    ("material", "row"),
    [
        ("cloth", [12, None, 19, 16, 13, 2, 18, 2]),
        ("leather", [10, 3, 19, 6, 4, 3, 13, 2]),
        ("metal", [13, 7, 17, 6, 2, 2, 12, 2]),
    ],
)
def test_item_saves(material, row):
    elements = "acid crushing disintegration magical-fire fire cold lightning electricity"
    assert [item_save_needed(material, element) for element in elements.split()] == row


WEAPON_LIST = """
    battle axe        M  7 1d8   1d8   melee
    hand axe          M  4 1d6   1d4   melee thrown
    club              M  4 1d6   1d3   melee thrown
    dagger            S  2 1d4   1d3   melee thrown
    knife             S  2 1d3   1d2   melee thrown
    flail             M  7 1d6+1 2d4   melee
    mace              M  7 1d6+1 1d6   melee
    pick              M  7 1d6+1 2d4   melee
    morning star      M  7 2d4   1d6+1 melee
    warhammer         M  4 1d4+1 1d4   melee thrown
    quarterstaff      L  4 1d6   1d6   melee
    sickle            S  4 1d4+1 1d4   melee
    spear             M  6 1d6   1d8   melee thrown
    javelin           M  4 1d6   1d6   melee thrown
    short bow         M  7 1d6   1d6   missile
    long bow          L  8 1d6   1d6   missile
    short sword       S  3 1d6   1d8   melee
    long sword        M  5 1d8   1d12  melee
    broad sword       M  5 2d4   1d6+1 melee
    scimitar          M  5 1d8   1d8   melee
    bastard sword     M  6 1d8   1d12  melee
    two-handed sword  L 10 1d10  3d6   melee
    trident           L  7 1d6+1 3d4   melee
    pike              L 13 1d6   1d12  melee
    bardiche          L  9 2d4   2d6   melee
    glaive            L  8 1d6   1d10  melee
    halberd           L  9 1d10  2d6   melee
    heavy lance       L  8 1d8+1 3d6   melee
    dart              S  2 1d3   1d2   thrown
    sling             S  6 1d4+1 1d6+1 missile
    hand crossbow     S  5 1d3   1d2   missile
    light crossbow    M  7 1d4   1d4   missile
    heavy crossbow    M 10 1d4+1 1d6+1 missile
"""


def test_the_weapon_list():
    listed = {
        f"{name} {kind.size} {kind.speed} {kind.damage} {kind.against_large} {' '.join(kind.uses)}"
        for name, kind in WEAPONS.items()
    }
    assert listed == {" ".join(line.split()) for line in WEAPON_LIST.strip().splitlines()}
    assert (FIST.size, FIST.damage, FIST.against_large) == (None, "1d2", "1d2")
