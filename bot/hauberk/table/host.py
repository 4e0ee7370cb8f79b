"""The way of every command: load, decide, store, and only then answer."""

import logging
import time
from collections.abc import Awaitable, Callable

from hauberk.markup import escape
from hauberk.reply import Message, Record, Reply
from hauberk.storage.commits import Action, Conflict
from hauberk.storage.documents import Change, Entry
from hauberk.storage.engine import FAILURES, InDoubt, cause
from hauberk.storage.erasure import prune
from hauberk.storage.store import Store
from hauberk.table.caller import Caller
from hauberk.table.campaigns import Server, Servers
from hauberk.table.table import Table
from hauberk.table.workers import Workers
from hauberk_rules.dice import Dice, system_dice
from hauberk_rules.errors import Refusal
from hauberk_rules.records import replace

Handler = Callable[[Table], Awaitable[Reply]]

APOLOGY = "Sorry, that went wrong on Hauberk's side. Nothing was changed, and the error is in the bot's log."
UNSAVED = (
    "The database is full, locked or out of reach, so nothing was changed. "
    "Try again, and if it lasts tell whoever hosts the bot."
)
IN_DOUBT = (
    "The link to the database broke while that was being stored, and it is not known whether it was. "
    "Look at /log before you try again."
)
PRUNE_EVERY = 50

log = logging.getLogger(__name__)


def refusal(text: str) -> Reply:
    return Reply((Message(escape(text), private=True),), ok=False)


class Host:
    def __init__(self, store: Store, dice: Dice = system_dice) -> None:
        self.store, self.dice = store, dice
        self.workers = Workers()
        self.on_change: Callable[[str, str], None] = lambda server, channel: None  # a fight there has changed
        self._servers = Servers()

    async def play(self, caller: Caller, command: str, handler: Handler) -> Reply:
        """Carry out one command, whole or not at all."""
        server = self._servers[caller.server]
        try:
            async with server.lock:
                if not server.loaded:
                    await self._load(caller.server, server)
                # Each time round, another process has made progress; so this ends.
                while (reply := await self._attempt(caller, server, command, handler)) is None:
                    await self._load(caller.server, server)
                return reply
        except InDoubt as error:
            log.error("%s may or may not have been stored: %s", command, error)
            self._servers.keep(caller.server, server, Server().state)  # to be read afresh
            self.on_change(caller.server, caller.channel)
            return refusal(IN_DOUBT)
        except FAILURES as error:
            log.error("%s could not use the database: %s", command, cause(error))
            return refusal(UNSAVED)
        except Exception:
            log.exception("%s failed", command)
            return refusal(APOLOGY)

    async def glance(self, caller: Caller) -> Table:
        """The table as last stored, for reading without waiting on anyone's turn."""
        server = self._servers[caller.server]
        if not server.loaded:
            async with server.lock:
                if not server.loaded:
                    await self._load(caller.server, server)
        return self._table(caller, server)

    def _table(self, caller: Caller, server: Server) -> Table:
        return Table(caller, server, self.dice, self.store, self.workers)

    async def _load(self, id_: str, server: Server) -> None:
        self._servers.keep(id_, server, await self.store.load(id_))

    async def _attempt(self, caller: Caller, server: Server, command: str, handler: Handler) -> Reply | None:
        """Return None if the state that it was decided on turns out to be stale."""
        table = self._table(caller, server)
        try:
            reply = await handler(table)
        except Refusal as error:
            reply = refusal(str(error))
        if reply.record is None:
            assert not (reply.ok and table.changes()), f"{command} made changes but no record of them"
            if await self.store.version(caller.server) != table.stored.version:
                return None
            return reply if reply.ok else await self._repeat(caller) or reply

        changes = table.changes()
        entry = _entry(table, command, reply, reply.record)
        # The hash scatters this, so that no rhythm of play between channels lets one of them escape it.
        pruning = prune(caller.server, caller.channel) if hash((entry.number,)) % PRUNE_EVERY == 0 else []
        try:
            await self.store.commit(
                Action(
                    caller.server, caller.token, entry, changes, table.undoable, table.statements + pruning
                )
            )
        except Conflict:
            if repeat := await self._repeat(caller):
                return repeat
            if await self.store.version(caller.server) == table.stored.version:
                raise
            return None
        self._servers.keep(caller.server, server, table.result())
        for channel in _fights_changed(table, changes):
            self.on_change(caller.server, channel)
        return reply

    async def _repeat(self, caller: Caller) -> Reply | None:
        """What was said the first time, if this interaction has been carried out before."""
        if caller.token is None or not (entry := await self.store.entry_for(caller.token)):
            return None
        return Reply((Message(entry.public or "That is done.", entry.private),), repeated=True)


def _entry(table: Table, command: str, reply: Reply, record: Record) -> Entry:
    caller = replace(table.caller, member="", name="") if table.anonymous else table.caller
    encounter = table.encounter or table.stored.shelves["encounter"].get(caller.channel)
    return Entry(
        number=table.number,
        channel=caller.channel,
        member=caller.member,
        member_name=caller.name,
        at=int(time.time()),
        command=command,
        public=record.public,
        secret=None if record.secret == record.public else record.secret,
        private=reply.messages[0].private,
        fight=encounter.id if encounter else None,
        gms=encounter.gms if encounter and not table.anonymous else (),
        rolled=table.rolled,
        memo=record.memo,
    )


def _fights_changed(table: Table, changes: list[Change]) -> set[str]:
    channels = set()
    for change in changes:
        if change.kind == "encounter":
            channels.add(change.key)
        elif change.kind == "house":
            channels |= table.shelf("encounter").keys()
        elif change.kind == "combatant" and change.after and change.after.bout.channel:
            channels.add(change.after.bout.channel)
    return channels
