"""Erasing what was kept only for a while: deleted campaigns, and the copy made before an upgrade."""

import asyncio
import logging
import time

from hauberk.campaign.context import Context
from hauberk.campaign.transaction import CommandRunner
from hauberk.reply import Caller, Message, NewEntry, Reply
from hauberk.storage import sqlite
from hauberk.storage.engine import sqlite_file
from hauberk.storage.records import KEPT_DAYS
from hauberk_rules.errors import Refusal

KEPT_SECONDS = KEPT_DAYS * 24 * 3_600

log = logging.getLogger(__name__)


async def purge(runner: CommandRunner, only: str | None = None) -> None:
    """In every server, or only in one. Any number of processes may do this at once."""
    if file := sqlite_file(runner.store.engine.url):
        await asyncio.to_thread(sqlite.delete_upgrade_copies, file, time.time() - KEPT_SECONDS)
    for server in await runner.store.servers_with_deleted_campaigns():
        nobody = Caller(server=server, channel="", member="", name="")
        if only in (None, server) and (await runner.play(nobody, "/campaign delete", _erase_expired)).ok:
            log.info("Erased what server %s deleted %d days ago", server, KEPT_DAYS)


async def _erase_expired(ctx: Context) -> Reply:
    expired = [id_ for id_, deleted in ctx.records.directory.deleted.items() if deleted.until <= ctx.now]
    if not expired:
        raise Refusal("Each is still within its time.")
    for id_ in expired:
        ctx.server.dissolve(id_)
    return Reply((Message("They are erased.", private=True),), NewEntry("", "", undoable=False))
