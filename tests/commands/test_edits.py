"""An edit does what was typed, to everyone who was named, and loses nothing."""

import pytest

CRONE = "/bestiary add text:Crone: AC 5; HD 3; hp 14; THAC0 15; Dmg 1-6/1-6; XP 420"


async def entry(table, name):
    return (await table.stored()).by_kind["monster"][name]


@pytest.mark.parametrize(
    ("options", "figures"),
    [
        ("hp:+7 ep:+2 xp:+1,500", (27, 8, 2_500)),
        ("hp:-7 ep:− 2 xp:–500", (13, 4, 500)),
        ("hp:7 ep:2 xp:500", (7, 2, 500)),
    ],
)
async def test_a_signed_figure_adds_to_a_character(party, options, figures):
    await party("/character edit Bran xp:1000", f"/character edit Bran {options}")
    bran = await party.who("Bran")
    assert (bran.max_hp, bran.max_ep, bran.xp) == figures


@pytest.mark.parametrize(
    ("options", "why"),
    [("hp:-20", "hp is 20, and after -20 it must be from 1"), ("xp:1.5", "whole number"), ("ep:", "a value")],
)
async def test_a_figure_that_cannot_be_is_refused(party, options, why):
    assert why in await party.refuses(f"/character edit Bran {options}")


async def test_setting_adds_too_but_hit_points_can_be_below_zero(gathered):
    await gathered("/encounter set Bran hp:-2 ep:-2", "/encounter set Bran hp:+5 ep:+1")
    bran = await gathered.who("Bran")
    assert (bran.hp, bran.ep) == (3, 5)


@pytest.mark.parametrize(
    ("name", "typed", "hp"),
    [("crone", "+3", "17"), ("crone", "-3", "11"), ("crone", "none", None), ("gnoll", "+1d4", "2d8+1d4"),
     ("guard", "+3", "1d8+4")],
)  # fmt: skip
async def test_signed_hit_points_add_to_an_entrys_number_or_dice(table, name, typed, hp):
    await table(CRONE, f"/bestiary edit {name} hp:{typed}")
    assert (await entry(table, name)).hp == hp


async def test_signed_figures_add_to_a_monster_as_it_joins_and_after(table):
    await table(CRONE, "/encounter start", "/encounter add Crone hp:+6 xp:-20 ep:+2")
    crone = await table.who("Crone")
    assert (crone.hp, crone.xp, crone.ep) == (20, 400, 2)
    await table("/encounter add Mote hd:2 damage:1 xp:+5", "/encounter add Wisp hd:2 damage:1")
    await table("/character edit Wisp xp:+5")
    assert (await table.who("Mote")).xp == (await table.who("Wisp")).xp == 40


async def test_editing_an_entry_erases_no_other_figure_and_says_which_still_count(table):
    assert "in force: hp 14, THAC0 15, XP 420" in (await table(CRONE, "/bestiary edit Crone hd:4")).text
    crone = await entry(table, "crone")
    assert (crone.hd, crone.hp, crone.thac0, crone.xp) == ("4", "14", 15, 420)
    said = await table("/bestiary edit Orc armor:leather", "/bestiary edit Orc ac:2 damage:2d6")
    assert "in force: weapon scimitar, armor leather" in said.text
    assert "in force" not in (await table("/bestiary edit Orc ac:2 armor:none weapon:none")).text
    said = await table("/encounter start", "/encounter add Orc")
    assert "2d6" in said.text
    assert (await table.who("Orc")).worn


async def test_for_one_fight_typed_hit_dice_come_first(table):
    await table(CRONE, "/encounter start", "/encounter add Crone hd:9")
    assert (await table.who("Crone")).thac0 == 11


async def test_a_group_is_set_at_once_without_its_dead_and_its_fled_can_be_brought_back(table):
    async def states():
        return [(one.status, one.hp) for one in (await table.fight()).roster]

    await table("/encounter start", "/encounter add Orc count:3 hp:9", "/encounter set Orc 1 status:dead")
    await table("/encounter set Orcs hp:4 status:fled")
    assert await states() == [("dead", 0), ("fled", 4), ("fled", 4)]
    await table("/encounter set foes status:up", "/encounter set Orc 1, Orc 3 hp:+2")
    assert await states() == [("up", 2), ("up", 4), ("up", 6)]
    assert "Orc 3's hp" in await table.refuses("/encounter set all hp:+4")
    await table("/encounter set Orcs hidden:true", "/encounter set all hidden:false")
    assert len({one.name for one in (await table.fight()).in_view}) == 3


async def test_all_who_are_the_callers_to_rest_do_so(party):
    await party("/encounter set all hp:5", "/rest days:2 character:all", ":as alice", "/rest character:all")
    await party.refuses("/rest character:Bran, Tess")
    assert [(await party.who(name)).hp for name in ("Bran", "Tess")] == [8, 7]
    await party(":as mallory")
    assert "Nobody is free" in await party.refuses("/rest character:all")


@pytest.mark.parametrize("dice", ["nimble+2", "2 + nimble", "nimble [dex] − 1", "nimble x 2", "nimble>=1"])
async def test_a_check_in_a_macro_takes_no_bonus(table, dice):
    await table("/macro set name:nimble dice:d20<=15")
    assert "the check d20<=15" in await table.refuses(f"/roll {dice}")


@pytest.mark.parametrize(("dice", "total"), [("nimble", 1), ("nimble to dodge", 1), ("(nimble)*3", 3)])
async def test_a_check_may_be_labelled_or_counted(table, dice, total):
    said = await table("/macro set name:nimble dice:d20<=15", ":dice d20=14", f"/roll {dice}")
    assert said.reply.total == total


@pytest.mark.parametrize(
    "line",
    ["/say who:Bran text:Hah [[1d8 in passing]]", "/encounter damage Bran amount:1d4 in passing",
     "/heal targets:Bran amount:2 in passing"],
)  # fmt: skip
async def test_a_label_is_shown_wherever_dice_are_typed(party, line):
    assert "in passing" in (await party("/encounter set Bran hp:9", line)).public


async def test_removing_an_entry_names_the_rooms_that_use_it(table):
    await table(CRONE, "/bestiary edit Orc morale:5", "/prepared add Hut text:2 Crones; Orc")
    await table("/prepared add Fen text:Crone", "/prepared add Cave text:Troll")
    assert "Used in Hut, Fen. It cannot be loaded" in (await table("/bestiary remove Crone")).text
    assert "Used in Hut. Another of that name" in (await table("/bestiary remove Orc")).text


async def test_a_signed_figure_cannot_take_dice_below_one_hit_point(table):
    assert "not -12" in await table.refuses("/bestiary edit Orc hp:-20")
