"""A room's treasure is picked out of its text, and every guess about it is said."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hauberk_rules.characters.things import read_items
from hauberk_rules.data.weapons import WEAPONS
from hauberk_rules.errors import Refusal
from hauberk_rules.house import House
from hauberk_rules.rulesets import RULESETS
from hauberk_rules.statblocks.kinds import well_known
from hauberk_rules.statblocks.rooms import read_room

FOES = "4 Grues (AC 6; HD 1; D 1-8)\n\nGrue Chief (AC 4; HD 3; D 1-10)"
ADND = RULESETS["adnd"](House())


def room(prose, foes=FOES):
    made = read_room("Den", f"{foes}\n\n{prose}", None, WEAPONS, well_known, well_known)
    if made.treasure:
        read_items(ADND, made.treasure, lambda sides: sides)
    return made


def table(rows):
    pairs = [row.strip().split(" => ") for row in rows.strip().split("\n")]
    return pytest.mark.parametrize(("prose", "treasure"), [(a.replace("¶", "\n"), b) for a, b in pairs])


@table("""
    The box holds 340 gold pieces and 1,200 c.p. under a cloth. => 340 gp, 1200 cp
    The chest has 200-800 gp and 1,000-6,000 cp. => 2d4 x 100 gp, 1d6 x 1000 cp
    The jar holds 2d4+1 sp, 1d6 x 1,000 cp and 30 gold. => 2d4+1 sp, 1d6 x 1000 cp, 30 gp
    In the straw is a sack (40 sp, 9 gp). => 40 sp, 9 gp
    In the straw is an urn (which holds 40 sp). => 40 sp
    The shelf holds a heap of old coins worth 75 gp. => 75 gp
    Here are two bags, each on a pole for carrying: one holds 90 sp. => 90 sp
    The chest seems empty but holds 300 gp. => 300 gp
    The strongbox (200 gp, 300 sp) lies under the bed. => 200 gp, 300 sp
    The chest holds 300 gp and 100 cp. The total value is 301 gp. => 300 gp, 100 cp
    Every surface is covered in dust, and a chest holds 500 gp. => 500 gp
    The grues, each with a spear, guard a chest of 500 gp. => 500 gp
    The sack holds 30 each of gold and silver pieces. => 30 gp, 30 sp
    The niche holds¶200¶gp in a rag. => 200 gp
    Treasure: Under the bed - 187 cp and 61 gp. => 187 cp, 61 gp
    **Treasure:** Locked chest by the wall: 2,500 sp. => 2500 sp
    Treasure (in the basket): 300 sp => 300 sp
""")
def test_coins(prose, treasure):
    assert (room(prose).treasure, room(prose).doubts) == (treasure, ())


@table("""
    The box holds three garnets (50 gp each). => 3 garnets (50 gp)
    He wears a silver chain worth 120 gp and has 5 sp. => silver chain (120 gp), 5 sp
    It holds six 100 gp pearls and a 50 g.p. opal. => 6 pearls (100 gp), opal (50 gp)
    On the table stand four plates, each worth 30 gp. => 4 plates (30 gp)
    The niche hides a horn carved with a boar and inlaid with jet (50gp). => horn (50 gp)
    She has a brooch with a cameo (her mother's; worth 800 gp). => brooch (800 gp)
    Under the bed in a rag is a comb (value: 30 gold pieces). => comb (30 gp)
    Here is a pouch with 3 large, flawless rubies (100 gp each). => 3 large flawless rubies (100 gp)
    He has a torc set with 3 opals worth 90 gp each. => 3 opals (90 gp)
    Here is a 6" tall ivory statuette that may be sold for up to 85 gp. => ivory statuette (85 gp)
    Here is a goblet of 40 gp value, and a lamp (60 g.p. value). => goblet (40 gp), lamp (60 gp)
    Here lie 3 gems (10 gp, 2 x 50 gp). => gem (10 gp), 2 gems (50 gp)
    Here lie three gems worth 10, 50 and 100 gp. => gem (10 gp), gem (50 gp), gem (100 gp)
    Here lie 5 gems: 3 worth 50 gp each and 2 worth 10 gp each. => 3 gems (50 gp), 2 gems (10 gp)
    Here lie 2 gems worth 50 gp each, 200 sp and 9 ep. => 2 gems (50 gp), 200 sp, 9 ep
    Here lie 40 discs (worth 5 gp each, total 200 gp). => 40 discs (5 gp)
    Here lie 40 discs worth 5 gp each, for a total of 200 gp. => 40 discs (5 gp)
    Here lie three spoons worth a total of 20 gp. => set of spoons (20 gp)
    Here lie 3 gems worth 100 gp each and coins totaling 15 gp. => 3 gems (100 gp), 15 gp
    The shelf has a set of dishes, and their value is 25 gp for the set. => set of dishes (25 gp)
    Two urns stand here. The urns are old and dented. Their value is 5 gp each. => 2 urns (5 gp)
    The jar holds 1,200 glass beads (1 cp each). => 1200 glass beads (1 cp)
    The jar holds 6 gems (50 gp each, 300 gp total). => 6 gems (50 gp)
    The cart holds 200 lbs. of silver ore worth 100 gp. => silver ore (100 gp)
    Here is a 30 pound statue (worth 200 gp). => statue (200 gp)
    Pelts hang on the wall (one is a sable cloak worth 450 gp). => sable cloak (450 gp)
    Here lie two sets of beads worth 1,600 and 900 gp. => set of beads (1600 gp), set of beads (900 gp)
    He has a key to the door attached to a necklace (value 100 gp). => necklace (100 gp)
    The crate holds 500 gp worth of silk. => silk (500 gp)
    A tapestry hangs on the wall. It is worth 300 gp. => tapestry (300 gp)
    Six masks hang on the wall. The masks are worth 20 gp each. => 6 masks (20 gp)
    The bowl holds 2-8 agates worth 10-40 gp each. => 2d4 agates (25 gp)
    Here lie a ruby (apparent value 900 gp) and 4 sp. => 4 sp
    The chest is full to the brim.¶| Jade cup | 70 gp | => Jade cup (70 gp)
""")
def test_things_with_a_worth(prose, treasure):
    assert (room(prose).treasure, room(prose).doubts) == (treasure, ())


@table("""
    Here lies a wand of magic missiles with 7 charges. => wand of magic missiles (7 charges)
    Here lie 2 potions of healing (400 gp each) and 12 magic arrows +1. => 2 potions of healing, 12 arrows +1
    Here lie a healing potion and 3 vials of holy water. => healing potion, 3 holy water
    Here is a scroll of cure light wounds and 3 gp. => scroll of cure light wounds, 3 gp
    Here is a scroll of two spells (sleep, web). => scroll of sleep, scroll of web
    Here is a scroll with a fireball spell on it. => scroll of fireball
    Here is a scroll of 3 spells, and a scroll tube. => scroll of 3 spells
    Here is a scroll of protection in a tube (worth 35 gp). => scroll of protection, tube (35 gp)
    Here lie a periapt of health, a bag of holding and a bag of flour. => periapt of health, bag of holding
    Here lie a rod of lordly might and a ring of the ram. => rod of lordly might, ring of the ram
    A ring of stones hides a ring of fire resistance. => ring of fire resistance
    Here lie a dagger +1 (worth 500 gp) and a +2 shield. => dagger +1, +2 shield
    Here lie three daggers +1 and 2 +1 shields. => 3 dagger +1, 2 +1 shield
    Here lies a mace +1. The mace +1 glows in the dark. => mace +1
    Here lies a wand of fear. The wand of fear is warm. => wand of fear
    The idol acts as a wand of fear, and holds 3 gp. => 3 gp
""")
def test_magic(prose, treasure):
    assert (room(prose).treasure, room(prose).doubts) == (treasure, ())


@table("""
    Each carries d6 sp. => 4d6 sp
    Each of them has 2-12 sp and 5 cp. => 8d6 sp, 20 cp
    The grues have 2d4+1 ep each, and the chief has 30 gp. => 8d4+4 ep, 30 gp
    Each grue has 1d6 sp, but the chief has 30 gp. => 4d6 sp, 30 gp
    They have 1d4 sp and 1d4 gp apiece. The well holds 9 pp. => 4d4 sp, 4d4 gp, 9 pp
    The other two grues carry 1d6 sp each. => 2d6 sp
    Each of the 5 humanoids has 1d4 x 10 cp. => 5d4 x 10 cp
    Each grue wears an earring worth 5 gp. => 4 earring (5 gp)
    Three sacks lean on the wall, each holding 100 gp. => 300 gp
    Six urns stand along the wall. Each holds 10 sp. => 60 sp
    Six urns stand along the wall. In each urn is 10 sp. => 60 sp
    Sixty-odd bats sleep here. Each of 60 nests holds 2d6 cp. => 2d6 x 60 cp
    Each grue has 2d6 sp, and a chest holds 500 gp. => 8d6 sp, 500 gp
    Treasure: 1d4 sp, 1d4 cp each => 4d4 sp, 4d4 cp
    Two bats hang here. The grues have d6 gp each, the bats have d4. => 4d6 gp, 2d4 gp
    Treasure: 1d4gp each => 4d4 gp
    Each carries d4 each of gold, silver and copper pieces. => 4d4 gp, 4d4 sp, 4d4 cp
    Two bats hang here. The grues have d4 gp each, bats 1d6 sp. => 4d4 gp, 2d6 sp
""")
def test_what_each_has_is_multiplied_and_said(prose, treasure):
    assert room(prose).treasure == treasure
    assert "times in the treasure" in room(prose).doubts[-1]


def test_each_is_no_figure_of_a_block_in_its_sentence():
    foes = "2 grues (AC 5, HD\n3, hp 10 each, D 2-8) with 2d8 gp each, and 3 snarks (AC 6, HD 2, hp 7 each)"
    assert room("", f"{foes} each with d10 sp.").treasure == "4d8 gp, 3d10 sp"


def test_each_is_the_monster_last_named():
    foes = "Grues (4): AC 6; HD 1; D 1-8; each has 1d6 sp\nSnarks (3): AC 5; HD 2; D 2-8. Each has 1d8 ep."
    assert room("", foes).treasure == "4d6 sp, 3d8 ep"


@pytest.mark.parametrize(
    ("prose", "treasure", "doubt"),
    [
        ("They will pay a ransom of 200 gp. The sack has 5 ep.", "5 ep", "“200 gp” looks like a price"),
        ("There is a 20% chance of 2d6 gp in the nest.", "", "“2d6 gp” looks like a price or a chance"),
        ("The well holds a few hundred silver pieces.", "", "tells of coins that are not in the treasure"),
        ("He will pay with a dagger +1.", "", "“dagger +1” looks like a price"),
        ("Here is a wand of fear. It takes a wand of fear.", "wand of fear, wand of fear", "more than once"),
        ("The shelf holds two cups worth 40 gp.", "2 cups (40 gp)", "read as worth 40 gp each"),
        ("Treasure: silver masks (20 gp each)", "silver masks (20 gp)", "No count is found"),
    ],
)
def test_a_guess_is_said(prose, treasure, doubt):
    assert room(prose).treasure == treasure
    assert doubt in room(prose).doubts[-1]


def test_a_count_in_dice_cannot_be_multiplied():
    made = room("Each of them has 1d6 sp.", "2d4 Grues (AC 6; HD 1; D 1-8)")
    assert (made.treasure, made.doubts) == (
        "1d6 sp",
        ("Each has “1d6 sp”, but I cannot tell how many they are, so it is once in the treasure",),
    )


@table("""
    Treasure: bag of holding, 200 gp, key to the hidden door => bag of holding, 200 gp, key to the hidden door
    Treasure: 2d4 gems (50 gp each), sword +1 (2,000 gp) => 2d4 gems (50 gp each), sword +1 (2,000 gp)
    Treasure: statue of St. Orl; 5 gp and a rope => statue of St. Orl, 5 gp, a rope
    Treasure: 120 gp in a sack, silver key, ruby 500 gp => 120 gp, silver key, ruby (500 gp)
    Treasure: shield +1, 300 g.p., 2-8 sp,¶a rope => shield +1, 300 gp, 2d4 sp, a rope
    **Hidden treasure** (in the well): 9 pp => 9 pp
    The well holds 150 pp and a mace +1.¶Treasure: 150 pp, mace +1 => 150 pp, mace +1
    He wears a fine gold ring worth 90 gp.¶Treasure: ring (90 gp) => ring (90 gp)
    The chief uses his wand of fire at once.¶Treasure: wand of fire (11 charges) => wand of fire (11 charges)
""")
def test_a_list_keeps_every_entry_and_gains_none(prose, treasure):
    assert (room(prose).treasure, room(prose).doubts) == (treasure, ())


def test_what_a_list_lacks_is_said():
    made = room("The well holds 50 pp.\nTreasure: 150 pp")
    assert made.treasure == "150 pp" and "has 50 pp too" in made.doubts[0]


@pytest.mark.parametrize(
    ("text", "treasure"),
    [
        ("3 Orc; 2 Goblin; Treasure: 30 gp in a small leather sack.", "30 gp"),
        ("3 Orc\nTreasure: 30 gp\ngoblin", "30 gp"),
        ("3 Orc; Treasure: 30 gp; 20 sp; 2 Goblin", "30 gp, 20 sp"),
        ("3 Orc\n2 Goblin\nTreasure: The chest holds chain mail +1 and 30 gp.", "30 gp, chain mail +1"),
    ],
)
def test_a_line_of_treasure_leaves_the_monsters_alone(text, treasure):
    made = read_room("Den", text, None, WEAPONS, well_known, well_known)
    assert ([band.name.title() for (band,) in made.lines], made.treasure) == (["Orc", "Goblin"], treasure)


def test_a_monster_takes_nothing_from_a_line_of_treasure():
    line = "Treasure: mace +2, 30 gp in a chest with a needle (save vs. poison or die)"
    made = room("", f"Grue: AC 6; HD 1; Dmg by weapon\n{line}")
    (grue,) = made.blocks
    assert (grue.weapon, grue.suggestions, made.prose) == (None, (), line)


@pytest.mark.parametrize(
    "prose",
    [
        "Snark: AC 7; HD 1; Dmg 1-6; SD holy water causes 2-8 damage per vial",
        "Each vial of holy water does 2-8 points of damage to them.",
        "Mule: AC 7; HD 3; Dmg 1-6; carries 4,000 gp at full speed",
        "Snark: AC 4; HD 6; Dmg 5-8; 525 EP",
        "The grues sell captives for 100 gp each.",
        "The captive will reward them with a dagger +1 and 100 gp.",
        "The captive offers a potion of healing for his life.",
        "The keeper charges 5 sp for a room.",
        "There is a 1 in 6 chance of finding 50 gp.",
        "Here lie a bag of clothing, a staff of oak and a stone of great antiquity.",
    ],
)
def test_what_is_no_treasure(prose):
    assert room(prose).treasure == ""


def test_a_hoard_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="over 100 things"):
        room(f"The vault holds a great deal: {'5 gp, ' * 101}")


PIECES = [
    *[
        "a",
        "the",
        "3",
        "two",
        "0",
        "2d6",
        "x",
        "1,000",
        "gp",
        "s.p.",
        "gold",
        "worth",
        "each",
        "total",
        "has",
        "of",
    ],
    *[
        "with",
        "and",
        "gems",
        "ring",
        "sack",
        "scroll",
        "sleep",
        "potions",
        "+1",
        "arrows",
        "(",
        ")",
        ",",
        ":",
        ".",
    ],
    *["50 gp", "(9 gp each)", "is worth", "with 5 charges", "long-and-most-curiously-wrought-and-twisted"],
]


@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_whatever_is_picked_out_can_be_looted(pieces):
    made = room(f"The cave is dark and wet. Here {' '.join(pieces)}.")
    assert len(made.lines) == 2
