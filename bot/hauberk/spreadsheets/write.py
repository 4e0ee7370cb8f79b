"""From records to files that read back as the same records."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from io import StringIO
from typing import Literal

from msgspec import json

from hauberk.reply import File
from hauberk.spreadsheets.cells import guard
from hauberk.spreadsheets.layout import STAMP, VERSION, Layout, T
from hauberk.spreadsheets.read import LARGEST

Format = Literal["json", "csv"]


def write_records(records: Sequence[T], layout: Layout[T], format_: Format) -> list[File]:
    """Write one file, or several where one would be too large to import."""
    rows = [{each.name: each.write(record) for each in layout.columns if each.write} for record in records]
    stamp = dict(zip(STAMP, (layout.format, VERSION), strict=True))

    def parts(rows: list[dict[str, object]]) -> list[bytes]:
        data = (
            _json(stamp, layout.kind, rows) if format_ == "json" else write_csv([row | stamp for row in rows])
        )
        half = len(rows) // 2
        return [data] if len(data) <= LARGEST else parts(rows[:half]) + parts(rows[half:])

    first, *others = parts(rows)
    numbered = (File(f"{layout.format}-{number}.{format_}", data) for number, data in enumerate(others, 2))
    return [File(f"{layout.format}.{format_}", first), *numbered]


def write_csv(rows: Sequence[Mapping[str, object]]) -> bytes:
    """Write CSV, with the byte-order mark that Excel needs to take it for UTF-8."""
    out = StringIO()
    csv.writer(out).writerows([list(rows[0]), *(map(guard, row.values()) for row in rows)])
    return out.getvalue().encode("utf-8-sig")


def _json(stamp: Mapping[str, object], kind: str, rows: Iterable[Mapping[str, object]]) -> bytes:
    filled = [{name: value for name, value in row.items() if value not in (None, "")} for row in rows]
    return json.format(json.encode({**stamp, kind: filled})) + b"\n"
