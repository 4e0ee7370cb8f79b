"""A keyed room is taken whole: its heading, prose, blocks and treasure."""

import pytest

from hauberk_rules.model.items import tally
from tests.commands.test_prepared import prepare, present

BARRACKS = """14. BARRACKS: Straw lines the walls.
There are 3 mire raiders here (AC 5; HD 1; hp 7, 6, 4; D 1-8), dicing
at a table. Their leader (AC 4; HD 3; hp 16; D 2-9) snores.

The well is immune to fire. Under a loose stone are 1,200 cp and a potion of healing."""
RATS = "2 Rats (AC 7; HD 1; D 1-3)"


async def test_the_prose_is_the_gms_alone_at_loading(table):
    await prepare(table, BARRACKS)
    said = await table("/encounter start prepared:Den")
    assert "There are 3 mire raiders here, dicing at a table." in said.text
    assert not any(word in said.public for word in ("BARRACKS", "dicing", "1,200"))
    assert [name.lower() for name in await present(table)] == [
        "mire raider 1", "mire raider 2", "mire raider 3", "leader",
    ]  # fmt: skip
    fight = await table.fight()
    assert not any(one.abilities for one in fight.roster)
    assert fight.encounter.treasure == {"Den": "1200 cp, potion of healing"}


async def test_the_doubts_are_shown_again_with_the_room(table):
    await prepare(table, f"{RATS}\n\nEach of them has 2-12 sp.")
    shown = await table("/prepared show Den")
    assert "Treasure: 4d6 sp\n" in shown.text and "Each has “2d6 sp”, so it is 2 times" in shown.text


async def test_arms_in_both_the_block_and_the_prose_are_found_once(table):
    chief = "Chief (AC 4 (chain mail +1); F4; hp 20; Dmg long sword +1)"
    said = await prepare(table, f"{chief}\n\nHe has chain mail +1, a long sword +1 and a dagger +2.")
    assert "\nTreasure: dagger +2\n" in said.text


async def test_the_treasure_option_replaces_what_the_prose_gives(table):
    assert "Treasure: 5 gp\n" in (await prepare(table, BARRACKS, treasure="5 gp")).text
    assert "Treasure:" not in (await prepare(table, BARRACKS, treasure="none", replace=True)).text


@pytest.mark.parametrize(
    ("prose", "doubt"),
    [
        ("Four goblins will come if they are called.", "“Four goblins”, but the room brings none"),
        ("It is very cold in here.\n\n3 Snarks", "“3 Snarks” is not in the bestiary"),
    ],
)
async def test_what_the_prose_leaves_in_doubt_is_said(table, prose, doubt):
    assert doubt in (await prepare(table, f"{RATS}\n\n{prose}")).text


async def test_a_line_of_names_may_stand_among_prose(table):
    await prepare(table, "Area 2\n\nThe cave is dark and wet.\n\nAn ogre and two wolves")
    await table("/encounter start prepared:Den")
    assert await present(table) == ["Ogre", "Wolf 1", "Wolf 2"]


@pytest.mark.parametrize("heading", ["3. Carrion Cavern", "### 7. Ogre", "##### 1-1b: Giant Centipedes"])
async def test_a_heading_brings_nobody(table, heading):
    await prepare(table, f"{heading}\n\nThe cave is dark and wet.\n\n{RATS}")
    await table("/encounter start prepared:Den")
    assert await present(table) == ["Rat 1", "Rat 2"]


@pytest.mark.parametrize(
    "text",
    [
        "Two grues squat in the mud.\n\nThe roof is low and drips.\n\nGrue: AC 7; HD 1; D 1-3",
        "The cave is dark and wet.\n\n### 2 Grues\n\nThe roof is low and drips.\n\nGrues: AC 7; HD 1; D 1-3",
        "Cave\n- Exits: SW door.\n- The roof is low and drips.\n- 2 grues: AC 7; HD 1; D 1-3",
        "Cave\n\n* A warped door hangs here.\n* The roof drips\n* 2 grues: SZ S; AC 7; HD 1; D 1-3",
    ],
)
async def test_a_block_is_counted_wherever_the_prose_stands(table, text):
    assert "brings no" not in (await prepare(table, text)).text
    await table("/encounter start prepared:Den")
    assert await present(table) == ["Grue 1", "Grue 2"]


async def test_those_in_another_room_are_not_a_blocks_count(table):
    await prepare(table, "Ten grues sleep in room 5 and will come if called.\n\nGrue: AC 6; HD 1; Dmg 1-8")
    await table("/encounter start prepared:Den")
    assert await present(table) == ["Grue"]


async def test_a_word_like_a_monsters_name_raises_no_doubt(table):
    assert "bands”" not in (await prepare(table, f"{RATS}\n\nOn the floor lie two rusty bands of iron.")).text


async def test_a_list_of_gear_is_not_taken_for_monsters(table):
    said = await prepare(table, f"{RATS} nest in the racks, which hold:\n11 shields\n6 daggers\n3 snarks")
    assert said.text.count("brings nobody") == 1


async def test_the_hint_does_not_say_that_the_option_replaces_a_line_of_treasure(table):
    said = await prepare(table, f"{RATS}\nTreasure: The sack holds 40 gp.")
    assert "Check the treasure" in said.text and "replaces" not in said.text


async def test_a_shield_of_no_size_is_the_usual_one_and_can_be_worn(table):
    await table("/rules set rule:ruleset value:adnd", "/character create name:Bran class:fighter")
    await prepare(table, f"{RATS}\n\nUnder the bed is a shield +1.")
    await table("/encounter start prepared:Den", "/encounter join character:all", "/encounter end")
    assert "medium shield +1" in (await table(":press Loot", ":press Add treasure")).text


async def test_magic_arrows_are_said_to_be_plain_things(table):
    assert "“arrows +1” is a plain thing" in (await prepare(table, f"{RATS}\nTreasure: 12 arrows +1")).text


async def test_prose_alone_is_refused(table):
    assert "no monsters or treasure" in (await prepare(table, "The cave is dark and wet.")).text


async def test_a_count_on_the_line_before_a_block_is_its_count(table):
    assert "read as the count" in (await prepare(table, "2 Orc\nOrc: AC 2; HD 3; Dmg 1-8")).text
    await table("/encounter start prepared:Den")
    assert [(one.name, one.level) for one in (await table.fight()).roster] == [("Orc 1", 3), ("Orc 2", 3)]


async def test_a_room_keeps_its_ambush_from_behind(table):
    assert "from behind" in (await prepare(table, "1 Wolf", behind=True, distance=30)).text
    await table("/encounter start")
    await table("/encounter load prepared:Den")
    await table("/encounter load prepared:Den behind:False")
    kept, overruled = (await table.fight()).roster
    assert kept.state.at < 0 < overruled.state.at


@pytest.mark.parametrize(
    ("rest", "caster"),
    [
        (" prays with a guardian (AC 7; HD 1; D 1-6).\nSpells: command, hold person", "Orl"),
        (", 2 rats (AC 7; HD 1; D 1) and a guardian (AC 7; HD 1; D 1). Spells: command, hold person.", "Orl"),
        (" prays with a guardian (AC 7; HD 1; D 1-6; Spells: command, hold person).", "Guardian"),
        (" prays with a guardian (AC 7; C3; hp 9; D 1-6).\nSpells: command, hold person", "Guardian"),
        (" prays. A guardian (AC 7; HD 1; D 1-6) waits.\nSpells: command, hold person", "Guardian"),
    ],
)
async def test_spells_after_a_sentence_of_blocks_go_to_its_caster(table, rest, caster):
    await prepare(table, f"Orl (AC 2; C5; hp 27; D 2-7){rest}")
    await table("/encounter start prepared:Den")
    roster = (await table.fight()).roster
    assert [one.name for one in roster if "casts command, hold person" in one.abilities] == [caster]


async def test_ability_scores_are_noted_once(table):
    said = await prepare(table, "Orl (AC 2; C5; hp 27; D 2-7; S 14, I 11, W 16, D 10) prays at the altar.")
    assert said.text.count("Abilities") == 1


@pytest.mark.parametrize(
    ("typed", "things"),
    [
        ("a ring of protection +1 and a chalice (75 gp)", {"ring of protection +1": 1, "chalice": 1}),
        ("2 potions of healing and 20 gp", {"potion of healing": 2, "gp": 20}),
        ("20 gp and potion of healing", {"potion of healing": 1, "gp": 20}),
        ("opal (50 gp) and dagger +1 and two keys", {"opal": 1, "dagger +1": 1, "key": 2}),
        ("mortar and pestle", {"mortar and pestle": 1}),
        ("hand and a half sword hilt", {"hand and a half sword hilt": 1}),
        ("crown with a ruby and 2 pearls (900 gp)", {"crown with a ruby and 2 pearls": 1}),
        ("tale of a fox and a crow", {"tale of a fox and a crow": 1}),
    ],
)
async def test_and_parts_the_things_of_a_list(table, typed, things):
    await table("/rules item name:tale of a fox and a crow does:+1 defense")
    await table("/character create name:Bran class:Bull")
    before = tally((await table.who("Bran")).items)
    await table(f"/character equip character:Bran item:{typed}")
    assert tally((await table.who("Bran")).items) == before | things


async def test_a_companion_is_not_named_after_the_verb(table):
    await prepare(table, f"{RATS} lounge here with their keeper (AC 4; HD 2; D 1-8).")
    await table("/encounter start prepared:Den")
    assert await present(table) == ["Rat 1", "Rat 2", "Keeper"]
