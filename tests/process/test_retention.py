"""The bot and the terminal each erase, unasked, a deleted campaign whose time is up."""

import subprocess
import sys

import pytest
from msgspec.structs import replace

from tests.process.play import NEVER_DEFERS
from tests.standin import until
from tests.storage.rows import rows


@pytest.fixture
def database_url(tmp_path):
    """The SQLite file that a bot launched in this folder uses."""
    return f"sqlite:///{tmp_path / 'hauberk.db'}"


async def delete_long_ago(table, server):
    table.caller, table.runner.clock = replace(table.caller, server=server), lambda: 0
    await table("/campaign create Frost", "/character create Wren Bull 9", "/campaign delete confirm:true")


async def test_the_bot_does(discord, table, database_url, tmp_path):
    await delete_long_ago(table, server := discord.guild().id)
    bot = await discord.launch(tmp_path, NEVER_DEFERS).connected()
    await until(lambda: f"Erased what server {server} deleted" in bot.output)
    assert "Wren" not in str(await rows(database_url))


async def test_the_terminal_does(table, database_url, tmp_path):
    await delete_long_ago(table, "local")
    assert "Wren" in str(await rows(database_url))
    play(database_url, tmp_path)
    assert "Wren" not in str(await rows(database_url))


def play(url, folder):
    command = [sys.executable, "-m", "hauberk", "play", "--database", url]
    subprocess.run(command, cwd=folder, input=b"", check=True)
