"""The way of every command, which happens whole or not at all.

1. Lock the caller's campaign, and take its records from the cache.
2. Decide: run the handler on a working copy. A refusal simply drops that copy.
3. Store the changed records and a log entry, in one transaction.
4. Only then tell the boards and timers, and return the reply.

A handler has no effect outside its `Context`, so it may be begun again: after slow work, in a thread if it
proves large, with every campaign locked if it needs them, or on fresh records if another process has written.
"""

import asyncio
import logging
import time
from collections import Counter, deque
from collections.abc import Callable, Container, Coroutine, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

from sqlalchemy import Select

from hauberk.campaign import timers
from hauberk.campaign.cache import CampaignLocks
from hauberk.campaign.context import Context
from hauberk.campaign.records import NeedsServer, Records
from hauberk.jobs import Job, Jobs, Workers
from hauberk.markup import escape, in_channel
from hauberk.reply import Caller, Message, NewEntry, Reply, WrongChannel
from hauberk.storage import erasure
from hauberk.storage.engine import FAILURES, InDoubt, cause
from hauberk.storage.erasure import EraseMember
from hauberk.storage.log import Log, Reader, entry_for
from hauberk.storage.records import Change, Entry, Kind, State
from hauberk.storage.store import Action, Conflict, Statement, Store
from hauberk_rules import limits
from hauberk_rules.dice import Dice, ScriptedDice, system_dice
from hauberk_rules.errors import Refusal
from hauberk_rules.house import TURN_TIMER
from hauberk_rules.limits import Budget
from hauberk_rules.model import replace
from hauberk_rules.model.encounter import Encounter

Handler = Callable[[Context], Coroutine[Any, Any, Reply]]
_NewContext = Callable[[Dice, Budget, Reader], Context]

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


class CommandRunner:
    def __init__(self, store: Store, dice: Dice = system_dice) -> None:
        self.store, self.dice = store, dice
        self.clock: Callable[[], float] = time.time
        self.workers = Workers()
        self.on_change: Callable[[str, str], None] = lambda server, channel: None  # a fight there has changed
        self.on_timed: Callable[[], None] = lambda: None  # a turn timer may have begun to run
        self._locks = CampaignLocks(store)

    async def play(self, caller: Caller, command: str, handler: Handler) -> Reply:
        """Carry out one command, whole or not at all."""
        jobs, whole_server = Jobs(caller, self.workers), False
        try:
            while True:
                try:
                    async with self._locks.lock(caller, whole_server=whole_server) as (here, held):
                        new_context = partial(self._context, caller, here, held, jobs)
                        try:
                            if reply := await self._attempt(new_context, command, handler):
                                return reply
                        except Job:  # its result is kept, so it must not be worked out from old records
                            if not await self._stale(held):
                                raise
                        # Each time round, another process has made progress; so this ends.
                        self._locks.forget(*held)
                except Job as job:
                    await jobs.run(job)
                except NeedsServer:
                    whole_server = True
        except Refusal as error:  # a job's, or a limit of the server's
            return refusal(str(error))
        except InDoubt as error:
            log.error("%s may or may not have been stored: %s", command, error)
            self._locks.forget(*held)
            self.on_change(caller.server, caller.channel)
            return refusal(IN_DOUBT)
        except FAILURES as error:
            log.error("%s could not use the database: %s", command, cause(error))
            return refusal(UNSAVED)
        except Exception:
            log.exception("%s failed", command)
            return refusal(APOLOGY)

    async def snapshot(self, caller: Caller) -> Context:
        """The context as last stored, for reading without waiting on anyone's turn."""
        here, state = await self._locks.snapshot(caller)
        jobs = Jobs(caller, self.workers)
        return self._context(caller, here, {here: state}, jobs, self.dice, Budget(), self.store)

    async def fights_in(self, server: str, channel: str) -> list[Encounter]:
        """Those in a channel and its threads, whichever campaigns they are in."""
        campaigns = await self._campaigns_of(server)
        fights = (fight for state in campaigns for fight in state.by_kind["encounter"].values())
        return [fight for fight in fights if channel in (fight.channel, fight.parent)]

    async def has_loot(self, server: str, channel: str) -> bool:
        """Whether a channel or any of its threads has a pile, in whichever campaign."""
        piles = (each for state in await self._campaigns_of(server) for each in state.by_kind["loot"].items())
        return any(channel in (key, pile.parent) for key, pile in piles)

    async def _attempt(self, new_context: _NewContext, command: str, handler: Handler) -> Reply | None:
        """Return None if the state that it was decided on turns out to be stale."""
        ctx, reply = await self._decide(new_context, handler)
        states = {id_: records.stored for id_, records in ctx.server.opened.items()}
        if (to_log := reply.to_log) is None:
            assert not (reply.ok and ctx.records.changes()), f"{command} made changes but no record of them"
            if await self._stale(states):
                return None
            return reply if reply.ok else await self._repeat(ctx.caller) or reply

        try:
            await self._store(ctx, _actions_for(ctx, command, to_log, private=reply.messages[0].private))
        except Conflict:
            if repeat := await self._repeat(ctx.caller):
                return repeat
            if not await self._stale(states):
                raise
            return None
        self._notify(ctx, to_log)
        return reply

    async def _decide(self, new_context: _NewContext, handler: Handler) -> tuple[Context, Reply]:
        """Run the handler here. If it proves large, begin it again in a thread, with the same faces."""
        again = ScriptedDice(self.dice)

        def remembered(sides: int) -> int:
            face = self.dice(sides)
            again.waiting.setdefault(sides, deque()).append(face)
            return face

        with suppress(_TooLarge):
            ctx = new_context(remembered, _LoopBudget(), self.store)
            return ctx, await _answer(handler, ctx)
        ctx = new_context(again, Budget(), _ReaderForThreads(self.store))
        return ctx, await self.workers.in_thread(ctx.caller, lambda: asyncio.run(_answer(handler, ctx)))

    async def _store(self, ctx: Context, actions: list[Action]) -> None:
        server = ctx.server
        added = [change for action in actions for change in action.changes if _adds(change)]
        async with self._locks.growing(server.id) if added else nullcontext():
            if added:
                others = await self._campaigns_of(server.id, but=ctx.records.campaign)
                _check_quotas(added, [ctx.records.result(), *others])
            await self.store.commit(*actions)
            for id_, records in server.opened.items():
                self._locks.keep(id_, records.result())
        self._locks.forget(*server.dissolved)

    def _notify(self, ctx: Context, to_log: NewEntry) -> None:
        caller = ctx.caller
        if any(it.house[TURN_TIMER] > 0 and it.encounters for it in ctx.server.opened.values()):
            self.on_timed()
        if to_log.erases:
            erased = "everything" if to_log.erases == "server" else "one member's data"
            log.info("Erased %s in server %s, on request", erased, caller.server)
        if to_log.public or to_log.erases:  # or the board's very redrawing would tell of a secret
            for records in ctx.server.opened.values():
                for channel in records.fights_changed():
                    self.on_change(caller.server, channel)

    async def _stale(self, states: dict[str, State]) -> bool:
        for id_, state in states.items():
            if await self.store.version(id_) != state.version:
                return True
        return False

    async def _repeat(self, caller: Caller) -> Reply | None:
        """What was said the first time, if this interaction has been carried out before."""
        if caller.token is None or not (entry := await entry_for(self.store, caller.token)):
            return None
        return Reply((Message(entry.public or "That is done.", entry.private),), repeated=True)

    async def _campaigns_of(self, server: str, but: str | None = None) -> list[State]:
        ids = (server, *(await self._locks.last_known(server)).directory.campaigns)
        return [await self._locks.last_known(id_) for id_ in ids if id_ != but]

    def _context(
        self,
        caller: Caller,
        here: str,
        held: dict[str, State],
        jobs: Jobs,
        dice: Dice,
        budget: Budget,
        reader: Reader,
    ) -> Context:
        log = Log(reader, here, caller.channel)
        return Context(caller, here, dict(held), dice, log, jobs, int(self.clock()), budget)


async def _answer(handler: Handler, ctx: Context) -> Reply:
    ctx.jobs.begin_again((ctx.records.campaign, ctx.permissions.viewer))
    try:
        return await handler(ctx)
    except WrongChannel as error:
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

    async def rows(self, query: Select[*tuple[Any, ...]], **values: object) -> Sequence[Any]:
        reading = asyncio.run_coroutine_threadsafe(self._store.rows(query, **values), self._loop)
        return await asyncio.wrap_future(reading)


# What is stored: the changes, the log entry, and the upkeep that goes with them

PRUNE_EVERY = 50
LONGEST_ENTRY = 32_000  # characters


def _actions_for(ctx: Context, command: str, to_log: NewEntry, *, private: bool) -> list[Action]:
    """One for each campaign that the command has opened. The entry goes in its own, if that stays in play."""
    caller, server = ctx.caller, ctx.server
    own = ctx.records if ctx.records.campaign in ctx.records.directory.campaigns else server.opened[server.id]
    entry = _entry(ctx, command, to_log, own.number, private=private)
    undoable = to_log.undoable and not (to_log.undoes or to_log.erases) and len(server.opened) == 1
    actions = []
    for id_, records in server.opened.items():
        gone = id_ in server.dissolved
        numbered = entry if records is own else replace(entry, number=records.number)
        changes = [] if gone else records.changes()
        upkeep = erasure.erase_campaign(id_) if gone else _upkeep(ctx, records, to_log, own=records is own)
        actions.append(Action(id_, caller.token, numbered, changes, undoable, upkeep, logged=records is own))
    return actions


def _entry(ctx: Context, command: str, to_log: NewEntry, number: int, *, private: bool) -> Entry:
    caller, records, signed = ctx.caller, ctx.records, not to_log.erases
    encounter = ctx.encounter or records.stored.by_kind["encounter"].get(caller.channel)
    touched = (change.after or change.before for change in records.combatants.writes())
    return Entry(
        number=number,
        channel=caller.channel,
        member=caller.member if signed else "",
        member_name=caller.name if signed else "",
        at=ctx.now,
        command=command,
        public=_cut(to_log.public),
        secret=None if to_log.secret == to_log.public else _cut(to_log.secret),
        private=private,
        fight=encounter.id if encounter else None,
        gms=encounter.gms if encounter and signed else (),
        by_gm=signed and ctx.permissions.is_campaign_gm,
        of_others=any(one and one.owner not in (None, caller.member) for one in touched),
        rolled=ctx.budget.dice > 0,
        memo=to_log.memo,
    )


def _cut(text: str) -> str:
    if len(text) <= LONGEST_ENTRY:
        return text
    kept = text[: max(text.rfind("\n", 0, LONGEST_ENTRY - 100), 0)]
    return f"{kept}\n-# … cut here, as an entry holds {LONGEST_ENTRY:,} characters."


def _upkeep(ctx: Context, records: Records, to_log: NewEntry, *, own: bool) -> list[Statement]:
    caller = ctx.caller
    # What is done in private must not show in when a timer goes off.
    attended = caller.channel if own and caller.member and to_log.public else None
    statements = list(timers.adjustments(records, attended, ctx.now))
    if to_log.undoes and own:
        statements.append(erasure.strike_out(records.campaign, to_log.undoes))
    if to_log.erases and own:
        statements.append(erasure.erase_upgrade_copies)
    if to_log.erases == "server":
        statements.append(erasure.erase_log(records.campaign))
    if to_log.erases == "mine":
        statements.append(EraseMember(records.campaign, caller.member, records.stored))
    # The hash scatters this, so that no rhythm of play between channels lets one of them escape it.
    if hash((records.number,)) % PRUNE_EVERY == 0:
        statements.append(partial(erasure.prune, records.campaign, caller.channel))
    return statements


# A server's quotas, which span its campaigns


def _adds(change: Change) -> bool:
    """Whether it adds a fight, a bestiary entry, or a character to someone's own."""
    if not change.after:
        return False
    if change.kind == "combatant":
        return bool(change.after.owner != (change.before and change.before.owner))
    return change.before is None and change.kind in ("encounter", "monster")


def _check_quotas(added: Sequence[Change], campaigns: Sequence[State]) -> None:
    """Only what has grown is counted, so a server that is past a limit can play on."""
    _check_server({change.kind for change in added}, campaigns)
    if owners := {change.after.owner for change in added if change.kind == "combatant"}:
        held = _characters(campaigns)
        if any(held[owner] > limits.CHARACTERS_PER_PLAYER for owner in owners):
            raise Refusal(
                f"A player has at most {limits.CHARACTERS_PER_PLAYER} characters. Delete one first."
            )


def check_return(restored: State, others: Sequence[State]) -> None:
    """A player's own limit is left out, or any one of them could keep a campaign from coming back."""
    _check_server({kind for kind, records in restored.by_kind.items() if records}, [restored, *others])


def _check_server(kinds: Container[Kind], campaigns: Sequence[State]) -> None:
    if "encounter" in kinds and sum(len(it.by_kind["encounter"]) for it in campaigns) > limits.FIGHTS:
        raise Refusal(f"A server has at most {limits.FIGHTS} fights at once. End one first.")
    if "monster" in kinds and sum(len(it.by_kind["monster"]) for it in campaigns) > limits.BESTIARY:
        raise Refusal(f"A server holds at most {limits.BESTIARY:,} bestiary entries. Remove some first.")
    if "combatant" in kinds and _characters(campaigns).total() > limits.CHARACTERS_PER_SERVER:
        raise Refusal(
            f"A server holds at most {limits.CHARACTERS_PER_SERVER:,} characters. Delete one first."
        )


def _characters(campaigns: Sequence[State]) -> Counter[str]:
    """How many each member has."""
    return Counter(one.owner for it in campaigns for one in it.by_kind["combatant"].values() if one.owner)
