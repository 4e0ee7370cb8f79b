"""A server that was played in format 0003, and its exports. Every later version must open them whole.

Only commands are used here, so that these tests outlast any change to the records. Never edit the files.
"""

import json
from pathlib import Path

import pytest

from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from tests.session import ScriptedSession
from tests.storage.rows import fill, rows

SERVER = json.loads((Path(__file__).with_name("campaigns") / "0003.json").read_bytes())
EXPORTS = Path(__file__).parents[1] / "spreadsheets" / "exports"

FIGURES = {
    "/character sheet Syl": (
        "level 4/5 elf fighter/mage", "@alice", "24/24 hp", "Dex 16", "21,000 XP", "wizard 4/1/1", "+1 saves",
        "glare (2 uses): save spell or asleep 2 rounds", "long sword +1",
    ),
    "/character sheet Dorn": (
        "level 5 dwarf cleric", "@bob", "25/34 hp", "Con 16", "Wis 17", "priest 4/5/2", "cursed",
        "war pick (1d6+1)", "dragon scale", "80/80", "medium shield", "50/55",
    ),
    "/bestiary show Bone Rattler": (
        "AC 7", "hp 6", "morale 12", "XP 15", "undead", "half from slashing", "They click",
        "on wound: save paralysis or paralyzed 2 rounds", "rattle (1 use): drains 3 rounds",
    ),
}  # fmt: skip


@pytest.fixture
async def store(database_url):
    await fill(database_url, "0003", SERVER)
    async with open_database(database_url) as engine:
        yield Store(engine)


async def shows(table, line, *figures):
    text = (await table(line)).text
    assert not [figure for figure in figures if figure not in text], text


@pytest.mark.parametrize("line", FIGURES)
async def test_characters_and_monsters_keep_their_figures(table, line):
    await shows(table, line, *FIGURES[line])


async def test_house_rules_rooms_macros_and_the_log_are_there(table):
    await shows(table, "/rules show topic:ruleset", "ruleset: howley")
    await shows(table, "/prepared show Room 33", "2 × Bone Rattler", "1 × Ogre")
    await shows(table, "/prepared show Marsh", "d2", "2d4 × Goblin", "1 × Troll")
    await shows(table, "/log count:100", "Undid gm's /encounter damage", "Dorn casts bless")
    await table(":as alice", ":dice d6=1,2")
    await shows(table, "/roll sneak", "6")
    await table(":in keep", "/character create Pip mage 4 armor:dragon scale weapon:war pick")
    await shows(table, "/character sheet Pip", "80/80", "1d6+1")


async def test_the_waiting_spell_goes_off_on_its_count(table):
    await shows(table, "/encounter status", "Syl readies frost lance", "blessed (6 rounds)", "Lurker")
    await table("/rules spell name:frost lance remove:true", "/encounter next", "/encounter next")
    await table(":dice d6=1,2,3,4,5 d20=2")
    await shows(table, "/encounter next", "Syl casts frost lance", "15 cold")
    await shows(table, "/encounter status", "Ogre 15/30 hp")
    assert "Lurker" not in (await table(":as alice", "/encounter status")).text


async def test_a_monster_in_the_fight_uses_its_power(table):
    await shows(table, "/cast who:Bone Rattler 1 spell:rattle targets:Dorn", "drains for 3 rounds")


async def test_created_campaigns_keep_their_gms_channels_and_timer(table):
    await table(":in frost-camp")
    await shows(table, "/campaign show", "Frostmarch", "@dana, @erin", "#frost, #frost-camp", "Ravens")
    await table.refuses("/bestiary list")
    await table(":in frost", ":as erin")
    await shows(table, "/encounter status", "Ford", "Bran 22/22 hp", "Gnoll 14/14 hp")
    await shows(table, ":wait 2h", "Bran has a turn to take", "Time is up for Bran")
    await table(":in ravens", ":as gm")
    await shows(table, "/character sheet Ivo", "AD&D", "11/11 hp", "AC 8")


@pytest.mark.parametrize(
    ("campaign", "channel", "gm", "left"),
    [
        ("local", "table", "gm", {"directory", "macros"}),
        ("local/25", "frost", "dana", {"directory"}),
        ("local/28", "ravens", "gm", {"directory"}),
    ],
)
async def test_each_campaign_can_be_undone_back_to_nothing(table, database_url, campaign, channel, gm, left):
    await table(f":in {channel}", f":as {gm}")
    for row in reversed(SERVER["log"]):
        if row["server"] == campaign and row["changes"]:
            await shows(table, "/undo", json.loads(row["body"])["command"])
    assert "nothing left" in await table.refuses("/undo")
    assert {row["kind"] for row in (await rows(database_url))["records"] if row["server"] == campaign} == left


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_its_exports_bring_the_same_figures_to_another_campaign(table, format_):
    await table(":in moor", "/campaign create Moor")
    await table(f"/character import file:{EXPORTS / f'played-characters-2.{format_}'}")
    await table(f"/bestiary import file:{EXPORTS / f'played-monsters-2.{format_}'}")
    for line, figures in FIGURES.items():
        await shows(table, line, *figures)


async def test_a_reminder_noted_by_the_answer_to_an_undo_does_not_block_older_undos(database_url):
    records = [
        row | {"body": row["body"].replace('"reminded":1', '"reminded":2')} for row in SERVER["records"]
    ]
    assert records != SERVER["records"]
    await fill(database_url, "0003", SERVER | {"records": records})
    async with open_database(database_url) as engine:
        await shows(ScriptedSession(Store(engine)), "/undo", "/cast")
        await shows(ScriptedSession(Store(engine)), "/undo", "/encounter next")
