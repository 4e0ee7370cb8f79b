"""A copy of stored data, for whoever it is about."""

import gzip
from collections.abc import Mapping
from typing import Any

from msgspec import json

from hauberk.reply import File
from hauberk.storage.documents import Entry

_COMPRESS_FROM = 2 * 1024**2


def archive(records: Mapping[Any, Any], entries: list[Entry]) -> File:
    log = entries[::-1]
    data = json.format(json.encode({"format": "hauberk-data", "version": 2, "records": records, "log": log}))
    if len(data) < _COMPRESS_FROM:
        return File("hauberk-data.json", data)
    return File("hauberk-data.json.gz", gzip.compress(data, 6))
