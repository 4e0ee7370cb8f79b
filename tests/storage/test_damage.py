"""Nothing good is replaced with something damaged, and nothing replaced is lost."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import text

from hauberk.storage.backup import backup, restore
from hauberk.storage.engine import sqlite_url
from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from hauberk_rules.errors import Refusal
from tests.session import ScriptedSession
from tests.storage.rows import rows

BRAN, WREN = (f"/character create name:{name} class:Bull hp:12" for name in ("Bran", "Wren"))
PAGE = 4_096


def cut(length):
    return lambda file: file.write_bytes(file.read_bytes()[:-length])


def zeroed(page):
    def zero(file):
        with file.open("r+b") as opened:
            opened.seek(page * PAGE)
            opened.write(bytes(PAGE))

    return zero


def changed(statement):
    def change(file):
        with closing(sqlite3.connect(file)) as connection, connection:
            assert connection.execute(statement).rowcount

    return change


def cut_where_no_row_is(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("CREATE TABLE spare AS SELECT zeroblob(20000); DROP TABLE spare")
    cut(100)(file)


def overwritten(old, new):
    return lambda file: file.write_bytes(file.read_bytes().replace(old, new, 1))


DAMAGE = {
    "free page": cut_where_no_row_is,
    "list of tables": overwritten(b"CREATE TABLE log", b"CREATE \xffABLE log"),
    "last byte": cut(1),
    "last 100 bytes": cut(100),
    "last page": cut(PAGE),
    "header": zeroed(0),
    "a table's page": zeroed(5),
    "an index's page": zeroed(9),
    "record": changed("UPDATE records SET body = '{\"id\": 3' WHERE kind = 'combatant'"),
    "kind": changed("UPDATE records SET kind = 'nonsense' WHERE kind = 'member'"),
    "not text": changed("UPDATE records SET body = CAST(x'ff' AS TEXT) WHERE kind = 'member'"),
    "entry": changed("UPDATE log SET body = '{}' WHERE number = 1"),
    "undo record": changed("UPDATE log SET changes = replace(changes, '\"Bran\"', '7') WHERE number = 1"),
    "short undo record": changed("UPDATE log SET changes = replace(changes, '\"round\":1', '\"round\":[]')"),
}
each_damage = pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)


@pytest.fixture
async def live(tmp_path):
    (folder := tmp_path / "100%41 live").mkdir()
    async with open_database(sqlite_url(file := folder / "live.db")) as engine:
        await ScriptedSession(Store(engine))(BRAN, "/encounter start", "/encounter join", "/encounter next")
    return file


@pytest.fixture
async def good(live, tmp_path):
    await backup(sqlite_url(live), file := tmp_path / "good.db")
    return file


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@each_damage
async def test_a_damaged_backup_replaces_nothing(table, database_url, good, damage):
    await table(WREN)
    before = await rows(database_url)
    damage(good)
    with pytest.raises(Refusal, match="Nothing was restored"):
        await restore(database_url, good, overwrite=True)
    assert await rows(database_url) == before


@each_damage
async def test_a_damaged_database_replaces_no_backup(live, good, damage):
    before = good.read_bytes()
    damage(live)
    with pytest.raises(Refusal, match="No backup was made"):
        await backup(sqlite_url(live), good, overwrite=True)
    assert good.read_bytes() == before


@each_damage
async def test_a_damaged_database_is_restored_by_force_and_kept(live, good, damage):
    damage(live)
    before = contents(live.parent)
    with pytest.raises(Refusal, match="--force"):
        await restore(sqlite_url(live), good)
    assert contents(live.parent) == before
    kept = await restore(sqlite_url(live), good, overwrite=True)
    assert kept.read_bytes()[100:] == before[live.name][100:]  # the header says how it is journaled
    assert (await rows(sqlite_url(live)))["records"] == (await rows(sqlite_url(good)))["records"]
    async with open_database(sqlite_url(live)) as engine:
        await ScriptedSession(Store(engine))("/undo", WREN)


async def test_a_damaged_file_is_not_taken_from_under_a_bot(live, good):
    zeroed(9)(live)
    async with open_database(sqlite_url(live)):
        with pytest.raises(Refusal, match="Stop the bot"):
            await restore(sqlite_url(live), good, overwrite=True)
    assert list(contents(live.parent)) == [live.name]


async def test_each_forced_restore_keeps_what_it_replaces(table, store, database_url, good):
    kept = {}
    for _ in range(2):
        await table(WREN)
        await store.execute(text("UPDATE log SET body = 'damaged' WHERE number = 1"))
        before = await rows(database_url)
        kept[await restore(database_url, good, overwrite=True)] = before
    assert len(kept) == 2
    for file, before in kept.items():
        assert await rows(sqlite_url(file)) == before


async def test_an_empty_database_leaves_nothing_to_keep(database_url, good):
    assert await restore(database_url, good, overwrite=True) is None


async def test_a_newer_format_is_neither_vouched_for_nor_replaced(store, database_url, good):
    await store.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    for work in (backup, restore):
        with pytest.raises(Refusal, match="newer Hauberk"):
            await work(database_url, good, overwrite=True)
