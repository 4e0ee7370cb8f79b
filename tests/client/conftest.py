"""The real bot in a simulated Discord server."""

import logging
from contextlib import AsyncExitStack

import discord
import pytest
import simcord

from hauberk.campaign.transaction import CommandRunner
from hauberk.client.bot import Hauberk
from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from hauberk_rules.dice import ScriptedDice, seeded_dice


class Server:
    """A GM with Manage Server, two players, and a bot that can be restarted."""

    def __init__(self, database_url):
        self.dice = ScriptedDice(seeded_dice(1))
        self._url, self._database = database_url, AsyncExitStack()

    async def new_bot(self):
        await self._database.aclose()
        engine = await self._database.enter_async_context(open_database(self._url))
        self.bot = Hauberk(CommandRunner(Store(engine), self.dice), board_pause=0, patience=60, shard_count=1)
        self._database.callback(self.bot.runner.workers.close)
        return self.bot

    def furnish(self, env):
        self.env, self.guild = env, env.create_guild("The Hive")
        self.channel = self.guild.create_text_channel("table")
        keepers = self.guild.create_role("Keepers", permissions=discord.Permissions(manage_guild=True))
        self.gm = self.guild.add_member(env.create_user("Morgan"), roles=[keepers])
        self.alice, self.bob = (self.guild.add_member(env.create_user(name)) for name in ("Alice", "Bob"))

    async def restart(self):
        await self.env.settle()
        await self.env.restart_bot(await self.new_bot())

    async def close(self):
        await self._database.aclose()

    def board(self, channel=None):
        boards = [message for message in (channel or self.channel).history() if message.embeds]
        assert len(boards) <= 1
        return boards[0] if boards else None


@pytest.fixture
async def server(database_url, caplog):
    server = Server(database_url)
    env = simcord.Env(await server.new_bot(), settle_timeout=60)
    await env.start()
    server.furnish(env)
    await env.settle()
    yield server
    await env.shutdown()
    await server.close()
    assert not env.errors
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
