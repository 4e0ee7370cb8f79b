"""A backup is one moment of the database, and comes back whole into either kind."""

import asyncio
import sys

import pytest
from click.testing import CliRunner

from hauberk.cli import app
from hauberk.storage.backup import backup, restore
from hauberk.storage.log import Log
from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from hauberk_rules.errors import Refusal
from tests.session import ScriptedSession
from tests.storage.rows import rows

BRAN, WREN = (f"/character create name:{name} class:Bull hp:12" for name in ("Bran", "Wren"))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.db"


async def hauberk(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, app, list(map(str, arguments)))


async def test_a_backup_made_during_play_is_of_one_moment(table, database_url, tmp_path):
    await table("/encounter start", "/encounter add name:Troll count:3 hp:9999")
    files = [tmp_path / f"{number}.db" for number in range(4)]

    async def back_up():
        for file in files:
            await backup(database_url, file)

    backing_up = asyncio.create_task(back_up())
    while not backing_up.done():
        await table("/encounter damage targets:all amount:1")
    await backing_up
    for file in files:
        async with open_database(f"sqlite:///{file}") as engine:
            state = await (copy := Store(engine)).load("local")
            entries = await Log(copy, "local", "table").everywhere("local", None)
        assert state.version == len(entries)
        assert [9_999 - one.hp for one in state.by_kind["combatant"].values()] == [len(entries) - 2] * 3


async def test_a_backup_of_sqlite_restores_whole_and_plays_on(database_url, tmp_path, file):
    async with open_database(old := f"sqlite:///{tmp_path / 'old.db'}") as engine:
        await ScriptedSession(Store(engine))(
            BRAN, "/encounter start", "/encounter join", "/roll d20", "/undo"
        )
        await Store(engine).keep_board("local", "table", "2", "77")
    assert (await hauberk("backup", file, "--database", old)).exit_code == 0
    assert file.stat().st_mode & 0o077 == 0 or sys.platform == "win32"  # which has no such modes
    assert (await hauberk("restore", file, "--database", database_url)).exit_code == 0
    assert await rows(database_url) == await rows(old)
    async with open_database(database_url) as engine:
        assert "/encounter start" in (await ScriptedSession(Store(engine))("/undo")).text


async def test_nothing_is_overwritten_without_force(table, database_url, file):
    await table(BRAN)
    await backup(database_url, file)
    await table(WREN)
    before = file.read_bytes(), await rows(database_url)
    for command in ("backup", "restore"):
        result = await hauberk(command, file, "--database", database_url)
        assert result.exit_code == 1 and "--force" in result.output
    assert (file.read_bytes(), await rows(database_url)) == before


async def test_a_bot_left_running_plays_on_from_what_is_restored(table, store, database_url, file):
    await table(BRAN)
    await backup(database_url, file)
    await table(WREN)
    assert (await hauberk("restore", file, "--database", database_url, "--force")).exit_code == 0
    assert not await table.who("Wren")
    await table(WREN)
    assert await table.who("Wren") and await table.who("Bran")


async def test_commands_are_synced_again_after_a_restore(store, database_url, file):
    await store.keep_note("1", "digest")
    await backup(database_url, file)
    await restore(database_url, file)
    assert await store.note("1") is None


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda _: b"not a database" * 99, lambda whole: whole[:9_000]]
)
async def test_a_damaged_backup_is_refused_and_changes_nothing(table, database_url, file, damage):
    await table(BRAN)
    await backup(database_url, file)
    file.write_bytes(damage(file.read_bytes()))
    before = await rows(database_url)
    with pytest.raises(Refusal):
        await restore(database_url, file, overwrite=True)
    assert await rows(database_url) == before


async def test_mistaken_paths_are_refused_and_create_nothing(tmp_path, file):
    async with open_database(url := f"sqlite:///{tmp_path / 'live.db'}"):
        pass
    for mistake, words in (
        (backup(f"sqlite:///{tmp_path}/typo/live.db", file), "no database"),
        (backup(url, tmp_path / "live.db", overwrite=True), "database itself"),
        (backup(url, tmp_path / "typo" / "backup.db"), "no folder"),
        (restore(url, file), "no file"),
    ):
        with pytest.raises(Refusal, match=words):
            await mistake
    assert [path.name for path in tmp_path.iterdir()] == ["live.db"]
