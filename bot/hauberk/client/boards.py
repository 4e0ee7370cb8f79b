"""Keeping each fight's pinned board current, without ever delaying a reply."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import discord
from cachetools import LRUCache, TTLCache

from hauberk.campaign.transaction import CommandRunner
from hauberk.client.delivery import invite, is_member, may_post, shut_out
from hauberk.client.messages import NETWORK_FAILURES, NOBODY, arguments, describe, paged, view
from hauberk.client.upkeep import UNKNOWN_CHANNEL, abandon_channel
from hauberk.cogs.encounter import pinned_board
from hauberk.reply import Caller, Message
from hauberk.storage.engine import FAILURES
from hauberk_rules.combat.turns import Fight

UNKNOWN_MESSAGE, TOO_OLD_TO_EDIT = 10008, 30046
THREAD_CLOSED = (50083, 160005)  # archived, locked

_COLOR = 0x8A97A8
_RETRIES = 3
_PLAIN_ROWS = 1_500  # characters, which leaves room in a message for the rest of a board
_REFUSAL_LASTS = 3_600  # seconds
_EDITS_A_SECOND = 20  # of all boards together; Discord allows a bot 50 requests

_NO_POSTING = (
    "The board and the turn timer need the permissions View Channel and Send Messages (in Threads too). "
    "Once Hauberk has them, /encounter status brings both back."
)
_NO_MEMBER = (
    "This server has Hauberk's commands but not its bot, so fights have no board. Someone with Manage Server "
    "can [add the bot](<{invite}>), and nothing stored is lost. /encounter status then brings the board."
)
_SHUT_OUT = (
    "There is no board or turn timer until Hauberk is in this private thread. "
    "Mention <@{bot}> in a message here, which adds it, then use /encounter status."
)
_NO_PINNING = "The board works, but it takes the Pin Messages permission to pin it."
_CLOSED = (
    "The board and any turn timer stopped while this thread was archived or locked. "
    "/encounter status brings them back."
)

Place = tuple[str, str]  # server and channel

log = logging.getLogger(__name__)


class Boards:
    def __init__(self, client: discord.Client, runner: CommandRunner, pause: float) -> None:
        self._client, self._runner, self._pause = client, runner, pause
        self._stale: set[Place] = set()
        self._tasks: dict[Place, asyncio.Task[None]] = {}
        self._closing = asyncio.Event()
        self._posted: LRUCache[Place, tuple[str, str]] = LRUCache(10_000)  # as stored, when last edited
        # Asking again and again for what is forbidden would get the bot's address banned.
        self._forbidden: LRUCache[Place, bool] = LRUCache(10_000)
        self._refused: TTLCache[Place, bool] = TTLCache(10_000, _REFUSAL_LASTS)  # announcements
        self._unpinnable: LRUCache[Place, bool] = LRUCache(10_000)
        self._unexplained: LRUCache[Place, str] = LRUCache(10_000)
        self._invited: LRUCache[str, bool] = LRUCache(10_000)
        self._embed_links: LRUCache[Place, bool] = LRUCache(10_000)

    def note_permissions(self, interaction: discord.Interaction) -> None:
        self._embed_links[_place(interaction)] = interaction.app_permissions.embed_links

    def touch(self, server: str, channel: str) -> None:
        """Have a board redrawn soon. Changes that come close together share one edit."""
        place = (server, channel)
        if not is_member(self._client, server):
            if server not in self._invited:
                self._invited[server] = True
                self._unexplained[place] = _NO_MEMBER.format(invite=invite(self._client))
            return
        self._stale.add(place)
        if place not in self._tasks:
            self._tasks[place] = asyncio.create_task(self._keep(place))

    def retry(self, server: str, channel: str, *, pin: bool) -> None:
        """Redraw a board where the bot is now known to be allowed."""
        self._forbidden.pop((server, channel), None)
        self._refused.pop((server, channel), None)
        if pin:
            self._unpinnable.pop((server, channel), None)
        self.touch(server, channel)

    async def announce(self, server: str, channel: str, message: Message) -> bool:
        """Post in a fight's channel what no command there set off, and say whether it arrived."""
        place = (server, channel)
        if place in self._refused:
            return False
        try:
            for page in paged(message):
                await self._client.get_partial_messageable(int(channel)).send(**arguments(page))
        except NETWORK_FAILURES as error:
            log.warning("An announcement was not posted: %s", describe(error))
            if why := _barrier(error):
                self._refused[place] = True
                if place not in self._forbidden:  # or the board has said so
                    self._unexplained[place] = why
            return False
        return True

    def trouble(self, interaction: discord.Interaction) -> str | None:
        """What stands in the board's way, to be said once."""
        trouble = self._unexplained.pop(_place(interaction), None)
        if trouble != _NO_POSTING or not shut_out(interaction) or not self._client.user:
            return trouble
        advice = _SHUT_OUT.format(bot=self._client.user.id)
        return advice if may_post(interaction) else f"{advice}\n{trouble}"

    async def close(self) -> None:
        self._closing.set()
        await asyncio.gather(*self._tasks.values())

    def _wait(self) -> float:
        """The more boards there are to keep, the longer each waits."""
        return self._pause and max(self._pause, len(self._tasks) / _EDITS_A_SECOND)

    async def _keep(self, place: Place) -> None:
        failures = 0
        try:
            while place in self._stale and failures < _RETRIES:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._closing.wait(), self._wait() * 4**failures)
                self._stale.discard(place)
                if place in self._forbidden or await self._redraw(place):
                    failures = 0
                else:
                    failures += 1
                    self._stale.add(place)
        except Exception:
            log.exception("A board could not be drawn")
        finally:
            self._stale.discard(place)
            del self._tasks[place]

    async def _redraw(self, place: Place) -> bool:
        """False if it is worth trying again."""
        try:
            await self._draw(*place)
        except (*NETWORK_FAILURES, *FAILURES) as error:
            log.warning("A board was not updated: %s", describe(error))
            if not isinstance(error, discord.HTTPException) or error.status >= 429:
                return False
            if error.code == UNKNOWN_CHANNEL:
                await abandon_channel(self._runner, *place)
            elif why := _barrier(error):
                self._unexplained[place] = why
                if isinstance(error, discord.Forbidden):
                    self._forbidden[place] = True
        return True

    async def _draw(self, server: str, channel_id: str) -> None:
        store, channel = self._runner.store, self._client.get_partial_messageable(int(channel_id))
        place = server, channel_id
        shown, message_id = self._posted.pop(place, None) or await store.board(*place) or (None, None)
        fights = await self._runner.fights_in(server, channel_id)
        parent = next((fight.parent for fight in fights if fight.channel == channel_id), None)
        nobody = Caller(server=server, channel=channel_id, parent=parent, member="", name="")
        ctx = await self._runner.snapshot(nobody)
        encounter = ctx.encounter
        old = channel.get_partial_message(int(message_id)) if message_id else None
        if encounter:
            content = _content(ctx.fight, embed=self._may_embed(place, parent))
            if old and shown == encounter.id and await _edited(old, content):
                self._posted[place] = encounter.id, str(old.id)
                return
        if old:
            with suppress(discord.NotFound, discord.Forbidden):
                await old.delete()  # which unpins it too
            await store.forget_board(server, channel_id)
        if encounter:
            message = await channel.send(**content, silent=True)
            await store.keep_board(server, channel_id, encounter.id, str(message.id))
            await self._pin(message, place)

    def _may_embed(self, place: Place, parent: str | None) -> bool:
        """Asked beforehand, since Discord may drop an embed in silence."""
        if place in self._embed_links:
            return self._embed_links[place]
        # Nobody has played here since the bot started. A thread has its parent's permissions.
        channel = self._client.get_channel(int(parent or place[1]))
        if not isinstance(channel, discord.abc.GuildChannel):
            return False
        return channel.permissions_for(channel.guild.me).embed_links

    async def _pin(self, message: discord.Message, place: Place) -> None:
        if place in self._unpinnable:
            return
        try:
            await message.pin()
        except discord.Forbidden:
            self._unpinnable[place] = True
            self._unexplained[place] = _NO_PINNING
        except NETWORK_FAILURES:  # the pins are full, say
            log.info("A board stays unpinned")


def _place(interaction: discord.Interaction) -> Place:
    return str(interaction.guild_id), str(interaction.channel_id)


def _barrier(error: Exception) -> str | None:
    """What keeps the bot out of a channel, if that is why a request failed."""
    if isinstance(error, discord.HTTPException) and error.code in THREAD_CLOSED:
        return _CLOSED
    return _NO_POSTING if isinstance(error, discord.Forbidden) else None


def _content(fight: Fight, *, embed: bool) -> dict[str, Any]:
    """Both the text and the embed are given, so that an edit to one form clears the other."""
    drawn = pinned_board(fight) if embed else pinned_board(fight, _PLAIN_ROWS)
    return {
        "content": None if embed else paged(drawn)[0].text,
        "embed": discord.Embed(description=drawn.text, color=_COLOR) if embed else None,
        "view": view(drawn.buttons),
        "allowed_mentions": NOBODY,
    }


async def _edited(message: discord.PartialMessage, content: dict[str, Any]) -> bool:
    """False if the board must be posted anew."""
    try:
        await message.edit(**content)
    except discord.RateLimited:  # the long wait that Discord sets for editing an old message
        return False
    except discord.HTTPException as error:
        if error.code not in (UNKNOWN_MESSAGE, TOO_OLD_TO_EDIT):
            raise
        return False
    return True
