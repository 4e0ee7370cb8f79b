"""The way of every command: load, decide, store, and only then answer."""

import logging
from collections.abc import Awaitable, Callable, Iterable

from hauberk.markup import escape, in_channel
from hauberk.reply import Elsewhere, Message, Reply
from hauberk.storage.commits import Conflict
from hauberk.storage.documents import Change
from hauberk.storage.engine import FAILURES, InDoubt, cause
from hauberk.storage.store import Store
from hauberk.table.actions import action_for
from hauberk.table.caller import Caller
from hauberk.table.campaigns import Campaign, Campaigns
from hauberk.table.errands import Errand, Errands
from hauberk.table.log import Log
from hauberk.table.records import Records
from hauberk.table.table import Table
from hauberk.table.workers import Workers
from hauberk_rules.dice import Dice, system_dice
from hauberk_rules.errors import Refusal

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
        self.workers = Workers()
        self.on_change: Callable[[str, str], None] = lambda server, channel: None  # a fight there has changed
        self._campaigns = Campaigns()

    async def play(self, caller: Caller, command: str, handler: Handler) -> Reply:
        """Carry out one command, whole or not at all."""
        campaign, errands = self._campaigns[caller.server], Errands(caller, self.workers)
        try:
            while True:
                try:
                    return await self._play_in_turn(caller, campaign, errands, command, handler)
                except Errand as errand:
                    await errands.run(errand)
        except Refusal as error:  # an errand's
            return refusal(str(error))
        except InDoubt as error:
            log.error("%s may or may not have been stored: %s", command, error)
            self._campaigns.keep(caller.server, campaign, Campaign().state)  # to be read afresh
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
        campaign = self._campaigns[caller.server]
        if not campaign.loaded:
            async with campaign.lock:
                if not campaign.loaded:
                    await self._load(caller.server, campaign)
        return Table(
            caller, campaign.state, self.dice, Log(caller, self.store), Errands(caller, self.workers)
        )

    async def _load(self, id_: str, campaign: Campaign) -> None:
        self._campaigns.keep(id_, campaign, await self.store.load(id_))

    async def _play_in_turn(
        self, caller: Caller, campaign: Campaign, errands: Errands, command: str, handler: Handler
    ) -> Reply:
        async with campaign.lock:
            if not campaign.loaded:
                await self._load(caller.server, campaign)
            # Each time round, another process has made progress; so this ends.
            while (reply := await self._attempt(caller, campaign, errands, command, handler)) is None:
                await self._load(caller.server, campaign)
            return reply

    async def _attempt(
        self, caller: Caller, campaign: Campaign, errands: Errands, command: str, handler: Handler
    ) -> Reply | None:
        """Return None if the state that it was decided on turns out to be stale."""
        dice = _WatchedDice(self.dice)
        table = Table(caller, campaign.state, dice.roll, Log(caller, self.store), errands)
        records, version = table.records, campaign.state.version
        errands.begin_again(table.authority.viewer)
        try:
            reply = await handler(table)
        except Elsewhere as error:
            reply = refusal(str(error), f"\nThat fight is in {in_channel(error.channel)}.")
        except Refusal as error:
            reply = refusal(str(error))
        if (record := reply.record) is None:
            assert not (reply.ok and records.changes()), f"{command} made changes but no record of them"
            if await self.store.version(caller.server) != version:
                return None
            return reply if reply.ok else await self._repeat(caller) or reply

        action = action_for(table, command, record, private=reply.messages[0].private, rolled=dice.rolled)
        try:
            await self.store.commit(action)
        except Conflict:
            if repeat := await self._repeat(caller):
                return repeat
            if await self.store.version(caller.server) == version:
                raise
            return None
        self._campaigns.keep(caller.server, campaign, records.result())
        if record.erases:
            erased = "everything" if record.erases == "server" else "one member's data"
            log.info("Erased %s in server %s, on request", erased, caller.server)
        if record.public or record.erases:  # or the board's very redrawing would tell of a secret
            for channel in _fights_changed(records, action.changes):
                self.on_change(caller.server, channel)
        return reply

    async def _repeat(self, caller: Caller) -> Reply | None:
        """What was said the first time, if this interaction has been carried out before."""
        if caller.token is None or not (entry := await self.store.entry_for(caller.token)):
            return None
        return Reply((Message(entry.public or "That is done.", entry.private),), repeated=True)


class _WatchedDice:
    def __init__(self, dice: Dice) -> None:
        self._dice, self.rolled = dice, False

    def roll(self, sides: int) -> int:
        self.rolled = True
        return self._dice(sides)


def _fights_changed(records: Records, changes: Iterable[Change]) -> set[str]:
    channels = set()
    for change in changes:
        if change.kind == "encounter":
            channels.add(change.key)
        elif change.kind == "house":
            channels |= records.encounters.keys()
        elif change.kind == "combatant" and change.after and change.after.bout.channel:
            channels.add(change.after.bout.channel)
    return channels
