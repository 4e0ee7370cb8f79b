"""One command's view of its server. Nothing changed here is seen elsewhere until it is stored."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

from sqlalchemy import Executable

from hauberk.storage.documents import Change, Kind, Member, State
from hauberk.storage.store import Store
from hauberk.table.caller import Caller
from hauberk.table.campaigns import Server
from hauberk.table.shelf import Shelf
from hauberk.table.workers import Workers
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.dice import Dice
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Event
from hauberk_rules.house.rules import GM_ROLE, House
from hauberk_rules.ruleset import Ruleset, Scene
from hauberk_rules.rulesets import RULESET, RULESETS
from hauberk_rules.tables.monsters import Monster
from hauberk_rules.turns.encounter import Encounter
from hauberk_rules.turns.fight import Fight

_NO_HOUSE_RULES = House()


class Table:
    def __init__(self, caller: Caller, server: Server, dice: Dice, store: Store, workers: Workers) -> None:
        self.caller, self.store, self.workers = caller, store, workers
        self._server, self._dice = server, dice
        self.events: list[Event] = []
        self.statements: list[Executable] = []  # to run in the same transaction
        self.undoable = True
        self.anonymous = False  # the log is not to say who gave the command
        self.rolled = False
        self.named_hidden = False  # the command's options give away someone hidden
        self._ids = count()
        self._sit_down()

    def _sit_down(self) -> None:
        self.stored: State = self._server.state
        self._shelves: dict[Kind, Shelf[Any]] = {}
        self._fights: dict[str, Fight] = {}

    @asynccontextmanager
    async def aside(self) -> AsyncIterator[None]:
        """Let others play during slow work. Afterwards the records are read afresh."""
        assert not self.changes(), "changes made before stepping aside would be lost"
        self._server.lock.release()
        try:
            yield
        finally:
            await self._server.lock.acquire()
            self._sit_down()

    def dice(self, sides: int) -> int:
        self.rolled = True
        return self._dice(sides)

    @property
    def number(self) -> int:
        """The number that this command will have in the log."""
        return self.stored.version + 1

    def new_id(self) -> str:
        return f"{self.number}.{next(self._ids)}"

    # Records

    def shelf(self, kind: Kind) -> Shelf[Any]:
        if kind not in self._shelves:
            self._shelves[kind] = Shelf(kind, self.stored.shelves[kind])
        return self._shelves[kind]

    @property
    def combatants(self) -> Shelf[Combatant]:
        return self.shelf("combatant")

    @property
    def bestiary(self) -> Shelf[Monster]:
        return self.shelf("monster")

    @property
    def members(self) -> Shelf[Member]:
        return self.shelf("member")

    @property
    def characters(self) -> list[Combatant]:
        return [combatant for combatant in self.combatants.values() if combatant.owner is not None]

    @property
    def house(self) -> House:
        return self.shelf("house").get("rules", _NO_HOUSE_RULES)  # type: ignore[no-any-return]

    @house.setter
    def house(self, house: House) -> None:
        self.shelf("house")["rules"] = house

    def put(self, *combatants: Combatant) -> None:
        for combatant in combatants:
            if combatant.bout.channel is None:
                self.combatants[combatant.id] = combatant
            elif combatant.bout.channel == self.caller.channel:
                self.fight.update(combatant)
            else:  # its GM would not see the change, nor be able to undo past it
                raise Refusal(f"{combatant.name} is in a fight in another channel. Give the command there.")

    def changes(self) -> list[Change]:
        self._shelve_fights()
        writes = [write for shelf in self._shelves.values() for write in shelf.writes()]
        # A miss may change nothing, yet it is still what /undo must take back next.
        return [write for write in writes if write.before != write.after] or writes[:1]

    def result(self) -> State:
        """The server as it is once this command is stored."""
        changed = {kind: dict(shelf) for kind, shelf in self._shelves.items() if shelf.touched}
        return State(self.number, self.stored.shelves | changed)

    # Rules

    def rules(self, name: str | None = None) -> Ruleset:
        """A ruleset under the house rules; by default the server's own."""
        house = self.house
        return RULESETS[name or house[RULESET]](house)

    def local_rules(self, name: str | None = None) -> Ruleset:
        """The same, but by default the ruleset of this channel's fight."""
        encounter = self.encounter
        return self.rules(name or (encounter.ruleset if encounter else None))

    def scene(self, combatant: Combatant) -> Scene:
        return Scene(self.rules(combatant.ruleset), self.dice, self.events)

    # Fights

    @property
    def encounter(self) -> Encounter | None:
        return self.encounter_in(self.caller.channel)

    def encounter_in(self, channel: str) -> Encounter | None:
        return (
            self._fights[channel].encounter
            if channel in self._fights
            else self.shelf("encounter").get(channel)
        )

    @property
    def fight(self) -> Fight:
        return self.fight_in(self.caller.channel)

    def fight_in(self, channel: str) -> Fight:
        if channel not in self._fights:
            if not (encounter := self.encounter_in(channel)):
                raise Refusal("There is no encounter in this channel. Begin one with /encounter start.")
            rules = self.rules(encounter.ruleset)
            self._fights[channel] = Fight(rules, self.dice, encounter, self.combatants, self.events)
        return self._fights[channel]

    def end_fight(self, channel: str) -> None:
        fight = self.fight_in(channel)
        for combatant in fight.roster:
            fight.leave(combatant)
        del self._fights[channel], self.shelf("encounter")[channel]

    def _shelve_fights(self) -> None:
        encounters = self.shelf("encounter")
        for channel, fight in self._fights.items():
            if encounters[channel] is not fight.encounter:
                encounters[channel] = fight.encounter

    # The caller

    @property
    def is_server_gm(self) -> bool:
        role = self.house[GM_ROLE]
        return self.caller.manages_server or (role is not None and self.caller.has_role(role))

    @property
    def is_gm(self) -> bool:
        """Whether the caller runs this channel's fight."""
        encounter = self.encounter
        return encounter is not None and self.caller.member in encounter.gms
