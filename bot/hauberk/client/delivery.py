"""Getting a stored command's reply to its channel, whatever Discord does meanwhile or forbids there."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord

from hauberk.campaign.transaction import refusal
from hauberk.client.messages import (
    NETWORK_FAILURES,
    arguments,
    describe,
    is_menu,
    paged,
    withheld,
    without_file,
)
from hauberk.reply import Message, Reply

ALREADY_ANSWERED = 40060
_EXPIRED = (401, 404)  # the statuses for an interaction, or a channel, that is no more
PATIENCE = 2.0  # of the 3 seconds that Discord allows
PLACEHOLDER = "The result follows."
_FIRST_PROGRESS, _NEXT_PROGRESS = 1.0, 2.0  # seconds

log = logging.getLogger(__name__)


class Delivery:
    """The answer to one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._deferring: asyncio.Task[bool] | None = None
        self._progress: asyncio.Task[None] | None = None
        self._progress_due = time.monotonic() + _FIRST_PROGRESS
        self._answered_before = False
        pressed = interaction.message
        self._from_private = pressed is not None and pressed.flags.ephemeral
        self._from_menu = pressed is not None and is_menu(pressed)

    async def wait(self, work: Awaitable[Reply], patience: float) -> Reply:
        """Await the answer, asking Discord for more time if it is slow to come."""
        timer = asyncio.get_running_loop().call_later(patience, self._defer)
        try:
            return await work
        finally:
            timer.cancel()
            if self._progress:  # or it might overwrite the answer
                await self._progress

    def show_progress(self, text: str) -> None:
        """Now and then, in the deferral, which only the caller sees."""

        async def show(deferring: asyncio.Task[bool]) -> None:
            if await deferring and await self._sent(Message(text), self._fill_in):
                self._progress_due = time.monotonic() + _NEXT_PROGRESS

        if self._deferring and time.monotonic() >= self._progress_due:
            self._progress_due = math.inf
            self._progress = asyncio.create_task(show(self._deferring))

    async def open(self, modal: discord.ui.Modal) -> None:
        if self._deferring:
            await self.send(refusal("That took too long to open its box. Try again."))
        else:
            await self._succeeds(self._interaction.response.send_modal(modal))

    async def send(self, reply: Reply) -> None:
        first, *rest = (self._fitted(page) for message in reply.messages for page in paged(message))
        shown = await self._answer(first) or self._answered_before
        if reply.repeated:  # the table has been told, unless the bot died just then
            return
        for message in rest if shown else (first, *rest):
            if (first.private or self._from_private) and not message.private:
                await self._announce(message)
            else:
                await self._follow(message)

    def _defer(self) -> None:
        # Always privately: whether an answer is private is fixed here, before it is known.
        # A menu stands in for the deferral's own message.
        deferral = self._interaction.response.defer(ephemeral=True, thinking=not self._from_menu)
        self._deferring = asyncio.create_task(self._succeeds(deferral))

    async def _answer(self, message: Message) -> bool:
        """Answer the interaction itself. False if the message has still to be sent."""
        interaction = self._interaction
        if self._deferring is None:
            if self._from_private and not message.private:
                return await self._answer_in_channel(message)
            if self._from_menu:
                return await self._sent(message, partial(_replace, interaction.response.edit_message))
            respond = partial(interaction.response.send_message, ephemeral=message.private)
            return await self._sent(message, respond)
        if not await self._deferring:
            return False
        if message.private:
            return await self._sent(message, self._fill_in)
        # Until it is filled in, the private deferral would swallow the next message.
        if not await self._succeeds(interaction.edit_original_response(content=PLACEHOLDER, view=None)):
            return await self._post(message)
        await (self._announce if self._from_private else self._follow)(message)
        await self._succeeds(interaction.delete_original_response())
        return True

    async def _answer_in_channel(self, message: Message) -> bool:
        """To everyone else, a public answer to a private message looks like a reply to a deleted one."""
        interaction, response = self._interaction, self._interaction.response
        clearing = self._from_menu
        if not await self._succeeds(
            response.edit_message(content=PLACEHOLDER, view=None) if clearing else response.defer()
        ):
            return False
        await self._announce(message)
        if clearing:
            await self._succeeds(interaction.delete_original_response())
        return True

    async def _fill_in(self, **content: Any) -> None:
        await _replace(self._interaction.edit_original_response, **content)

    async def _follow(self, message: Message) -> None:
        if not await self._follow_up(message) and not message.private:
            await self._post(message)

    async def _announce(self, message: Message) -> None:
        """Say the public part of a private answer. A follow-up would point back at the command's options."""
        if await self._post(message):
            return
        if self._interaction.message:  # a button has none, nor the form that it opened
            await self._follow_up(message)
        else:
            await self._follow_up(withheld(message))

    async def _follow_up(self, message: Message) -> bool:
        interaction = self._interaction
        if not interaction.response.is_done():
            return False
        return await self._sent(message, partial(interaction.followup.send, ephemeral=message.private))

    async def _post(self, message: Message) -> bool:
        interaction = self._interaction
        assert not message.private and interaction.channel_id
        if not may_post(interaction) or shut_out(interaction):
            return False
        if message.file and not interaction.app_permissions.attach_files:
            message = without_file(message, "that takes the Attach Files permission.")
        channel = interaction.client.get_partial_messageable(interaction.channel_id)
        return await self._sent(message, channel.send)

    def _fitted(self, message: Message) -> Message:
        limit = self._interaction.filesize_limit
        if message.file and len(message.file.data) > limit:
            why = f"it is over the {limit // 1024**2} MB that Discord allows here."
            return without_file(message, f"{why} Ask for less, or ask whoever hosts the bot for a backup.")
        return message

    async def _sent(self, message: Message, send: Callable[..., Awaitable[object]]) -> bool:
        """Send a message, without its file if that may be what Discord will not take."""
        error = await self._failure(send(**arguments(message)))
        hopeless = self._answered_before or getattr(error, "status", None) in _EXPIRED
        if error and message.file and not hopeless:
            return await self._sent(without_file(message, "Discord would not take it."), send)
        return error is None

    async def _succeeds(self, request: Awaitable[object]) -> bool:
        return await self._failure(request) is None

    async def _failure(self, request: Awaitable[object]) -> Exception | None:
        try:
            await request
        except NETWORK_FAILURES as error:
            self._answered_before |= getattr(error, "code", None) == ALREADY_ANSWERED
            log.warning("Discord did not take a message: %s", describe(error))
            return error
        return None


async def _replace(
    edit: Callable[..., Awaitable[object]],
    file: discord.File | None = None,
    view: discord.ui.View | None = None,
    **content: Any,
) -> None:
    """Edit a message so that nothing is left of what it held."""
    await edit(**content, view=view, attachments=[file] if file else [])


# What the bot may do where it is called. Asking for what is forbidden counts towards a ban.

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True,
    read_message_history=True, pin_messages=True,
)  # fmt: skip


def invite(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def is_member(client: discord.Client, server: str | int | None) -> bool:
    """A server can add the commands without the bot, which can then answer them and nothing more."""
    return client.get_guild(int(server or 0)) is not None


def shut_out(interaction: discord.Interaction) -> bool:
    """Whether this is a private thread that the bot cannot see, of which its permissions give no sign."""
    thread, guild = interaction.channel, interaction.guild
    return (
        isinstance(thread, discord.Thread)
        and thread.is_private()
        and not interaction.app_permissions.manage_threads
        and not (guild and guild.get_thread(thread.id))
    )


def may_post(interaction: discord.Interaction) -> bool:
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = discord.Permissions(
        view_channel=True, send_messages=not in_thread, send_messages_in_threads=in_thread
    )
    return is_member(interaction.client, interaction.guild_id) and interaction.app_permissions >= needed
