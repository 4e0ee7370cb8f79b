"""Many combatants on a small screen."""

import pytest

from hauberk.client.messages import paged
from hauberk.markup import plain
from hauberk.reply import Message
from hauberk.views.board import board
from hauberk.views.vitals import ranged
from hauberk.visibility import THE_GM


@pytest.fixture
async def crowd(gathered):
    await gathered("/encounter add Drone count:24 hp:9 ep:0 thac0:19 weapon:club")
    return gathered


def test_names_are_told_in_runs_and_a_cut_list_says_so():
    assert (
        ranged(["Orc 3", "Troll", "Orc 1", "Orc 2", "Orc 7", "Agent 007"]) == "Orc 1–3, 7, Troll, Agent 007"
    )
    assert ranged(["A", "B", "C 1", "C 2"], 2) == "A, B and 2 more"


async def test_initiative_for_a_crowd_names_the_characters_and_counts_the_rest(crowd):
    said = await crowd("/encounter next")
    assert len(said.public) < 300
    assert "Order: 3 Drones, Tess, 15 Drones, Raider, Bran, 6 Drones\n" in said.public
    assert (await crowd(":press Working")).text.count("Drone") >= 24


async def test_harm_to_a_crowd_is_grouped_and_its_working_keeps_the_secrets(crowd):
    await crowd("/encounter next", "/encounter set Drone 24 hidden:true")
    said = await crowd("/encounter damage foes 3d6")
    assert len(said.public) < 700 and "Near death: Drone 1–23" in said.public
    assert "Drone 24" in (await crowd(":press Working")).text
    told = await crowd(":as alice", ":press Working")
    assert "Drone 23" in told.text and "Drone 24" not in told.text and "777" not in told.text
    assert not told.public
    await crowd(":in cellar")
    assert "no longer in the log" in await crowd.refuses(":press Working")


async def test_a_summary_gives_a_characters_points(crowd):
    said = await crowd("/rules set ground off", "/character edit Bran hp:500", "/attack Bran attacker:foes")
    assert f"500 → {(await crowd.who('Bran')).hp} hp" in said.public


async def test_the_board_lists_every_character_however_many_have_died(crowd):
    await crowd("/encounter add Husk count:40 hp:1", "/encounter next", "/encounter damage Drones 99")
    for _ in range(3):
        shown = plain(board(THE_GM.fight(await crowd.fight())))
        assert "Bran" in shown and "Tess" in shown
        await crowd("/encounter next")


def test_a_page_never_ends_between_a_blow_and_its_working():
    blows = [f"Orc {number} hits\n-# {'working ' * 9}" for number in range(50)]
    pages = paged(Message("\n".join(blows)))
    assert len(pages) == 3 and all(page.text.startswith("Orc") for page in pages)
    assert "\n".join(page.text for page in pages) == "\n".join(blows)


async def test_many_dead_share_one_row(crowd):
    await crowd("/encounter damage Drones 99")
    assert plain(board(THE_GM.fight(await crowd.fight()))).endswith("~Drone 1–24~ dead")
    assert "Slain: Drone 1–24" in (await crowd("/encounter end")).public


async def test_a_summary_tells_dents_from_wounds(crowd):
    async def mobbed(damage):
        await crowd(f":dice d20={','.join(['16'] * 12)} d6={','.join([damage] * 12)}")
        return (await crowd("/attack Bran attacker:Drone 1-12")).public

    await crowd("/rules set ground off", "/character edit Bran hp:99", "/encounter set Bran hp:70 ep:0")
    assert await mobbed("1") == "Bran is hit by Drone 1–12 for 1 each: armor stops 12, no damage"
    told, bran = await mobbed("3"), await crowd.who("Bran")
    assert told.endswith(f"for 3 each: armor stops {36 - (70 - bran.hp)}, so 70 → {bran.hp} hp")


async def test_a_rout_is_told_in_one_line(crowd):
    await crowd("/encounter add Orc count:8", ":dice d10=10,10")
    assert "Fled: Orc 1–8" in (await crowd("/encounter morale Orcs")).public


async def test_a_summary_tells_healing_and_bleeding_as_such(crowd):
    said = await crowd(
        "/encounter add Ghost count:20 hp:50", "/encounter damage targets:Tess, foes amount:12"
    )
    assert "Tess: 10 → -2 hp, down and bleeding" in said.public
    said = await crowd(
        "/encounter add Husk count:40 hp:50", "/encounter damage Husks 30", "/heal Husks amount:2"
    )
    assert "Healed, still bloodied: Husk 1–40" in said.public


def test_a_cut_list_counts_each_name_once():
    assert ranged(["A", "B 1", "B 1", "B 2", "C", "C"], 1) == "A and 3 more"


async def test_the_hidden_are_ranged_by_letter_and_the_range_can_be_typed_back(gathered):
    assert "Newt A–AD join" in (await gathered("/encounter add Newt count:30 hp:4 hidden:True")).text
    await gathered("/encounter damage targets:Newt Y–AB amount:9")
    assert ranged(one.name for one in (await gathered.fight()).roster if one.dead) == "Newt Y–AB"
    assert ranged(["Orc C", "Orc 1", "Orc A", "Orc 2", "Orc B", "Orc E"]) == "Orc A–C, E, Orc 1, Orc 2"
