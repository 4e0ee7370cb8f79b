"""A SQLite file stays near the size of what it holds."""

import asyncio
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from hauberk.storage import erasure
from hauberk.storage.backup import backup
from hauberk.storage.engine import sqlite_url
from hauberk.storage.migrate import open_database
from hauberk.storage.records import Change, Entry, Member
from hauberk.storage.store import Action, Store
from tests.storage.rows import rows


def slack(file):
    """Its size as a multiple of its vacuumed size."""
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("VACUUM INTO ?", (str(packed := file.with_suffix(".packed")),))
    try:
        return file.stat().st_size / packed.stat().st_size
    finally:
        packed.unlink()


@pytest.fixture
async def played(tmp_path, monkeypatch):
    monkeypatch.setattr(erasure, "UNDO_DEPTH", 5)

    def action(server, number):
        entry = Entry(
            number=number, channel="c", member="m", member_name="", at=0, command="", public="x" * 300
        )
        change = Change("member", "m", None, Member("x" * 3_000))
        return Action(
            server, None, entry, [change], True, [] if number % 10 else [partial(erasure.prune, server, "c")]
        )

    async with open_database(sqlite_url(file := tmp_path / "played.db")) as engine:
        store = Store(engine)
        for number in range(1, 301):
            await asyncio.gather(*(store.commit(action(server, number)) for server in "abc"))
    return file


@pytest.fixture
def bloated(played):
    """As the first release left its files: with rows that grew small where they stood, and never packed."""
    with closing(sqlite3.connect(played)) as connection:
        connection.executescript(
            "UPDATE log SET changes = hex(zeroblob(1500)); UPDATE log SET changes = NULL;"
            "PRAGMA user_version = 0"
        )
    assert slack(played) > 4
    return played


def test_dropping_undo_records_gives_back_their_room(played):
    assert slack(played) < 2


async def test_a_bloated_file_is_packed_when_opened(bloated):
    before = await rows(url := sqlite_url(bloated))
    async with open_database(url):
        assert slack(bloated) < 1.1
    assert await rows(url) == before


async def test_its_backup_is_packed_too(bloated, tmp_path):
    await backup(sqlite_url(bloated), file := tmp_path / "backup.db")
    assert slack(file) < 1.1


async def test_the_room_of_erased_servers_is_given_back_at_the_next_start(played):
    async with open_database(url := sqlite_url(played)) as engine:
        await Store(engine).execute(
            *erasure.erase_server("a"), *erasure.erase_server("b"), *erasure.erase_server("c")
        )
    assert slack(played) > 2
    async with open_database(url):
        assert slack(played) < 1.1
