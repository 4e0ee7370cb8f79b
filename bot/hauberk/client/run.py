"""Running the bot as a process: starting, stopping, and saying plainly why it cannot."""

import asyncio
import gc
import logging
import re
import signal
import sys
from contextlib import suppress

import discord

from hauberk.campaign.transaction import CommandRunner
from hauberk.client.bot import Hauberk
from hauberk.client.delivery import invite
from hauberk.client.messages import NETWORK_FAILURES
from hauberk.settings import Settings
from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from hauberk_rules.errors import Refusal

BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN. "
    "In the developer portal, open Bot, press Reset Token and copy the new one."
)
_AUTHENTICATION_FAILED = 4004
_SECONDS_TO_FINISH = 45
_LOGINS_IN_RESERVE = 100  # for reconnecting, and for processes that start together

log = logging.getLogger(__name__)


async def run(settings: Settings) -> None:
    if not re.fullmatch(r"[!-~]+", settings.token):
        raise Refusal("DISCORD_TOKEN holds a space or a stray character. Copy it again, alone.")
    _set_up_logging(settings.log_level)
    async with open_database(settings.database_url) as engine:
        runner = CommandRunner(Store(engine))
        try:
            async with Hauberk(runner, shard_count=settings.shard_count, shard_ids=settings.shard_ids) as bot:
                _tune_the_interpreter()
                await _until_stopped(bot, settings.token)
        finally:
            runner.workers.close()


async def _until_stopped(bot: Hauberk, token: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for signal_ in (signal.SIGTERM, signal.SIGINT):
        signal.signal(signal_, lambda *_: loop.call_soon_threadsafe(stop.set))
    playing, stopped = asyncio.create_task(_play(bot, token)), asyncio.create_task(stop.wait())
    await asyncio.wait((playing, stopped), return_when=asyncio.FIRST_COMPLETED)
    with suppress(TimeoutError):
        await asyncio.wait_for(bot.finish(), _SECONDS_TO_FINISH)
    stopped.cancel()
    if playing.done():
        playing.result()
    playing.cancel()


async def _play(bot: Hauberk, token: str) -> None:
    try:
        await bot.login(token)
        print(f"Invite Hauberk to a server: {invite(bot)}", flush=True)
        # Discord resets a token that uses up its logins for the day, and says how many are left.
        if seconds := login_delay(await bot.fetch_session_start_limits(), bot.shard_count or 1):
            log.warning("Waiting %.0f s, as Discord resets a token that logs in too often", seconds)
            await asyncio.sleep(seconds)
        await bot.connect()
    except discord.LoginFailure:
        raise Refusal(BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}. Check SHARD_COUNT and SHARD_IDS."
        raise Refusal(BAD_TOKEN if error.code == _AUTHENTICATION_FAILED else closed) from None
    except (*NETWORK_FAILURES, discord.GatewayNotFound) as error:
        raise Refusal(f"Discord cannot be reached: {error}") from None


def login_delay(limits: discord.SessionStartLimits, shards: int) -> float:
    """Once half of the logins are gone, the starts that are left are spread over the rest of the day."""
    starts = (limits.remaining - max(_LOGINS_IN_RESERVE, shards)) // shards
    if limits.remaining > limits.total / 2 and starts > 0:
        return 0
    return limits.reset_after / 1_000 / max(starts, 1)


def _set_up_logging(level: str) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # The libraries' own debugging prints tokens and whole queries, so they never go below INFO.
    number = logging.getLevelNamesMapping()[level]
    logging.basicConfig(
        level=max(number, logging.INFO), format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    logging.getLogger("alembic.runtime.plugins").setLevel(logging.ERROR)
    logging.getLogger("hauberk").setLevel(number)


def _tune_the_interpreter() -> None:
    # By default the collector walks the libraries' objects again and again, which a busy bot can ill afford.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    # Beside a busy thread, the event loop waits this long after each call to the system.
    sys.setswitchinterval(0.001)
