"""A working copy of a server's campaigns. Nothing changed here is seen elsewhere until it is stored."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import count
from typing import Any, TypeVar

from hauberk.storage.records import (
    NO_CAMPAIGNS,
    NO_HOUSE_RULES,
    ONLY,
    CampaignInfo,
    Change,
    Deleted,
    Directory,
    Kind,
    Macros,
    Member,
    State,
    created_id,
    serial_of,
)
from hauberk_rules.combat.roster import leave
from hauberk_rules.combat.turns import Fight
from hauberk_rules.data.monsters import Monster
from hauberk_rules.dice import Dice
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Event
from hauberk_rules.house import House
from hauberk_rules.limits import Budget
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.encounter import Encounter, Loot, Prepared
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.rulesets import RULESET, RULESETS

T = TypeVar("T")


class TrackedDict(dict[str, T]):
    """Change it by assignment and `del` only."""

    def __init__(self, kind: Kind, stored: dict[str, T]) -> None:
        super().__init__(stored)
        self._kind, self._stored = kind, stored
        self.touched: dict[str, None] = {}

    def __setitem__(self, key: str, record: T) -> None:
        self.touched[key] = None
        super().__setitem__(key, record)

    def __delitem__(self, key: str) -> None:
        self.touched[key] = None
        super().__delitem__(key)

    def writes(self) -> list[Change]:
        return [Change(self._kind, key, self._stored.get(key), self.get(key)) for key in self.touched]


class Records:
    def __init__(
        self, campaign: str, stored: State, dice: Dice, tell: Callable[[Event], None], budget: Budget
    ) -> None:
        self.campaign, self.stored, self._dice, self._tell = campaign, stored, dice, tell
        self._tracked: dict[Kind, TrackedDict[Any]] = {}
        self._fights: dict[str, Fight] = {}
        self._ids, self._budget = count(), budget

    @property
    def number(self) -> int:
        """The number that this command will have in the log."""
        return self.stored.version + 1

    def new_id(self) -> str:
        return self._marked(f"{self.number}.{next(self._ids)}")

    def new_fight_id(self) -> str:
        return self._marked(str(self.number))

    def _marked(self, id_: str) -> str:
        """Ids are in buttons, which must mean nothing once their channel is in another campaign."""
        return f"{id_}.{serial}" if (serial := serial_of(self.campaign)) else id_

    @cached_property
    def combatants(self) -> TrackedDict[Combatant]:
        return self._track("combatant")

    @cached_property
    def encounters(self) -> TrackedDict[Encounter]:
        return self._track("encounter")

    @cached_property
    def loot(self) -> TrackedDict[Loot]:
        return self._track("loot")

    @cached_property
    def bestiary(self) -> TrackedDict[Monster]:
        return self._track("monster")

    @cached_property
    def prepared(self) -> TrackedDict[Prepared]:
        return self._track("prepared")

    @cached_property
    def members(self) -> TrackedDict[Member]:
        return self._track("member")

    @cached_property
    def macros(self) -> TrackedDict[Macros]:
        return self._track("macros")

    @property
    def characters(self) -> list[Combatant]:
        return [combatant for combatant in self.combatants.values() if combatant.owner is not None]

    @property
    def house(self) -> House:
        house: House = self._to_read("house").get("rules", NO_HOUSE_RULES)
        return house

    @house.setter
    def house(self, house: House) -> None:
        self._track("house")["rules"] = house
        self._save_fights()
        self._fights.clear()  # they hold the old rules

    @property
    def directory(self) -> Directory:
        directory: Directory = self._to_read("directory").get(ONLY, NO_CAMPAIGNS)
        return directory

    @directory.setter
    def directory(self, directory: Directory) -> None:
        self._track("directory")[ONLY] = directory

    @property
    def info(self) -> CampaignInfo | None:
        """The default campaign has none."""
        directory = self.directory
        deleted = directory.deleted.get(self.campaign)
        return deleted.info if deleted else directory.campaigns.get(self.campaign)

    @property
    def deleted(self) -> bool:
        return self.campaign in self.directory.deleted

    def rules(self, name: str | None = None) -> Ruleset:
        """A ruleset under the house rules; by default the campaign's own."""
        house = self.house
        return RULESETS[name or house[RULESET]](house)

    def encounter_in(self, channel: str) -> Encounter | None:
        return self._fights[channel].encounter if channel in self._fights else self.encounters.get(channel)

    def fight_in(self, channel: str) -> Fight:
        if channel not in self._fights:
            if not (encounter := self.encounters.get(channel)):
                raise Refusal("There is no encounter in this channel. Begin one with /encounter start.")
            rules = self.rules(encounter.ruleset)
            self._fights[channel] = Fight(
                rules, self._dice, encounter, self.combatants, self._tell, self._budget
            )
        return self._fights[channel]

    def end_fight(self, channel: str) -> None:
        fight = self.fight_in(channel)
        for combatant in fight.roster:
            leave(fight, combatant)
        del self._fights[channel], self.encounters[channel]

    def revert(self, change: Change) -> bool:
        """Put a record back as it was before a change. False if it has changed again since."""
        self._fights.clear()
        records = self._track(change.kind)
        if records.get(change.key) != change.after:
            return False
        if change.before is None:
            del records[change.key]
        else:
            records[change.key] = change.before
        return True

    def erase(self) -> None:
        self._fights.clear()
        for kind in self.stored.by_kind:
            for key in list(self._track(kind)):
                del self._track(kind)[key]

    def changes(self) -> list[Change]:
        self._save_fights()
        writes = [write for records in self._tracked.values() for write in records.writes()]
        # A miss may change nothing, yet it is still what /undo must take back next.
        return [write for write in writes if write.before != write.after] or writes[:1]

    def fights_changed(self) -> set[str]:
        """By their channels. All of them go out of play with their campaign, and come back with it."""
        was_deleted = self.campaign in self.stored.directory.deleted
        channels = set(self.encounters) if self.deleted != was_deleted else set()
        for change in self.changes():
            if change.kind == "encounter":
                channels.add(change.key)
            elif change.kind == "house":
                channels |= self.encounters.keys()
            elif change.kind == "combatant" and change.after and change.after.state.channel:
                channels.add(change.after.state.channel)
        return channels

    def result(self) -> State:
        """The campaign as it is once these changes are stored."""
        changed = {kind: dict(records) for kind, records in self._tracked.items() if records.touched}
        return State(self.number, self.stored.by_kind | changed)

    def _save_fights(self) -> None:
        for channel, fight in self._fights.items():
            if self.encounters[channel] is not fight.encounter:
                self.encounters[channel] = fight.encounter

    def _to_read(self, kind: Kind) -> Mapping[str, Any]:
        """Without the cost of a working copy, if there is none yet."""
        return self._tracked[kind] if kind in self._tracked else self.stored.by_kind[kind]

    def _track(self, kind: Kind) -> TrackedDict[Any]:
        if kind not in self._tracked:
            self._tracked[kind] = TrackedDict(kind, self.stored.by_kind[kind])
        return self._tracked[kind]


class NeedsServer(Exception):
    """Breaks a handler off, to be begun again while every campaign of the server is held still."""


class Server:
    def __init__(
        self, id_: str, here: str, held: dict[str, State], open_: Callable[[str, State], Records]
    ) -> None:
        self.id, self._held, self._open = id_, held, open_
        self.here = open_(here, held[here])
        self.opened = {here: self.here}  # those that this command will store anew
        self.dissolved: set[str] = set()

    @property
    def campaigns(self) -> dict[str, Records]:
        """The default one first, and the deleted ones too."""
        ids = (self.id, *self.here.directory.stored)
        if any(id_ not in self._held for id_ in ids):
            raise NeedsServer
        for id_ in ids:
            if id_ not in self.opened:
                self.opened[id_] = self._open(id_, self._held[id_])
        return {id_: self.opened[id_] for id_ in ids}

    @property
    def default(self) -> Records:
        return self.here if self.here.campaign == self.id else self.campaigns[self.id]

    def create(self, info: CampaignInfo) -> str:
        id_, directory = created_id(self.id, self.campaigns[self.id].number), self.here.directory
        self._held[id_] = State.read(0, [])
        self.opened[id_] = self._open(id_, self._held[id_])
        self._publish(replace(directory, campaigns=directory.campaigns | {id_: info}))
        return id_

    def amend(self, id_: str, info: CampaignInfo) -> None:
        directory = self.here.directory
        if deleted := directory.deleted.get(id_):
            amended = replace(directory, deleted=directory.deleted | {id_: replace(deleted, info=info)})
        else:
            amended = replace(directory, campaigns=directory.campaigns | {id_: info})
        self._publish(amended)

    def bind(self, channel: str, id_: str | None) -> None:
        channels = {each: bound for each, bound in self.here.directory.channels.items() if each != channel}
        self._publish(replace(self.here.directory, channels=channels | ({channel: id_} if id_ else {})))

    def delete(self, id_: str, until: int, *, by_its_gm: bool) -> None:
        """Take it out of play, and keep all that it holds."""
        directory, rest = self.here.directory, _without(self.here.directory, id_)
        deleted = Deleted(directory.campaigns[id_], directory.channels_of(id_), until, by_its_gm)
        self._publish(replace(rest, deleted=rest.deleted | {id_: deleted}))

    def restore(self, id_: str, info: CampaignInfo, channels: Iterable[str]) -> None:
        rest = _without(self.here.directory, id_)
        bound = rest.channels | dict.fromkeys(channels, id_)
        self._publish(replace(rest, campaigns=rest.campaigns | {id_: info}, channels=bound))

    def dissolve(self, id_: str) -> None:
        """Erase it for good."""
        self._publish(_without(self.here.directory, id_))
        self.opened[id_].erase()
        self.dissolved.add(id_)

    def _publish(self, directory: Directory) -> None:
        for records in (self.campaigns | self.opened).values():
            records.directory = directory


def _without(directory: Directory, id_: str) -> Directory:
    return Directory(
        {each: info for each, info in directory.campaigns.items() if each != id_},
        {channel: bound for channel, bound in directory.channels.items() if bound != id_},
        {each: deleted for each, deleted in directory.deleted.items() if each != id_},
    )
