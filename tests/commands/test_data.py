"""/data hands over, and erases, a member's own data or the whole server's."""

import json

import pytest
from msgspec.structs import replace

from hauberk.dispatch import registry
from hauberk.storage.log import Log
from tests.storage.rows import rows

ALICE = "@alice"


@pytest.fixture(autouse=True)
async def campaign(table):
    await table(
        ":as alice",
        "/character create name:Bran class:Bull hp:12",
        "/roll dice:d6 label:whisper secret:true",
        ":as bob",
        "/character create name:Wren class:Miner hp:6",
        ":as gm",
        "/rules set rule:pvp value:on",
        "/bestiary add text:Gnoll: AC 5; HD 2; Dmg 2-8",
        "/encounter start",
        "/encounter add name:Troll hp:4242",
        "/encounter join character:Bran",
        "/encounter join character:Wren",
        "/encounter gm member:alice",
        "/encounter next",
        ":as alice",
    )


async def exported(table, line):
    said = await table(line)
    assert not said.public
    return json.loads(said.file.data)


def names(export, kind):
    return {record["name"] for record in export["records"][kind].values()}


async def test_a_member_exports_their_own_and_nobody_elses(table):
    export = await exported(table, "/data export")
    assert names(export, "combatant") == {"Bran"}
    assert list(export["records"]["member"]) == [ALICE]
    assert [entry["command"] for entry in export["log"]] == ["/character create", "/roll"]
    assert "whisper" in export["log"][1]["secret"]


async def test_an_export_gives_away_no_monsters_numbers(table):
    await table(":as gm", "/rules set rule:turn-order value:open", ":as bob", "/attack target:Troll")
    attack = (await exported(table, "/data export"))["log"][-1]
    stored = await Log(table.runner.store, "local", "table").entry(attack["number"])
    assert stored.secret and "secret" not in attack


async def test_a_manager_exports_the_whole_server(table):
    await table(":as gm")
    export = await exported(table, "/data export scope:server")
    assert names(export, "combatant") == {"Bran", "Wren", "Troll"}
    assert names(export, "monster") == {"Gnoll"}
    assert export["records"]["house"] and export["records"]["encounter"]
    assert len(export["log"]) == (await table.stored()).version


@pytest.mark.parametrize("line", ["/data export scope:server", "/data delete scope:server confirm:true"])
async def test_the_servers_data_takes_manage_server(table, line):
    assert "Manage Server" in await table.refuses(line)


async def test_erasing_asks_first_and_only_the_asker_may_confirm(table):
    before = await table.stored()
    asked = await table("/data delete")
    assert "1 character" in asked.text and not asked.public
    assert await table.stored() == before
    await table(":as bob")
    assert "someone else's" in await table.refuses(":press Erase for good")


async def test_an_erased_member_is_in_no_row_and_the_fight_goes_on(table, database_url):
    assert ALICE in str(await rows(database_url))
    await table("/data delete", ":press Erase for good")
    left = str(await rows(database_url))
    assert "alice" not in left and "whisper" not in left
    assert not await table.who("Bran")

    await table(":as gm", "/encounter next", "/encounter status", "/log")
    while fights := (await table.stored()).by_kind["encounter"]:
        assert "alice" not in str(fights)
        await table("/undo")
    assert await table.who("Wren") and not await table.who("Bran")


async def test_a_fight_whose_only_gm_is_erased_can_be_taken_over(table):
    await table(":in cellar", "/encounter start", "/data delete confirm:true", ":as gm")
    await table("/encounter status", "/encounter gm", "/encounter end")


async def test_erasing_a_server_leaves_only_the_fact_and_spares_other_servers(table, database_url):
    await table(":as gm")
    elsewhere = replace(table.caller, server="other")
    await registry.run(table.runner, elsewhere, registry.COMMANDS["encounter start"], {})
    await table("/data delete scope:server confirm:true")

    left = await rows(database_url)
    assert [row["server"] for row in left["records"]] == ["other"]
    assert [(row["server"], row["member"]) for row in left["log"]] == [("local", ""), ("other", "@gm")]
    assert "nothing left to undo" in await table.refuses("/undo")
    await table("/character create name:Bran class:Bull hp:12")
