"""A copy of stored data, for whoever it is about."""

import gzip
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, json

from hauberk.reply import File
from hauberk.storage.documents import Entry

_COMPRESS_FROM = 2 * 1024**2


class Holdings(Struct, frozen=True, omit_defaults=True):
    """What one campaign holds."""

    records: Mapping[str, Any]
    log: list[Entry]
    name: str | None = None  # the default campaign has none
    gms: Sequence[str] = ()
    channels: Sequence[str] = ()
    kept_until: int | None = None  # if it is deleted


def archive(campaigns: Sequence[Holdings]) -> File:
    """The default campaign is at the top, and any others under `campaigns`."""
    document: dict[str, Any] = {"format": "hauberk-data", "version": 2}
    for each in campaigns:
        if each.name is None:
            document |= {"records": each.records, "log": each.log}
        elif each.log or each.gms or any(each.records.values()):
            document.setdefault("campaigns", []).append(each)
    data = json.format(json.encode(document))
    if len(data) < _COMPRESS_FROM:
        return File("hauberk-data.json", data)
    return File("hauberk-data.json.gz", gzip.compress(data, 6))
