"""Erasing what was kept only for a while: deleted campaigns, and the copy made before an upgrade."""

import asyncio
import logging
import time

from hauberk.reply import Message, Reply, ToLog
from hauberk.storage import files
from hauberk.storage.directory import KEPT_DAYS
from hauberk.storage.engine import sqlite_file
from hauberk.table.caller import Caller
from hauberk.table.host import Host
from hauberk.table.table import Table
from hauberk_rules.errors import Refusal

KEPT_SECONDS = KEPT_DAYS * 24 * 3_600

log = logging.getLogger(__name__)


async def purge(host: Host, only: str | None = None) -> None:
    """In every server, or only in one. Any number of processes may do this at once."""
    if file := sqlite_file(host.store.engine.url):
        await asyncio.to_thread(files.delete_upgrade_copies, file, time.time() - KEPT_SECONDS)
    for server in await host.store.servers_with_deleted_campaigns():
        nobody = Caller(server=server, channel="", member="", name="")
        if only in (None, server) and (await host.play(nobody, "/campaign delete", _erase_expired)).ok:
            log.info("Erased what server %s deleted %d days ago", server, KEPT_DAYS)


async def _erase_expired(table: Table) -> Reply:
    expired = [id_ for id_, deleted in table.records.directory.deleted.items() if deleted.until <= table.now]
    if not expired:
        raise Refusal("Each is still within its time.")
    for id_ in expired:
        table.server.dissolve(id_)
    return Reply((Message("They are erased.", private=True),), ToLog("", "", undoable=False))
