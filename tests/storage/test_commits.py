"""Each action is stored whole and once, or refused with nothing changed."""

import asyncio

import pytest
from msgspec.structs import replace
from sqlalchemy import Pool, event, func, select, text

from hauberk.campaign.cache import CampaignLocks
from hauberk.storage import erasure
from hauberk.storage.engine import connect, writing
from hauberk.storage.records import Change, Entry, Member
from hauberk.storage.schema import log
from hauberk.storage.store import Action, Conflict, Store
from tests.conftest import POSTGRES
from tests.session import ScriptedSession

BRAN = "/character create name:Bran class:Bull hp:12"
FIGHT = ("/encounter start", "/encounter add name:Troll hp:9999")
BLOW = "/encounter damage targets:Troll amount:1"


def action(server, number=1, token=None, active="1"):
    entry = Entry(number=number, channel="c", member="m", member_name="", at=0, command="/x", public="")
    return Action(server, token, entry, [Change("member", "m", None, Member(active))], undoable=True)


async def test_one_bad_action_does_not_fail_those_that_share_its_commit(store):
    await store.commit(action("stale", token="used"))
    bad = [action("stale"), action("repeated", token="used"), action("unwritable", active=object())]
    actions = [action("a"), *bad, action("z")]
    outcomes = await asyncio.gather(*map(store.commit, actions), return_exceptions=True)
    assert [outcome and type(outcome) for outcome in outcomes] == [None, Conflict, Conflict, TypeError, None]
    assert await store.departures() == dict.fromkeys(("a", "stale", "z"))


async def test_two_hosts_on_one_database_lose_no_update(table, store):
    other = ScriptedSession(Store(store.engine))
    await table(*FIGHT)
    await asyncio.gather(*(session(BLOW) for session in (table, other) * 20))
    assert (await table.who("Troll")).hp == 9_999 - 40


async def test_a_command_with_a_used_token_is_repeated_not_refused(table):
    table.caller = replace(table.caller, token="1")
    first, again = await table(BRAN), await table(BRAN)
    assert again.reply.repeated and not first.reply.repeated
    assert (await table.stored()).version == 1


async def test_an_erased_server_is_not_written_back_from_memory(table, store):
    await table(*FIGHT)
    await store.execute(*erasure.erase_server("local"))
    assert "no one here called" in await table.refuses(BLOW)


async def test_a_locked_database_is_a_clear_refusal(store, database_url):
    table = ScriptedSession(Store(engine := connect(database_url, patience=1)))
    await table(*FIGHT)
    async with writing(store.engine).begin() as holder:
        await holder.execute(text("UPDATE servers SET left_at = 1"))
        assert "locked" in await table.refuses(BLOW)
    await table(BLOW)
    assert (await table.who("Troll")).hp == 9_998
    await engine.dispose()


@pytest.mark.skipif(bool(POSTGRES), reason="only SQLite can be told that its disk is full")
async def test_a_full_disk_is_a_clear_refusal(table, store):
    def no_room(connection, *_):
        connection.cursor().execute("PRAGMA max_page_count = 1")  # which is to say, no more than it has

    await table(*FIGHT)
    event.listen(Pool, "checkout", no_room)
    try:
        assert "full" in await table.refuses("/encounter add Rat count:100 hd:1")
    finally:
        event.remove(Pool, "checkout", no_room)
    await store.engine.dispose()
    await table("/encounter add Rat count:100 hd:1")


@pytest.mark.skipif(not POSTGRES, reason="only a database server can go away")
async def test_play_is_refused_while_postgresql_is_away_and_then_goes_on(table, store):
    await table(*FIGHT)
    name, server = (
        store.engine.url.database,
        connect(POSTGRES).execution_options(isolation_level="AUTOCOMMIT"),
    )
    async with server.connect() as admin:
        await admin.execute(text(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false"))
        await admin.execute(
            text(f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '{name}'")
        )
        assert "out of reach" in (await table.answer(BLOW)).messages[0].text
        await admin.execute(text(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true"))
    await server.dispose()
    await table(BLOW)
    assert (await table.who("Troll")).hp == 9_998


async def test_the_database_stops_growing(table, store, monkeypatch):
    monkeypatch.setattr(erasure, "UNDO_DEPTH", 5)
    monkeypatch.setattr(erasure, "LOG_LENGTH", 20)
    monkeypatch.setattr("hauberk.campaign.transaction.PRUNE_EVERY", 4)

    async def play_and_measure():
        await table(*[BLOW] * 150)
        async with store.engine.connect() as connection:
            entries, undoable = (
                await connection.execute(select(func.count(), func.count(log.c.changes)))
            ).one()
            assert 20 <= entries < 40 and 5 <= undoable < 25
            return 0 if POSTGRES else await connection.scalar(text("PRAGMA page_count"))

    await table(":in quiet", BRAN, ":in table", *FIGHT)
    assert await play_and_measure() * 1.1 >= await play_and_measure()
    await table(*["/undo"] * 5, ":in quiet", "/undo")
    assert (await table.who("Troll")).hp == 9_999 - 295
    assert not await table.who("Bran")


async def test_a_server_in_use_keeps_its_lock_when_the_cache_drops_it(store):
    servers, state = CampaignLocks(store, most_records=1), await store.load("any")
    in_use = servers["in use"]
    servers.keep("in use", state)
    for id_ in ("idle", "latest"):
        servers.keep(id_, state)
    assert servers["in use"] is in_use
    assert not servers["idle"].loaded
