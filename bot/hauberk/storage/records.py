"""What is kept as JSON: a campaign's records, the directory of campaigns, log entries and undo records."""

import zlib
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any, Generic, Literal, TypeVar

from msgspec import Raw, Struct, json, structs

from hauberk_rules.data.monsters import Monster
from hauberk_rules.house import House
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.encounter import Encounter, Loot, Prepared

# The directory of campaigns

SEPARATOR = "/"
KEPT_DAYS = 30  # of a deleted campaign


class CampaignInfo(Struct, frozen=True):
    """The name and GMs of a created campaign."""

    name: str
    gms: tuple[str, ...]


class Deleted(Struct, frozen=True, rename={"info": "charter"}):
    info: CampaignInfo
    channels: tuple[str, ...]  # those that were bound to it
    until: int  # the time at which it is to be erased
    by_its_gm: bool  # or else over their heads, by Manage Server


class Directory(Struct, frozen=True, omit_defaults=True):
    campaigns: dict[str, CampaignInfo] = {}  # those created, by id
    channels: dict[str, str] = {}  # the campaign of each that is bound
    deleted: dict[str, Deleted] = {}  # by id

    @property
    def stored(self) -> list[str]:
        """The ids of the created campaigns that have rows, in play or deleted."""
        return [*self.campaigns, *self.deleted]

    def channels_of(self, id_: str) -> tuple[str, ...]:
        return tuple(channel for channel, bound in self.channels.items() if bound == id_)

    def campaign_of(self, server: str, channel: str, parent: str | None) -> str:
        return self.channels.get(channel) or self.channels.get(parent or "") or server


def created_id(server: str, serial: int) -> str:
    return f"{server}{SEPARATOR}{serial}"


def serial_of(campaign: str) -> str:
    """Empty for a default campaign."""
    return campaign.partition(SEPARATOR)[2]


# A campaign's records

Kind = Literal[
    "combatant", "encounter", "monster", "member", "house", "prepared", "directory", "macros", "loot"
]

ONLY = "server"  # the directory's key
NO_CAMPAIGNS = Directory()
NO_HOUSE_RULES = House()


class Member(Struct, frozen=True):
    active: str  # the id of the character last created or chosen


class Macros(Struct, frozen=True):
    dice: dict[str, str]  # by name, in lower case


_TYPES: dict[Kind, type[Struct]] = {
    "combatant": Combatant,  # by id
    "encounter": Encounter,  # by channel
    "loot": Loot,  # by channel
    "monster": Monster,  # the bestiary, by folded name
    "member": Member,
    "macros": Macros,  # by member
    "house": House,
    "directory": Directory,
    "prepared": Prepared,  # by folded name
}
_DECODERS = {kind: json.Decoder(type_) for kind, type_ in _TYPES.items()}


class State(Struct, frozen=True):
    """All of one campaign's records, as of a version. Never changed once made."""

    version: int
    by_kind: dict[Kind, dict[str, Any]]

    @classmethod
    def read(cls, version: int, rows: Iterable[Any]) -> "State":
        by_kind: dict[Kind, dict[str, Any]] = {kind: {} for kind in _TYPES}
        for kind, key, body in rows:
            record = read_record(kind, body)
            by_kind[kind][key] = _sharing_gear(record) if isinstance(record, Combatant) else record
        return cls(version, by_kind)

    @property
    def directory(self) -> Directory:
        directory: Directory = self.by_kind["directory"].get(ONLY, NO_CAMPAIGNS)
        return directory

    @property
    def house(self) -> House:
        house: House = self.by_kind["house"].get("rules", NO_HOUSE_RULES)
        return house

    @property
    def size(self) -> int:
        return 1 + sum(map(len, self.by_kind.values()))


class Change(Struct, frozen=True, array_like=True, gc=False):
    """One record before and after an action. None is no record."""

    kind: Kind
    key: str
    before: Any
    after: Any


# The log


class LogPolicy(Struct, frozen=True, kw_only=True):
    """How the log treats a command's entries. Each default is the choice that gives least away."""

    # Whom one must be to read its secret text in a fight. Anyone may start one, and so be its GM.
    secrets_for: Literal["fight's GM", "campaign's GM", "both"] = "both"
    personal: bool = True  # it is erased with its author's data, where another entry is only unsigned
    is_play: bool = False  # it shows that a fight is not idle


CLOSED = LogPolicy()
PLAY = LogPolicy(secrets_for="fight's GM", personal=False, is_play=True)
PERSONAL = LogPolicy(secrets_for="fight's GM", is_play=True)
PASSING_BY = LogPolicy(secrets_for="fight's GM")
PREPARATION = LogPolicy(secrets_for="campaign's GM", personal=False, is_play=True)

LOG_POLICIES: dict[str, LogPolicy] = {}  # by the name in the log; declaring a command adds its own


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One line of the log. It is kept as it was told, so no later change of rules can rewrite it."""

    number: int
    channel: str
    member: str
    member_name: str
    at: int
    command: str
    public: str
    secret: str | None = None  # the GM's version, where that differs
    private: bool = False  # whether the command was answered privately
    fight: str | None = None
    gms: tuple[str, ...] = ()
    by_gm: bool = False  # its author was a GM of the campaign
    of_others: bool = False  # it changed another's character
    rolled: bool = False
    memo: str | None = None
    undone: bool = False

    @property
    def policy(self) -> LogPolicy:
        """What its command declares today, so that a stricter choice covers old entries too."""
        return LOG_POLICIES.get(self.command, CLOSED)


_ENTRY = json.Decoder(Entry)


def encode(document: object) -> str:
    return json.encode(document).decode()


def read_record(kind: Kind, body: str | Raw) -> Any:
    return _DECODERS[kind].decode(body)


def read_entry(body: str, undone: bool = False) -> Entry:
    return replace(_ENTRY.decode(body), undone=undone)


def _sharing_gear(combatant: Combatant) -> Combatant:
    """Most gear is as new, so one object for all that are alike saves most of a combatant's memory."""
    return replace(combatant, items=tuple(map(_shared, combatant.items)))


@lru_cache(maxsize=4_096)
def _shared(gear: Hashable) -> Any:
    return gear


# Undo records: what an action changed, as the JSON in `log.changes`.
#
# It is a list of `[kind, key, before, after]`, with whole records. But an encounter is large, and a turn
# alters little of it, so one that the action neither began nor ended is `[kind, key, before, after,
# checksum]`, with only the fields that differ. The others are those of the encounter as it stands when the
# action is undone.

_FIELDS = {field.name: json.Decoder(field.type) for field in structs.fields(Encounter)}
_NULL = Raw(b"null")


T = TypeVar("T")


class StoredChange(Struct, Generic[T], frozen=True, array_like=True):
    kind: Kind
    key: str
    before: T
    after: T
    checksum: int | None = None


def write_changes(changes: Iterable[Change], channel: str) -> str:
    return encode([_shortened(change, channel) for change in changes])


def read_changes(text: str) -> list[StoredChange[Any]]:
    return [_read(row) for row in json.decode(text, type=list[StoredChange[Raw]])]


def whole(stored: Iterable[StoredChange[Any]], encounter: Encounter | None) -> list[Change] | None:
    """An action's changes, given the encounter as it left it. None if that is some other encounter."""
    changes = []
    for kind, key, before, after, checksum in map(structs.astuple, stored):
        if checksum is not None:
            if not encounter or _checksum(encounter) != checksum:
                return None
            before, after = (structs.replace(encounter, **fields) for fields in (before, after))
        changes.append(Change(kind, key, before, after))
    return changes


def _shortened(change: Change, channel: str) -> Change | StoredChange[Any]:
    if not (isinstance(change.after, Encounter) and change.before and change.key == channel):
        return change
    before, after = structs.asdict(change.before), structs.asdict(change.after)
    differing = [name for name in _FIELDS if before[name] != after[name]]
    return StoredChange(
        change.kind,
        change.key,
        {name: before[name] for name in differing},
        {name: after[name] for name in differing},
        _checksum(change.after),
    )


def _checksum(encounter: Encounter) -> int:
    """A checksum of who takes part, so that no turn is ever undone into a different fight."""
    return zlib.crc32(json.encode((encounter.id, encounter.roster)))


def _read(row: StoredChange[Raw]) -> StoredChange[Any]:
    def read(body: Raw) -> Any:
        if row.checksum is None:
            return None if body == _NULL else read_record(row.kind, body)
        fields = json.decode(body, type=dict[str, Raw])
        return {name: decoder.decode(fields[name]) for name, decoder in _FIELDS.items() if name in fields}

    return StoredChange(row.kind, row.key, read(row.before), read(row.after), row.checksum)
