"""Getting a reply to the table, whatever Discord does meanwhile. By now its change is stored."""

import asyncio
import logging
from collections.abc import Awaitable

import discord

from hauberk.client.messages import NETWORK_FAILURES, arguments, describe, paged
from hauberk.reply import Message, Reply
from hauberk.table.host import refusal
from hauberk_rules.records import replace

Answer = Reply | discord.ui.Modal

ALREADY_ANSWERED = 40060
PATIENCE = 2.0  # of the 3 seconds that Discord allows
PLACEHOLDER = "The result follows."

log = logging.getLogger(__name__)


class Delivery:
    """The answer to one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._deferring: asyncio.Task[bool] | None = None
        self._answered_before = False

    async def wait(self, work: Awaitable[Answer], patience: float) -> Answer:
        """Await the answer, asking Discord for more time if it is slow to come."""
        timer = asyncio.get_running_loop().call_later(patience, self._defer)
        try:
            return await work
        finally:
            timer.cancel()

    async def open(self, modal: discord.ui.Modal) -> None:
        if self._deferring:
            await self.send(refusal("That took too long to open its box. Try again."))
        else:
            await self._succeeds(self._interaction.response.send_modal(modal))

    async def send(self, reply: Reply) -> None:
        first, *rest = (page for message in reply.messages for page in paged(self._fitted(message)))
        shown = await self._answer(first) or self._answered_before
        if reply.repeated:  # the table has been told, unless the bot died just then
            return
        for message in rest if shown else (first, *rest):
            await self._follow(message, secret_options=first.private)

    def _defer(self) -> None:
        # Always privately: whether an answer is private is fixed here, before it is known.
        deferral = self._interaction.response.defer(ephemeral=True, thinking=True)
        self._deferring = asyncio.create_task(self._succeeds(deferral))

    async def _answer(self, message: Message) -> bool:
        """Answer the interaction itself. False if the message has still to be sent."""
        interaction = self._interaction
        if self._deferring is None:
            response = interaction.response.send_message(**arguments(message), ephemeral=message.private)
            return await self._succeeds(response)
        if not await self._deferring:
            return False
        if message.private:
            edit = arguments(message)
            edit["attachments"] = [edit.pop("file")] if message.file else []
            return await self._succeeds(interaction.edit_original_response(**edit))
        # Until it is filled in, the private deferral would swallow the next message.
        if not await self._succeeds(interaction.edit_original_response(content=PLACEHOLDER)):
            return await self._post(message)
        await self._follow(message, secret_options=False)
        await self._succeeds(interaction.delete_original_response())
        return True

    async def _follow(self, message: Message, secret_options: bool) -> None:
        """A follow-up points back at its command, so one with secret options prefers the channel."""
        if message.private:
            await self._follow_up(message)
        elif secret_options:
            _ = await self._post(message) or await self._follow_up(message)
        else:
            _ = await self._follow_up(message) or await self._post(message)

    async def _follow_up(self, message: Message) -> bool:
        interaction = self._interaction
        if not interaction.response.is_done():
            return False
        return await self._succeeds(
            interaction.followup.send(**arguments(message), ephemeral=message.private)
        )

    async def _post(self, message: Message) -> bool:
        interaction = self._interaction
        assert not message.private and interaction.channel_id
        if not may_post(interaction, attach_files=bool(message.file)):
            return False
        return await self._succeeds(
            interaction.client.get_partial_messageable(interaction.channel_id).send(**arguments(message))
        )

    def _fitted(self, message: Message) -> Message:
        limit = self._interaction.filesize_limit
        if message.file and len(message.file.data) > limit:
            text = (
                f"That file is over the {limit // 1024**2} MB that Discord allows here. "
                "Ask whoever hosts the bot for a backup."
            )
            return replace(message, text=text, file=None)
        return message

    async def _succeeds(self, request: Awaitable[object]) -> bool:
        try:
            await request
        except NETWORK_FAILURES as error:
            self._answered_before |= getattr(error, "code", None) == ALREADY_ANSWERED
            log.warning("Discord did not take a message: %s", describe(error))
            return False
        return True


def may_post(interaction: discord.Interaction, **more: bool) -> bool:
    """Asking for what is forbidden counts towards a ban, so ask this first."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = discord.Permissions(
        view_channel=True, send_messages=not in_thread, send_messages_in_threads=in_thread, **more
    )
    return interaction.app_permissions >= needed
