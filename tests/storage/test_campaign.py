"""A campaign stored by the first version, which every later one must open whole. Never edit its file."""

import json
from pathlib import Path

import pytest

from hauberk.dispatch import registry
from hauberk.storage.log import Log
from hauberk.storage.migrate import open_database
from hauberk.storage.records import encode
from hauberk.storage.store import Store
from tests.storage.rows import fill, rows

FORMAT = "0001"
CAMPAIGN = json.loads(Path(__file__).with_name("campaigns").joinpath(f"{FORMAT}.json").read_bytes())


@pytest.fixture
async def store(database_url):
    """The campaign, put into the tables of its day and then upgraded."""
    await fill(database_url, FORMAT, CAMPAIGN)
    async with open_database(database_url) as engine:
        yield Store(engine)


def holds(read, stored):
    """Whether all that was stored is in what was read. Later versions may add fields."""
    if isinstance(stored, dict):
        return all(key in read and holds(read[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(read) == len(stored) and all(map(holds, read, stored))
    return read == stored


async def test_every_field_of_every_record_is_read(store, database_url):
    by_kind = (await store.load("local")).by_kind
    assert len((await rows(database_url))["records"]) == len(CAMPAIGN["records"])
    for row in CAMPAIGN["records"]:
        body = row["body"].replace('"routine":', '"natural_attacks":')
        stored = json.loads(body.replace('"until":3,"hit":1', '"until":3,"lines":["+1 hit"]'))
        if row["kind"] == "combatant" and (items := stored.pop("weapons", []) + stored.pop("armor", [])):
            stored["items"] = items
        assert holds(json.loads(encode(by_kind[row["kind"]][row["key"]])), stored), row


async def test_the_log_and_the_board_are_there(store):
    entries = await Log(store, "local", "table").everywhere("local", None)
    assert len(entries) == len(CAMPAIGN["log"])
    assert [entry.command for entry in entries if entry.undone] == ["/encounter damage"]
    assert await store.board("local", "table") == ("9", "1001")


async def test_the_hiveworld_fight_plays_on(table):
    assert await table.turn() == (1, "Gnoll")
    assert (await table.who("Lurker")).state.hidden
    await table(":dice d20=18 d4=4,4", "/attack target:Bran attacker:Gnoll aim:torso")
    bran = await table.who("Bran")
    assert bran.hp == 22 - (8 - 2)
    assert sorted(piece.points for piece in bran.armor)[:2] == [28, 30]
    blow = await table(":as alice", ":dice d20=15 d6=3", "/attack target:Gnoll")
    assert "Bran hits Gnoll" in blow.public and "blessed" in blow.public


async def test_the_howley_character_house_rules_and_bestiary_play_on(table):
    await table(":in keep", "/encounter start ruleset:howley", "/encounter join character:Wren")
    await table("/encounter add name:Gnoll armor:dragon scale weapon:war pick")
    wren, gnoll = (await table.fight()).roster
    assert (wren.hp, wren.armor[0].points, wren.armor[0].max) == (17, 79, 79)
    assert (gnoll.hp, gnoll.armor[0].points) == (30, 80)
    assert "repair-rate (Howley): 7" in (await table("/rules show topic:repair-rate")).text


async def test_it_can_be_undone_back_to_nothing(table):
    for channel in ("keep", "table"):
        await table(f":in {channel}")
        undoable = [row for row in CAMPAIGN["log"] if row["channel"] == channel and row["changes"]]
        await table(*["/undo"] * len(undoable))
    assert not any((await table.stored()).by_kind.values())


async def test_its_buttons_and_history_outlast_a_new_campaign_and_an_erasure(table, database_url):
    await table(":in frost", "/campaign create Frost", ":in table")
    assert (await registry.press(table.runner, table.caller, "my_turn", ("9",))).ok
    await table(":as alice", "/data delete confirm:true", ":as gm")
    assert "alice" not in str(await rows(database_url))
    while (await table.stored()).by_kind["encounter"]:
        await table("/undo")
