"""From rows to records, noting every fault on the way."""

from dataclasses import dataclass
from itertools import islice
from typing import Generic

from hauberk.spreadsheets.cells import figure, text
from hauberk.spreadsheets.layout import STAMP, Findings, Layout, T
from hauberk.spreadsheets.rows import Row, rows
from hauberk_rules.errors import Refusal
from hauberk_rules.house import House
from hauberk_rules.names import fold


@dataclass(frozen=True)
class Imported(Generic[T]):
    records: list[T]  # none if there are faults
    findings: Findings


def read(data: bytes, layout: Layout[T], house: House, blank: T) -> Imported[T]:
    findings = Findings(house)
    found = list(islice(rows(data, layout, findings), layout.most + 1))
    if len(found) > layout.most:
        raise Refusal(f"A server holds at most {layout.most:,} {layout.kind}, and that file has more.")
    if not (found or findings.faults):
        raise Refusal(f"That file has no {layout.kind} in it.")
    records, seen = [], dict[str, str]()
    for row in found:
        record, where = _record(row, layout, findings, blank), row[0]
        if record.name and (first := seen.setdefault(fold(record.name), where)) != where:
            findings.faults.append(f"{where}, name: {first.lower()} is called {record.name} too. Rename one.")
        records.append(record)
    findings.faults = list(dict.fromkeys(findings.faults))  # that of a whole column is told once
    return Imported([] if findings.faults else records, findings)


def _record(row: Row, layout: Layout[T], findings: Findings, record: T) -> T:
    where, cells = row
    if cells.keys() <= {"name", *STAMP}:
        findings.faults.append(f"{where}: It has no figures. If it is a heading or a footnote, delete it.")
        return record
    if not findings.exported and fold(str(cells.get("name"))).rstrip(":") in ("total", "totals"):
        findings.faults.append(f"{where}: It looks like a row of totals. Delete it.")
        return record
    columns = [column for column in layout.columns if column.name in cells or column.name in layout.required]
    typed: dict[str, str] = {}
    for column in columns:
        try:
            cell = text(cells.get(column.name))
            if cell := figure(cell) if cell and column.name not in layout.verbatim else cell:
                typed[column.name] = cell
            elif column.name in layout.required:
                raise Refusal("This cannot be empty.")
        except Refusal as refusal:
            findings.faults.append(f"{where}, {column.name}: {refusal}")
    if layout.begin:
        try:
            record = layout.begin(findings, typed)
        except Refusal as refusal:
            findings.faults.append(f"{where}: {refusal}")
    for column in columns:
        if column.read and column.name in typed:
            try:
                record = column.read(findings, record, typed[column.name])
            except Refusal as refusal:
                findings.faults.append(f"{where}, {column.name}: {refusal}")
    return record
