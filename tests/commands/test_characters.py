from io import BytesIO

import pytest
from PIL import Image


async def test_a_new_character_has_the_defaults(table):
    await table("/character create name:Pip class:terry hp:7")
    assert (await table("/character sheet")).text.splitlines()[2:] == [
        "7/7 hp · THAC0 20, AC 5",
        "Str 10 · Dex 10 · Con 10 · speed +0 · medium · repair 10",
        "Saves: death 13, wand 14, petrification 12, breath 16, spell 15",
    ]


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("name:bran class:Bull hp:5", "already a character"),
        ("name:all class:Bull hp:5", "group of targets"),
        (f"name:{'x' * 61} class:Bull hp:5", "60 characters"),
        ("name:Pip class:fighter hp:5", "Add ruleset:howley or ruleset:adnd, or choose Bull, Miner"),
        ("name:Pip class:Bull hp:0", "1 to 9,999"),
        ("name:Pip class:Bull hp:5 level:41", "0 to 40"),
        ("name:Pip class:Bull hp:5 str:17/50", "18/76"),
        ("name:Pip class:Bull hp:5 weapon:long", "long bow or long sword"),
        ("name:Pip class:Bull hp:5 weapon:swrod", "no weapon"),
        ("name:Pip class:Bull hp:5 offhand:dagger", "two weapons"),
        ("name:Pip class:Bull hp:5 armor:leather +1", "magic armor"),
        ("name:Pip class:thief hp:5 ep:3 ruleset:howley", "no evasion points"),
    ],
)
async def test_a_bad_character_is_refused_with_the_cause(party, options, why):
    assert why in await party.refuses(f"/character create {options}")


async def test_a_player_has_at_most_fifty(table):
    await table(*(f"/character create P{number} Bull 5" for number in range(50)))
    assert "at most 50" in await table.refuses("/character create More Bull 5")


async def test_the_active_character_is_the_last_made_or_chosen(party):
    await party(":as alice", "/character create Pip Miner 5")
    assert (await party("/character sheet")).text.startswith("Pip")
    assert (await party("/character use bran", "/character list")).text.startswith("⭐ Bran")
    assert (await party("/character delete", "/character sheet")).text.startswith("Pip")


async def test_a_new_maximum_keeps_the_wound(fight):
    await fight(
        "/encounter damage Tess 4",
        "/encounter end",
        "/character edit Tess hp:30",
        "/character edit Bran hp:30",
    )
    assert [(await fight.who(name)).hp for name in ("Tess", "Bran")] == [26, 30]


async def test_the_gm_is_shown_downtime_and_hand_changes_once(fight):
    await fight("/encounter set Bran item:torso points:15", "/encounter end", ":as alice")
    await fight("/rest 3", ":dice d20=20,1", "/repair torso", "/repair torso")
    await fight("/character edit hp:25", "/character edit hp:99 str:18/00", "/character equip shield:copper")
    said = await fight(":as gm", "/encounter start", "/encounter join Bran")
    assert "Since its last fight: 3 days of rest, 8 hours of repair" in said.public
    assert "New gear: copper shield\nChanged by hand: hp 20 → 99; str 10 → 18/00" in said.public
    assert "\n" not in (await fight("/encounter end", "/encounter start", "/encounter join Bran")).public


async def test_a_character_is_in_one_fight_of_its_own_ruleset(fight):
    await fight(":in cellar", "/encounter start ruleset:howley")
    assert "another channel" in await fight.refuses("/encounter join Bran")
    await fight("/character create Pip Bull 5")
    assert "HiveWorld character" in await fight.refuses("/encounter join Pip")
    await fight("/character create Ida mage 5 ruleset:howley", "/encounter join Ida", "/encounter next")
    assert (await fight.turn(), (await fight(":in table")) and await fight.turn()) == (
        (1, "Ida"),
        (1, "Bran"),
    )


async def test_equip_takes_from_the_pack_and_says_when_a_piece_is_new(fight):
    await fight("/encounter set Bran item:head points:4", "/encounter end", ":as alice")
    assert "Brand new: copper" in (await fight("/character equip armor:copper location:head")).public
    assert "Brand new" not in (await fight("/character equip armor:leather")).public
    assert (await fight.who("Bran")).wearing("head").points == 4


async def test_loot_keeps_its_wear_and_a_second_club_is_numbered(fight):
    await fight("/character equip Bran weapon:club", "/encounter set Raider item:club fumbles:2")
    await fight("/encounter damage Raider 999", "/character give item:club to:Bran from:Raider")
    assert {arm.name: arm.fumbles for arm in (await fight.who("Bran")).weapons} == {
        "long sword": 0,
        "club": 0,
        "club 2": 2,
    }


async def test_the_end_of_a_fight_gives_the_bill_and_buttons_that_start_the_jobs(fight):
    await fight("/encounter set Bran item:torso points:15", "/encounter damage Raider 999")
    said = await fight("/encounter end")
    assert "Slain: Raider" in said.public
    assert "4 hours of repair: torso" in said.public
    await fight(":as bob")
    await fight.refuses(":press Repair torso (Bran)")
    failed = await fight(":as alice", ":dice d20=11,10", ":press Repair torso (Bran)")
    assert "4 hours: nothing is mended" in failed.public
    assert "15 → 19 points, and its maximum is now 19" in (await fight(":press Try again")).public


async def test_repair_lists_each_jobs_hours_chance_and_loss(fight):
    await fight(
        "/encounter set Bran item:torso points:15", "/encounter end", "/character edit Tess repair:16"
    )
    said = await fight(":as alice", "/repair smith:Tess")
    assert "torso, 4 hours: leather 15 → 19 points, maximum 20 → 19" in said.text
    assert "80%" in said.text
    assert "at their word" in await fight.refuses(":press Repair torso")
    assert (await fight(":press Ask Tess")).pings == ["@bob"]
    assert "not yours" in await fight.refuses(":press Take the job")
    said = await fight(":as bob", ":dice d20=16", ":press Take the job")
    assert "Tess repairs Bran's leather torso" in said.public
    await fight(":as alice")


async def test_the_sheets_picture_follows_the_wear(fight):
    async def torso_color():
        return Image.open(BytesIO((await fight("/character sheet Bran")).file.data)).getpixel((310, 200))

    colors = [await torso_color()]
    for points in (12, 5, 0):
        await fight(f"/encounter set Bran item:torso points:{points}")
        colors.append(await torso_color())
    assert len(set(colors)) == 4
    assert "torso: leather (0/20 points)" in (await fight("/character sheet Bran")).text


async def test_a_fight_of_ones_own_does_not_wipe_what_was_changed_by_hand(party):
    await party(":as alice", "/character edit hp:50", "/encounter start", "/encounter join")
    await party("/character edit hp:99", "/encounter end", ":as gm", "/encounter start")
    said = await party("/encounter join Bran")
    assert "hp 20 → 50; in a fight run by its player: entering at 50 hp" in said.public


async def test_on_its_turn_a_character_comes_before_the_active_one(fight):
    await fight(":as alice", "/character create Spare Miner 5")
    assert (await fight("/character drop long sword")).public.startswith("Bran drops")


async def test_a_monsters_own_hide_is_not_loot(table):
    await table("/rules set ruleset howley", "/character create Ida mage 5", "/encounter start")
    await table("/encounter join", "/encounter add Wolf")
    assert "own hide" in await table.refuses("/character give item:body to:Ida from:Wolf")


@pytest.mark.parametrize("ruleset", ["howley", "adnd"])
async def test_a_character_made_for_a_fight_is_led_to_its_ruleset(table, ruleset):
    await table(f"/encounter start ruleset:{ruleset}")
    assert "Join" in (await table("/character create Ed fighter/mage 10")).buttons
    await table("/character create Bo Bull 10")  # as the house rule has it
    assert [(await table.who(name)).ruleset for name in ("Ed", "Bo")] == [ruleset, "hiveworld"]
    assert "ruleset:" not in await table.refuses("/character create Al Bull 10 join:True")
    await table("/character create Al fighter 10 join:True")
    assert [(one.name, one.ruleset) for one in (await table.fight()).roster] == [("Al", ruleset)]
