"""Upgrades happen whole or not at all, and never to a database that is not ours to change."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text

import hauberk_migrations
from hauberk.storage.engine import sqlite_file
from hauberk.storage.migrate import migrate, open_database, reach, revision
from hauberk.storage.schema import metadata
from hauberk_migrations import HEAD
from hauberk_rules.errors import Refusal
from tests.storage.rows import rows

FOLDER = Path(hauberk_migrations.__file__).parent
NEXT = f"""
from alembic import op

revision, down_revision = "next", "{HEAD}"

def upgrade():
    op.execute("CREATE TABLE extra (id INTEGER)")
    op.execute("DELETE FROM records")
"""


@pytest.fixture
def next_version(tmp_path):
    """The scripts of a later Hauberk, whose migration ends with the given line."""

    def write(ending=""):
        folder = shutil.copytree(FOLDER, tmp_path / "scripts")
        (folder / "versions" / "next.py").write_text(f"{NEXT}    {ending}")
        return str(folder)

    return write


@pytest.fixture
async def played(table, database_url):
    await table("/character create name:Bran class:Bull hp:12")
    return await rows(database_url)


async def opens(url):
    async with open_database(url) as engine:
        return await revision(engine)


def test_head_is_the_newest_revision():
    assert ScriptDirectory(FOLDER).get_heads() == [HEAD]


async def test_the_migrations_build_the_tables_that_the_code_describes(store):
    async with store.engine.connect() as connection:
        assert not await connection.run_sync(
            lambda it: compare_metadata(MigrationContext.configure(it), metadata)
        )


async def test_many_can_open_an_empty_database_at_once(database_url):
    assert await asyncio.gather(*(opens(database_url) for _ in range(8))) == [HEAD] * 8


async def test_sqlite_is_copied_before_a_migration(store, played, next_version):
    if not (file := sqlite_file(store.engine.url)):
        pytest.skip("only SQLite is copied")
    await migrate(store.engine, next_version(), "next")
    assert await revision(store.engine) == "next"
    assert await rows(f"sqlite:///{file}.before-next") == played


async def test_a_failed_migration_leaves_the_database_as_it_was(store, database_url, played, next_version):
    with pytest.raises(Refusal, match="is as it was"):
        await migrate(store.engine, next_version('op.execute("SELECT * FROM missing")'), "next")
    assert await opens(database_url) == HEAD
    assert await rows(database_url) == played
    async with store.engine.connect() as connection:
        assert not await connection.run_sync(lambda it: inspect(it).has_table("extra"))


async def test_a_newer_database_is_refused_untouched(store, database_url, played):
    await store.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Refusal, match="newer Hauberk"):
        await opens(database_url)
    assert await revision(store.engine) == "9999"
    assert await rows(database_url) == played


async def test_another_programs_file_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "recipes.db")) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    before = file.read_bytes()
    with pytest.raises(Refusal, match="other program"):
        await opens(f"sqlite:///{file}")
    assert file.read_bytes() == before


async def test_sqlite_is_opened_for_durable_writes(tmp_path):
    async with (
        open_database(f"sqlite:///{tmp_path}/new/folder/x.db") as engine,
        engine.connect() as connection,
    ):
        assert await connection.scalar(text("PRAGMA journal_mode")) == "wal"
        assert await connection.scalar(text("PRAGMA synchronous")) == 2


@pytest.mark.parametrize(
    "url",
    [
        "hunter2",
        "sqlite://",
        "mysql://me:hunter2@127.0.0.1/x",
        "postgresql://me:hunter2",
    ],
)
async def test_a_bad_url_is_refused_without_repeating_it(url):
    with pytest.raises(Refusal, match="URL") as refused:
        async with reach(url):
            pass
    assert "hunter2" not in str(refused.value)


async def test_too_old_a_sqlite_is_named_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(Refusal, match=r"SQLite 3\.33 or later, and this Python has 3\.31\.1"):
        await opens(f"sqlite:///{tmp_path / 'hauberk.db'}")
    assert not list(tmp_path.iterdir())
