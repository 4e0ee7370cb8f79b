"""The way of every command: load, decide, store, and only then answer."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext

from hauberk.markup import escape, in_channel
from hauberk.reply import Elsewhere, Message, Reply
from hauberk.storage.commits import Action, Conflict
from hauberk.storage.documents import State
from hauberk.storage.engine import FAILURES, InDoubt, cause
from hauberk.storage.log import Log, entry_for
from hauberk.storage.store import Store
from hauberk.table import census
from hauberk.table.actions import actions_for
from hauberk.table.caller import Caller
from hauberk.table.errands import Errand, Errands
from hauberk.table.seating import Seating
from hauberk.table.server import NeedsServer
from hauberk.table.table import Table
from hauberk.table.workers import Workers
from hauberk_rules.dice import Dice, system_dice
from hauberk_rules.errors import Refusal
from hauberk_rules.house.rules import TURN_TIMER
from hauberk_rules.turns.encounter import Encounter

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
        errands, whole_server = Errands(caller, self.workers), False
        try:
            while True:
                try:
                    async with self._seating.seat(caller, whole_server=whole_server) as (here, held):
                        if reply := await self._attempt(caller, here, held, errands, command, handler):
                            return reply
                        # Each time round, another process has made progress; so this ends.
                        self._seating.forget(*held)
                except Errand as errand:
                    await errands.run(errand)
                except NeedsServer:
                    whole_server = True
        except Refusal as error:  # an errand's, or a limit of the server's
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
        return self._table(caller, here, {here: state}, self.dice, Errands(caller, self.workers))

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
        self, caller: Caller, here: str, held: dict[str, State], dice: Dice, errands: Errands
    ) -> Table:
        return Table(
            caller, here, held, dice, Log(self.store, here, caller.channel), errands, int(self.clock())
        )

    async def _attempt(
        self,
        caller: Caller,
        here: str,
        held: dict[str, State],
        errands: Errands,
        command: str,
        handler: Handler,
    ) -> Reply | None:
        """Return None if the state that it was decided on turns out to be stale."""
        dice = _WatchedDice(self.dice)
        table = self._table(caller, here, held, dice.roll, errands)
        errands.begin_again((here, table.authority.viewer))
        try:
            reply = await handler(table)
        except Elsewhere as error:
            reply = refusal(str(error), f"\nThat fight is in {in_channel(error.channel)}.")
        except Refusal as error:
            reply = refusal(str(error))
        if (to_log := reply.to_log) is None:
            assert not (reply.ok and table.records.changes()), f"{command} made changes but no record of them"
            if await self._stale(table):
                return None
            return reply if reply.ok else await self._repeat(caller) or reply

        actions = actions_for(table, command, to_log, private=reply.messages[0].private, rolled=dice.rolled)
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


class _WatchedDice:
    def __init__(self, dice: Dice) -> None:
        self._dice, self.rolled = dice, False

    def roll(self, sides: int) -> int:
        self.rolled = True
        return self._dice(sides)
