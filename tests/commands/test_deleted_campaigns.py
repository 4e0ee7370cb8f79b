"""A deleted campaign is out of play for 30 days, in which it can be restored, and is then erased."""

import json
import os
import time

import pytest
from msgspec.structs import replace

from hauberk.cogs import data
from hauberk.dispatch import registry
from hauberk.storage import erasure, sqlite
from hauberk.storage.engine import sqlite_file
from hauberk.storage.log import last_played
from hauberk.storage.store import Store
from hauberk_migrations import HEAD
from hauberk_rules import limits
from tests.commands.test_campaigns import QUEEN, campaign
from tests.session import ScriptedSession
from tests.storage.rows import rows

DELETE, RESTORE = "/campaign delete confirm:true", "/campaign restore Frost"


@pytest.fixture
async def frost(table):
    """Dana, the caller, runs Frost in #frost and #camp. It is the turn of Alice's Wren, in a timed fight."""
    await table(":in frost", "/campaign create Frost gm:dana", ":in camp", "/campaign bind Frost")
    await table(":in frost", ":as dana", QUEEN, "/rules set turn-timer 1h", "/encounter start name:Ford")
    await table(":as alice", "/character create Wren Bull 9", "/encounter join", ":as dana")
    await table("/encounter add Husk hp:9", ":dice d10=9,2", "/encounter next")
    return table


async def offered(table):
    option = next(it for it in registry.COMMANDS["campaign restore"].options.values() if it.name == "name")
    return [value for _, value in await registry.complete(table.runner, table.caller, option, "", {})]


async def test_it_asks_first_and_comes_back_whole(frost):
    before = (await frost.stored()).by_kind
    asked = await frost("/campaign delete")
    assert "1 fight, 1 monster" in asked.text and await campaign(frost) == "Frost"
    said = await frost(":press Delete campaign")
    assert "/campaign restore" in said.public and not (asked.file or said.file)
    assert await campaign(frost) is None and not await frost.who("Wren")
    assert "restore: Frost" in (await frost("/campaign show")).text
    assert "has deleted" in (await frost("/log")).text

    assert "#frost, #camp" in (await frost(":wait 29d", ":in table", RESTORE)).public
    await frost(":in frost")
    assert (await frost.stored()).by_kind == before
    await frost("/undo")
    assert (await frost.turn())[0] == 0
    await frost("/campaign delete", ":press Delete campaign")
    assert await campaign(frost) is None


async def test_its_board_and_timer_stop_and_come_back(frost):
    boards = []
    frost.runner.on_change = lambda server, channel: boards.append(channel)
    await frost(":wait 20m", DELETE)
    assert boards == ["frost"] and not await frost.runner.fights_in("local", "frost")
    assert not (await frost(":wait 2d")).public
    await frost(RESTORE)
    assert boards == ["frost"] * 2
    assert not (await frost(":wait 29m")).public
    assert "Time is up for Wren" in (await frost(":wait 31m")).public


async def test_it_is_erased_after_30_days(frost, store, database_url):
    await frost(DELETE, ":wait 1d", ":as gm", "/campaign create Thaw", DELETE)
    played = await last_played(store, "local")
    await frost(":wait 29d")
    left = await rows(database_url)
    assert len(left["servers"]) == 2 and not any(word in str(left) for word in ("Rime", "Wren", "alice"))
    assert await offered(frost) == ["Thaw"]
    assert await last_played(store, "local") == played  # or a server that had left would seem to play on


async def test_its_time_is_up_even_before_it_is_erased_and_other_servers_are_left_alone(frost, database_url):
    await frost(DELETE)
    later = frost.runner.clock() + data.KEPT_SECONDS
    frost.runner.clock = lambda: later
    await frost.refuses(RESTORE)
    await data.purge(frost.runner, "another")
    assert "Rime" in str(await rows(database_url))
    await data.purge(frost.runner)
    assert "Rime" not in str(await rows(database_url))


async def test_its_gms_restore_it_unless_it_was_deleted_over_their_heads(frost):
    await frost("/campaign gm erin", DELETE, ":as alice")
    assert not await offered(frost)
    await frost.refuses(RESTORE)
    await frost(":as erin")
    assert await offered(frost) == ["Frost"]
    await frost(RESTORE, ":as gm", DELETE, ":as dana")
    assert "Manage Server" in await frost.refuses(RESTORE)
    await frost(":as gm", RESTORE)


async def test_its_name_is_free_meanwhile(frost):
    await frost(DELETE, ":as gm", ":in moor", "/campaign create frost")
    assert "rename" in await frost.refuses(RESTORE)
    await frost.refuses(f"{RESTORE} rename:default")
    await frost(DELETE)
    older, newer = await offered(frost)
    assert "could be" in await frost.refuses(RESTORE)
    await frost(f"/campaign restore {newer}", f"{RESTORE} rename:Old Frost", ":in frost")
    assert older.startswith("Frost #") and await campaign(frost) == "Old Frost" and await frost.who("Wren")


@pytest.mark.parametrize(
    ("place", "line"),
    [("{}", "/campaign create Thaw"), ("{}", "/encounter start"), ("{}/attic", "/encounter start")],
)
@pytest.mark.parametrize("channel", ["camp", "frost"])
async def test_a_channel_in_use_stays_where_it_is(frost, place, line, channel):
    await frost(DELETE, ":as gm", f":in {place.format(channel)}", line)
    there, other = await campaign(frost), "frost" if channel == "camp" else "camp"
    if channel == "frost":
        assert "Ford" in await frost.refuses(RESTORE)
    said = await frost(f"{RESTORE} confirm:{channel == 'frost'}")
    assert f"played in #{other}." in said.public and await campaign(frost) == there
    await frost(f":in {other}")
    assert (await frost.who("Wren")).state.channel == (None if channel == "frost" else "frost")


@pytest.mark.parametrize(
    ("limit", "line"),
    [
        ("CHARACTERS_PER_SERVER", "/character create Pip Bull 5"),
        ("BESTIARY", QUEEN),
        ("FIGHTS", "/encounter start"),
        ("CAMPAIGNS", "/campaign create Thaw"),
    ],
)
async def test_it_takes_no_room_and_needs_room_to_come_back(frost, monkeypatch, limit, line):
    monkeypatch.setattr(limits, limit, 1)
    await frost(DELETE, ":as gm", ":in moor", line)
    assert "at most 1 " in await frost.refuses(RESTORE)


async def test_its_channels_need_room_too(frost, monkeypatch):
    monkeypatch.setattr("hauberk.cogs.campaign.MOST_BOUND", 2)
    await frost(DELETE, ":as gm", ":in moor", "/campaign create Thaw")
    assert "At most 2 channels" in await frost.refuses(RESTORE)


async def test_one_player_cannot_keep_it_from_coming_back(frost, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_PER_PLAYER", 1)
    await frost(DELETE, ":as alice", "/character create Pip Bull 5", ":as dana", RESTORE)


async def test_deleted_campaigns_do_not_pile_up(frost, monkeypatch):
    monkeypatch.setattr(limits, "CAMPAIGNS", 1)
    await frost(DELETE, ":as gm", "/campaign create Thaw", DELETE)
    assert "counting deleted" in await frost.refuses("/campaign create Mud")
    await frost(":wait 30d", "/campaign create Mud")


async def test_a_members_export_and_erasure_reach_it(frost, database_url):
    await frost("/campaign gm alice", DELETE, ":as gm", "/encounter start", ":as alice")
    (there,) = json.loads((await frost("/data export")).file.data)["campaigns"]
    assert "Wren" in str(there) and there["kept_until"] and "Rime" not in str(there)
    assert "1 character" in (await frost("/data delete")).text
    assert not (await frost(":press Erase for good")).public  # the fight now in #frost has lost nobody
    assert "alice" not in str(await rows(database_url))
    await frost(":as gm", "/encounter end", ":as dana", RESTORE)
    assert not await frost.who("Wren") and await frost.turn() == (1, "Husk")


async def test_a_turn_that_was_the_rounds_last_passes_on_when_its_player_is_erased(frost):
    await frost("/encounter next", ":dice d10=2,9", "/encounter next", "/encounter next")
    assert await frost.turn() == (2, "Wren")
    await frost(DELETE, ":as alice", "/data delete confirm:true", ":as dana", RESTORE)
    assert await frost.turn() == (3, "Husk")


async def test_a_servers_export_and_erasure_reach_it(frost, database_url):
    await frost(DELETE, ":as gm")
    assert b"Rime Queen" in (await frost("/data export scope:server")).file.data
    await frost("/data delete scope:server confirm:true")
    left = await rows(database_url)
    assert (len(left["servers"]), len(left["records"]), len(left["log"])) == (1, 0, 1)


async def test_it_goes_with_a_server_that_has_left(frost, store, database_url):
    await frost(DELETE)
    await store.execute(*erasure.erase_server("local"))
    assert not any((await rows(database_url)).values())


async def test_another_process_stops_playing_its_fight_and_learns_of_its_return(frost, store):
    other = ScriptedSession(Store(store.engine))
    other.caller = replace(frost.caller)
    await other("/encounter status")
    await frost(DELETE)
    assert not (await other.answer("/encounter next")).ok
    await frost(RESTORE)
    await other("/encounter next")


@pytest.fixture
def upgrade_copy(store):
    if not (file := sqlite_file(store.engine.url)):
        pytest.skip("only SQLite is copied")
    sqlite.copy(file, copy := sqlite.upgrade_copy(file, HEAD))
    return copy


@pytest.mark.parametrize(
    "line", ["/data delete confirm:true", "/data delete scope:server confirm:true", ":wait 30d", None]
)
async def test_every_erasure_deletes_the_copies_made_before_upgrades(frost, store, upgrade_copy, line):
    older, hosts = (upgrade_copy.with_suffix(suffix) for suffix in (".before-0003", ".before-2027"))
    older.touch()
    hosts.touch()
    await frost(":as gm", *[DELETE] * (line == ":wait 30d"), "/data delete", ":wait 1h")
    assert upgrade_copy.exists()
    await (frost(line) if line else store.execute(*erasure.erase_server("local")))
    assert (upgrade_copy.exists(), older.exists(), hosts.exists()) == (False, False, True)


@pytest.mark.parametrize(("days", "kept"), [(29, True), (31, False)])
async def test_such_a_copy_is_kept_for_30_days_at_most(table, upgrade_copy, days, kept):
    made = time.time() - days * 24 * 3_600
    os.utime(upgrade_copy, (made, made))
    await data.purge(table.runner)
    assert upgrade_copy.exists() == kept


async def test_a_copy_that_cannot_be_deleted_is_logged_and_the_erasure_goes_on(frost, upgrade_copy, caplog):
    upgrade_copy.unlink()
    upgrade_copy.mkdir()
    await frost(":as alice", "/data delete confirm:true")
    assert "could not be deleted" in caplog.text and not await frost.who("Wren")
