"""The Discord client: it turns interactions into commands, and hands back their replies."""

import asyncio
import hashlib
import logging
import math
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from cachetools import TTLCache
from discord import app_commands
from discord.ext import tasks
from msgspec import json

from hauberk.campaign.transaction import CommandRunner, refusal
from hauberk.client import forms, messages, upkeep
from hauberk.client.boards import Boards
from hauberk.client.delivery import PATIENCE, Delivery, is_member, may_post
from hauberk.client.slash import Tree, add_commands
from hauberk.client.upkeep import Timekeeper
from hauberk.cogs.data import purge
from hauberk.commands.cog import Choice, Command, Option
from hauberk.dispatch import registry
from hauberk.markup import counted
from hauberk.reply import Caller, Message, Reply
from hauberk.storage.engine import FAILURES, cause
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace

COMMANDS_A_MINUTE = 300
_OUTDATED = "That command has changed. Reload Discord and try again."

log = logging.getLogger(__name__)


class Hauberk(discord.AutoShardedClient):
    def __init__(
        self, runner: CommandRunner, *, board_pause: float = 1.5, patience: float = PATIENCE, **options: Any
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=messages.NOBODY,
            max_messages=None,
            max_ratelimit_timeout=30,
            **options,
        )
        self.runner, self._patience = runner, patience
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(self._on_tree_error)
        add_commands(self.tree, self._on_command, self._on_typing)
        self.boards = Boards(self, runner, board_pause)
        runner.on_change = self.boards.touch
        self.timekeeper = Timekeeper(self, runner, self.boards.announce)
        runner.on_timed = self.timekeeper.wake
        self._in_flight: dict[int, asyncio.Task[Any] | None] = {}
        self._cooldowns: TTLCache[tuple[str, str], app_commands.Cooldown] = TTLCache(20_000, 3_600)
        self._forms = forms.Forms()
        self._stopping = False

    async def setup_hook(self) -> None:
        """Sync the commands if they have changed. Of several processes, the one with shard 0 does."""
        store, application = self.runner.store, str(self.application_id)
        digest = _digest([each.to_dict(self.tree) for each in self.tree.get_commands()])
        if 0 in (self.shard_ids or [0]) and digest != await store.note(application):
            await self.tree.sync()
            await store.keep_note(application, digest)

    async def finish(self) -> None:
        """Take no more commands, and see those under way through."""
        self._stopping = True
        self._review_departures.cancel()
        while under_way := [task for task in self._in_flight.values() if task]:
            await asyncio.wait(under_way)
        await self.timekeeper.close()
        await self.boards.close()

    async def on_ready(self) -> None:
        log.info("Ready, in %d servers", len(self.guilds))
        if not (self._stopping or self._review_departures.is_running()):
            self._review_departures.start()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.runner.store.mark_departure([str(guild.id)], None)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await upkeep.abandon_channel(self.runner, str(channel.guild.id), str(channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await upkeep.abandon_channel(self.runner, str(event.guild_id), str(event.thread_id))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        if interaction.type is discord.InteractionType.modal_submit:
            await self._on_form(interaction, data)
        elif interaction.type is discord.InteractionType.component and interaction.message:
            handler, arguments = messages.pressed(data["custom_id"])
            if "values" in data:
                arguments = (*arguments, ",".join(data["values"]))
            if handler == messages.SHOW.handler:
                held = interaction.message
                await self._serve(interaction, lambda _: messages.shown(held), self._patience)
                return
            if handler == forms.AGAIN:
                await self._serve(interaction, lambda _: self._forms.reopen(*arguments), self._patience)
                return
            token = str(interaction.id)
            if handler in registry.BUTTONS and registry.BUTTONS[handler].once:
                # Hashed, since the token is stored and a button's id may name a member.
                token = _digest([interaction.message.id, data["custom_id"]])
            await self._serve(
                interaction,
                lambda caller: registry.press(self.runner, replace(caller, token=token), handler, arguments),
                self._patience,
            )

    async def _on_form(self, interaction: discord.Interaction, data: Any) -> None:
        try:
            command, values = messages.submitted(data)
        except KeyError:
            await Delivery(interaction).send(refusal(_OUTDATED))
        except Refusal as error:
            await Delivery(interaction).send(self._forms.offer_again(interaction, refusal(str(error))))
        else:
            await self._on_command(interaction, command, values)

    async def _on_command(
        self,
        interaction: discord.Interaction,
        command: Command,
        values: dict[str, Any],
    ) -> None:
        from_form = interaction.type is discord.InteractionType.modal_submit

        async def work(caller: Caller) -> Reply:
            cut = messages.cut_short(
                command, values, messages.BOX_HOLDS if from_form else messages.OPTION_HOLDS
            )
            reply = refusal(cut) if cut else await registry.run(self.runner, caller, command, values)
            if from_form and not reply.ok:
                return self._forms.offer_again(interaction, reply)
            # This is the way to ask for a lost board.
            if command.name == "encounter status" and reply.ok and may_post(interaction):
                self.boards.retry(caller.server, caller.channel, pin=interaction.app_permissions.pin_messages)
            return reply

        await self._serve(interaction, work, 0 if command.slow else self._patience)

    async def _on_typing(self, interaction: discord.Interaction, option: Option, typed: str) -> list[Choice]:
        others = dict(iter(interaction.namespace))
        return await registry.complete(self.runner, _caller(interaction), option, typed, others)

    async def _on_tree_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        text = _OUTDATED
        if not isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            log.error("A command failed outside its handler", exc_info=error)
            text = "Sorry, that went wrong on Hauberk's side. /log shows whether it counted."
        if not interaction.response.is_done():
            await Delivery(interaction).send(refusal(text))

    async def _serve(
        self, interaction: discord.Interaction, work: Callable[[Caller], Awaitable[Reply]], patience: float
    ) -> None:
        if interaction.id in self._in_flight:  # delivered twice
            return
        delivery = Delivery(interaction)
        if why := self._turned_away(interaction):
            await delivery.send(refusal(why))
            return
        self._in_flight[interaction.id] = asyncio.current_task()
        member = is_member(self, interaction.guild_id)
        self.boards.note_permissions(interaction)
        try:
            caller = replace(_caller(interaction), show_progress=delivery.show_progress)
            answer = await delivery.wait(work(caller), patience)
            if answer.prompt:
                await delivery.open(self._forms.modal(interaction, answer.prompt))
                return
            if trouble := self.boards.trouble(interaction):
                answer = replace(answer, messages=(*answer.messages, Message(trouble, private=True)))
            await delivery.send(answer)
            for channel, message in answer.elsewhere if member else ():
                await self.boards.announce(str(interaction.guild_id), channel, message)
            if not member:  # last, since a server's first command is what puts it in the database
                await upkeep.note_playing(self.runner.store, str(interaction.guild_id))
        finally:
            del self._in_flight[interaction.id]

    def _turned_away(self, interaction: discord.Interaction) -> str | None:
        if interaction.guild_id is None:
            return "Hauberk plays in servers, not in direct messages."
        if self._stopping:
            return "Hauberk is restarting. Try again in a moment."
        member = (str(interaction.guild_id), str(interaction.user.id))
        if member not in self._cooldowns:
            self._cooldowns[member] = app_commands.Cooldown(COMMANDS_A_MINUTE, 60)
        if wait := self._cooldowns[member].update_rate_limit():
            seconds = counted(math.ceil(wait), "second")
            return f"That is over {COMMANDS_A_MINUTE} commands a minute. Try again in {seconds}."
        return None

    @tasks.loop(hours=1)
    async def _review_departures(self) -> None:
        self.timekeeper.wake()  # for timers that an earlier process began
        try:
            await upkeep.review_servers(self, self.runner.store)
            await purge(self.runner)
            if self._review_departures.current_loop == 0:
                await upkeep.catch_up(self, self.runner)
        except FAILURES as error:
            log.warning("Departed servers could not be reviewed: %s", cause(error))


def _digest(document: object) -> str:
    return hashlib.sha256(json.encode(document)).hexdigest()


def _caller(interaction: discord.Interaction) -> Caller:
    user, guild, channel = interaction.user, interaction.guild, interaction.channel
    return Caller(
        server=str(interaction.guild_id),
        channel=str(interaction.channel_id),
        parent=str(channel.parent_id) if isinstance(channel, discord.Thread) else None,
        member=str(user.id),
        name=user.display_name,
        manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
        # Not get_role, which knows no roles in a server that the bot is no member of.
        has_role=lambda role: isinstance(user, discord.Member) and user._roles.has(int(role)),
        roles=lambda: {
            role.name: str(role.id) for role in (guild.roles if guild else ()) if not role.is_default()
        },
        token=str(interaction.id),
    )
