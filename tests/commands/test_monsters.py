import pytest

from hauberk.client.messages import length
from hauberk.cogs.encounter import pinned_board
from hauberk_rules.rulesets import RULESETS
from hauberk_rules.tables.bestiary import STARTERS

BLOCK = "Fen Wight (2): AC 5; HD 4+1; hp 21, 17; #AT 3; Dmg 1-3/1-3/2-8 + paralysis; MV 12"


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_every_starter_fights_in_every_ruleset(table, ruleset):
    await table(f"/encounter start ruleset:{ruleset}", "/encounter add name:Post hp:9999 side:scenery")
    await table(*(f"/encounter add name:{monster.name}" for monster in STARTERS))
    said = await table("/attack target:Post attacker:foes")
    assert all(f"{monster.name} " in said.public for monster in STARTERS)
    assert "fist" not in said.public


async def test_count_and_hit_points_take_dice(table):
    said = await table("/encounter start", ":dice d4=1,2 d8=8,1,5", "/encounter add name:orc count:2d4")
    assert said.public == "Orc 1, Orc 2, Orc 3 join the fight (2d4 1+2)"
    assert "Hit points: 8 (d8 8), 1 (d8 1), 5 (d8 5)" in said.text


async def test_options_override_the_entry(table):
    said = await table("/encounter start", "/encounter add name:Orc hd:5 hp:30 damage:1d4/1d4 armor:none")
    assert "THAC0 15, AC 5 · 1d4 / 1d4 · no armor" in said.text


async def test_only_an_exact_name_draws_on_the_bestiary(table):
    assert (
        "THAC0 20, AC 5 · fist 1d2 · no armor" in (await table("/encounter start", "/encounter add Or")).text
    )


async def test_paste_shows_what_was_read_and_what_was_made_of_it(table):
    said = await table("/encounter start ruleset:howley", f"/encounter paste {BLOCK}")
    assert said.public == "Fen Wight 1, Fen Wight 2 join the fight"
    assert "Read Fen Wight: AC 5; HD 4+1" in said.text
    assert "paralysis" in said.text
    assert "Hit points: 21, 17\nTHAC0 17, EC 9 · 1d3 / 1d3 / 2d4 · natural armor" in said.text


async def test_the_bestiary_keeps_shows_replaces_and_removes(table):
    assert "hit dice will be rolled" in (await table(f"/bestiary add {BLOCK}")).text
    assert "This server's (1): Fen Wight" in (await table("/bestiary list")).text
    shown = (await table("/bestiary show fen")).text
    assert "copper" in shown
    assert "natural armor" in shown
    assert "replace:True" in await table.refuses("/bestiary add Fen Wight: AC 9; HD 1; Dmg 1-4")
    await table("/bestiary add text:Fen Wight: AC 9; HD 1; hp 3; Dmg 1-4 replace:true", "/encounter start")
    assert "Hit points: 3" in (await table("/encounter add fen wight")).text
    assert "(0)" in (await table("/bestiary remove Fen Wight", "/bestiary list")).text
    assert "starter set" in await table.refuses("/bestiary remove Orc")


async def test_an_encounter_holds_two_hundred_and_its_board_stays_within_an_embed(table):
    await table("/rules set turn-order open", "/encounter start")
    for number in range(8):
        await table(
            f"/encounter add name:{'*' * 55}{'abcdefgh'[number]} count:25 speed:9 side:{'_*' * 29}{number}"
        )
    assert "200" in await table.refuses("/encounter add Straw")
    await table(*(f"/encounter effect all {'|' * 58}{number}" for number in range(20)), "/encounter next")
    text = pinned_board(await table.fight()).text
    assert length(text) <= 4_096
    assert "▶️" in text


async def test_a_crowded_board_shows_who_acts_next_and_a_tally(table):
    await table(
        "/encounter start",
        "/encounter add Drone count:200 hp:9",
        "/encounter damage targets:Drone 7 amount:9",
    )
    await table(*["/encounter next"] * 40)
    rows = pinned_board(await table.fight()).text.splitlines()
    assert rows[1].startswith("▶️")
    assert "**foes**: 199 unhurt, 1 dead" in rows
    assert (await table("/encounter status")).text.count("Drone") == 200


async def test_a_crowds_hit_points_cannot_take_a_mountain_of_dice(table):
    await table("/encounter start", "/encounter add name:Titan hd:99")
    assert "0 to 100" in await table.refuses("/encounter add name:Drone count:199 hp:1000d6")
