"""Rewriting stored JSON, in the records and in the undo history alike."""

import json
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa

# Given a record's kind, key and body, it returns the new key and body. A body of None is no record.
Rewrite = Callable[[str, str, Any], tuple[str, Any]]

records = sa.table("records", *map(sa.column, ("server", "kind", "key", "body")))
log = sa.table("log", *map(sa.column, ("server", "number", "changes")))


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

    here = log.c.server == server
    for number in connection.scalars(sa.select(log.c.number).where(here, log.c.changes.is_not(None))).all():
        entry, changes = (here, log.c.number == number), []
        for kind, old_key, *bodies in json.loads(connection.scalar(sa.select(log.c.changes).where(*entry))):
            (key, before), (_, after) = (change(kind, old_key, body) for body in bodies)
            changes.append([kind, key, before, after])
        connection.execute(sa.update(log).where(*entry).values(changes=_text(changes)))


def _text(document: Any) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))
