"""Backups and restores by a later Hauberk, whose migration reshapes the JSON."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from sqlalchemy import text

import hauberk_migrations
from hauberk.storage.engine import sqlite_url
from hauberk.storage.migrate import reach, revision
from hauberk_migrations import HEAD
from tests.storage.rows import rows

NEXT = f"""
import json
from alembic import op
from sqlalchemy import text

revision, down_revision = "next", "{HEAD}"

def upgrade():
    for (old,) in op.get_bind().execute(text("SELECT body FROM records WHERE kind = 'member'")).all():
        new = json.dumps(json.loads(old)["old"])
        op.get_bind().execute(text("UPDATE records SET body = :new WHERE kind = 'member'"), dict(new=new))
"""


@pytest.fixture
def later(tmp_path, database_url):
    folder = shutil.copytree(Path(hauberk_migrations.__file__).parent, tmp_path / "hauberk_migrations")
    (folder / "versions" / "next.py").write_text(NEXT)
    (folder / "__init__.py").write_text('HEAD = "next"')

    def run(*arguments):
        command = [sys.executable, "-m", "hauberk", *arguments]
        environment = os.environ | {"DATABASE_URL": database_url}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        return done.stdout + done.stderr

    return run


async def format_of(url):
    async with reach(url) as engine:
        return await revision(engine)


async def test_an_older_format_is_proved_through_a_migrated_copy(table, store, database_url, later, tmp_path):
    def member(tables):
        return next(json.loads(row["body"]) for row in tables["records"] if row["kind"] == "member")

    await table("/character create name:Bran class:Bull hp:12")
    wanted = member(await rows(database_url))
    await store.execute(text("""UPDATE records SET body = '{"old": ' || body || '}' WHERE kind = 'member'"""))
    old = await rows(database_url)
    assert "Backed up" in later("backup", "old.db")
    assert await rows(file := sqlite_url(tmp_path / "old.db")) == await rows(database_url) == old
    assert await format_of(file) == await format_of(database_url) == HEAD

    await store.execute(text("UPDATE records SET body = 'damaged' WHERE kind = 'member'"))
    assert "the database is damaged" in later("backup", "old.db", "--force")
    assert "What it replaced is kept in" in later("restore", "old.db", "--force")
    assert await format_of(database_url) == "next"
    assert member(await rows(database_url)) == wanted
