"""Undo records: what an action changed, as the JSON in `log.changes`.

It is a list of `[kind, key, before, after]`, with whole records. But an encounter is large, and a turn alters
little of it, so one that the action neither began nor ended is `[kind, key, before, after, checksum]`, with
only the fields that differ. The others are those of the encounter as it stands when the action is undone.
"""

import zlib
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from msgspec import Raw, Struct, json, structs

from hauberk.storage.records import Change, Kind, encode, read_record
from hauberk_rules.model.encounter import Encounter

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
