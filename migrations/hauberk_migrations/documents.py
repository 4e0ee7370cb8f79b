"""Rewriting stored JSON, in the records and in the undo history alike."""

import json
from collections.abc import Callable, Iterator
from typing import Any

import sqlalchemy as sa

# Given a record's kind, key and body, it returns the new key and body. A body of None is no record.
Rewrite = Callable[[str, str, Any], tuple[str, Any]]

records = sa.table("records", *map(sa.column, ("server", "kind", "key", "body")))
log = sa.table("log", *map(sa.column, ("server", "number", "body", "changes")))


def servers(connection: sa.Connection) -> list[str]:
    return list(connection.scalars(sa.select(sa.column("id")).select_from(sa.table("servers"))))


def read(connection: sa.Connection, server: str) -> list[tuple[str, str, Any]]:
    columns = sa.select(records.c.kind, records.c.key, records.c.body)
    rows = connection.execute(columns.where(records.c.server == server).order_by(records.c.key))
    return [(kind, key, json.loads(body)) for kind, key, body in rows]


def rewrite(connection: sa.Connection, server: str, change: Rewrite) -> None:
    rows = []
    for kind, old_key, old_body in read(connection, server):
        key, body = change(kind, old_key, old_body)
        rows.append({"server": server, "kind": kind, "key": key, "body": _text(body)})
    connection.execute(sa.delete(records).where(records.c.server == server))
    if rows:
        connection.execute(sa.insert(records), rows)

    for number, old_changes in history(connection, server):
        changes = []
        for kind, old_key, before, after, *checksum in old_changes:
            (key, before), (after_key, after) = (change(kind, old_key, body) for body in (before, after))
            changes.append([kind, key if before else after_key, before, after, *checksum])
        amend_entry(connection, server, number, changes=changes)


def history(connection: sa.Connection, server: str) -> Iterator[tuple[int, list[Any]]]:
    """Each undo record with its number, newest first. One may be huge, so each is read alone."""
    here = log.c.server == server
    numbers = sa.select(log.c.number).where(here, log.c.changes.is_not(None)).order_by(log.c.number.desc())
    for number in connection.scalars(numbers).all():
        changes = connection.scalar(sa.select(log.c.changes).where(here, log.c.number == number))
        yield number, json.loads(changes)


def amend_entry(connection: sa.Connection, server: str, number: int, **columns: Any) -> None:
    texts = {name: _text(document) for name, document in columns.items()}
    connection.execute(sa.update(log).filter_by(server=server, number=number).values(texts))


def _text(document: Any) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))
