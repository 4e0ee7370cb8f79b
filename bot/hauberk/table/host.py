"""The way of every command: load, decide, store, and only then answer."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Coroutine, Sequence
from contextlib import nullcontext, suppress
from typing import Any

from sqlalchemy import Select

from hauberk.jobs import Job, Jobs, Workers
from hauberk.markup import escape, in_channel
from hauberk.reply import Elsewhere, Message, Reply
from hauberk.storage.commits import Action, Conflict
from hauberk.storage.documents import State
from hauberk.storage.engine import FAILURES, InDoubt, cause
from hauberk.storage.log import Log, Reader, entry_for
from hauberk.storage.store import Store
from hauberk.table import census
from hauberk.table.actions import actions_for
from hauberk.table.caller import Caller
from hauberk.table.seating import Seating
from hauberk.table.server import NeedsServer
from hauberk.table.table import Table
from hauberk_rules.budget import Budget
from hauberk_rules.dice import Dice, ScriptedDice, system_dice
from hauberk_rules.errors import Refusal
from hauberk_rules.house.rules import TURN_TIMER
from hauberk_rules.turns.encounter import Encounter

Handler = Callable[[Table], Coroutine[Any, Any, Reply]]

_SECONDS_ON_THE_LOOP = 0.02  # of processor time
_EVENTS_ON_THE_LOOP = 200  # which take about as long again to narrate

APOLOGY = "Sorry, that went wrong on Hauberk's side. Nothing was changed, and the error is in the bot's log."
UNSAVED = (
    "The database is full, locked or out of reach, so nothing was changed. "
    "Try again, and if it lasts tell whoever hosts the bot."
)
IN_DOUBT = (
    "The link to the database broke while that was being stored, and it is not known whether it was. "
    "Look at /log before you try again."
)

log = logging.getLogger(__name__)


def refusal(text: str, markup: str = "") -> Reply:
    return Reply((Message(escape(text) + markup, private=True),), ok=False)


class Host:
    def __init__(self, store: Store, dice: Dice = system_dice) -> None:
        self.store, self.dice = store, dice
        self.clock: Callable[[], float] = time.time
        self.workers = Workers()
        self.on_change: Callable[[str, str], None] = lambda server, channel: None  # a fight there has changed
        self.on_timed: Callable[[], None] = lambda: None  # a turn timer may have begun to run
        self._seating = Seating(store)

    async def play(self, caller: Caller, command: str, handler: Handler) -> Reply:
        """Carry out one command, whole or not at all."""
        jobs, whole_server = Jobs(caller, self.workers), False
        try:
            while True:
                try:
                    async with self._seating.seat(caller, whole_server=whole_server) as (here, held):
                        if reply := await self._attempt(caller, here, held, jobs, command, handler):
                            return reply
                        # Each time round, another process has made progress; so this ends.
                        self._seating.forget(*held)
                except Job as job:
                    await jobs.run(job)
                except NeedsServer:
                    whole_server = True
        except Refusal as error:  # a job's, or a limit of the server's
            return refusal(str(error))
        except InDoubt as error:
            log.error("%s may or may not have been stored: %s", command, error)
            self._seating.forget(*held)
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
        here, state = await self._seating.glance(caller)
        return self._table(
            caller, here, {here: state}, self.dice, Jobs(caller, self.workers), Budget(), self.store
        )

    async def fights_in(self, server: str, channel: str) -> list[Encounter]:
        """Those in a channel and its threads, whichever campaigns they are in."""
        fights = (
            fight
            for state in await self._campaigns_of(server)
            for fight in state.shelves["encounter"].values()
        )
        return [fight for fight in fights if channel in (fight.channel, fight.parent)]

    async def _campaigns_of(self, server: str, but: str | None = None) -> list[State]:
        ids = (server, *(await self._seating.last_known(server)).directory.campaigns)
        return [await self._seating.last_known(id_) for id_ in ids if id_ != but]

    def _table(
        self,
        caller: Caller,
        here: str,
        held: dict[str, State],
        dice: Dice,
        jobs: Jobs,
        budget: Budget,
        reader: Reader,
    ) -> Table:
        log = Log(reader, here, caller.channel)
        return Table(caller, here, dict(held), dice, log, jobs, int(self.clock()), budget)

    async def _decide(
        self, caller: Caller, here: str, held: dict[str, State], jobs: Jobs, handler: Handler
    ) -> tuple[Table, Reply]:
        """Run the handler here. If it proves large, begin it again in a thread, with the same faces."""
        again = ScriptedDice(self.dice)

        def remembered(sides: int) -> int:
            face = self.dice(sides)
            again.waiting.setdefault(sides, deque()).append(face)
            return face

        with suppress(_TooLarge):
            table = self._table(caller, here, held, remembered, jobs, _LoopBudget(), self.store)
            return table, await _answer(handler, table)
        table = self._table(caller, here, held, again, jobs, Budget(), _ReaderForThreads(self.store))
        return table, await self.workers.in_thread(caller, lambda: asyncio.run(_answer(handler, table)))

    async def _attempt(
        self,
        caller: Caller,
        here: str,
        held: dict[str, State],
        jobs: Jobs,
        command: str,
        handler: Handler,
    ) -> Reply | None:
        """Return None if the state that it was decided on turns out to be stale."""
        table, reply = await self._decide(caller, here, held, jobs, handler)
        if (to_log := reply.to_log) is None:
            assert not (reply.ok and table.records.changes()), f"{command} made changes but no record of them"
            if await self._stale(table):
                return None
            return reply if reply.ok else await self._repeat(caller) or reply

        actions = actions_for(
            table, command, to_log, private=reply.messages[0].private, rolled=table.budget.dice > 0
        )
        try:
            await self._store(table, actions)
        except Conflict:
            if repeat := await self._repeat(caller):
                return repeat
            if not await self._stale(table):
                raise
            return None
        if any(it.house[TURN_TIMER] > 0 and it.encounters for it in table.server.opened.values()):
            self.on_timed()
        if to_log.erases:
            erased = "everything" if to_log.erases == "server" else "one member's data"
            log.info("Erased %s in server %s, on request", erased, caller.server)
        if to_log.public or to_log.erases:  # or the board's very redrawing would tell of a secret
            for records in table.server.opened.values():
                for channel in records.fights_changed():
                    self.on_change(caller.server, channel)
        return reply

    async def _store(self, table: Table, actions: list[Action]) -> None:
        server = table.server
        added = census.growth(change for action in actions for change in action.changes)
        async with self._seating.growing(server.id) if added else nullcontext():
            if added:
                others = await self._campaigns_of(server.id, but=table.records.campaign)
                census.check(added, [table.records.result(), *others])
            await self.store.commit(*actions)
            for id_, records in server.opened.items():
                self._seating.keep(id_, records.result())
        self._seating.forget(*server.dissolved)

    async def _stale(self, table: Table) -> bool:
        for id_, records in table.server.opened.items():
            if await self.store.version(id_) != records.stored.version:
                return True
        return False

    async def _repeat(self, caller: Caller) -> Reply | None:
        """What was said the first time, if this interaction has been carried out before."""
        if caller.token is None or not (entry := await entry_for(self.store, caller.token)):
            return None
        return Reply((Message(entry.public or "That is done.", entry.private),), repeated=True)


async def _answer(handler: Handler, table: Table) -> Reply:
    table.jobs.begin_again((table.records.campaign, table.authority.viewer))
    try:
        return await handler(table)
    except Elsewhere as error:
        return refusal(str(error), f"\nThat fight is in {in_channel(error.channel)}.")
    except Refusal as error:
        return refusal(str(error))


class _TooLarge(Exception):
    """Breaks a handler off, for it would keep other servers waiting."""


class _LoopBudget(Budget):
    def __init__(self) -> None:
        super().__init__()
        self._until = time.thread_time() + _SECONDS_ON_THE_LOOP

    def spend(self, *, dice: int = 0, events: int = 0) -> None:
        super().spend(dice=dice, events=events)
        if self.events > _EVENTS_ON_THE_LOOP or time.thread_time() > self._until:
            raise _TooLarge


class _ReaderForThreads:
    """The database's connections belong to the event loop, so a handler in a thread reads through that."""

    def __init__(self, store: Store) -> None:
        self._store, self._loop = store, asyncio.get_running_loop()

    async def rows(self, query: Select[*tuple[Any, ...]]) -> Sequence[Any]:
        return await asyncio.wrap_future(
            asyncio.run_coroutine_threadsafe(self._store.rows(query), self._loop)
        )
