"""Statements that strike out, prune or erase. Each runs within the action that calls for it."""

from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Integer,
    Select,
    Update,
    and_,
    bindparam,
    case,
    delete,
    func,
    select,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

from hauberk.storage import files
from hauberk.storage.commits import Statement
from hauberk.storage.directory import SEPARATOR
from hauberk.storage.engine import sqlite_file
from hauberk.storage.schema import boards, log, records, servers, timers

UNDO_DEPTH = 100  # changes that can be undone, in each channel
LOG_LENGTH = 10_000  # entries kept, in each channel
_LONGEST_ID = 20  # digits, of Discord's; a button's token is a longer digest


class _Shrinking(Update):
    """An update that makes rows smaller, and gives back the room.

    SQLite rewrites a row where it stands, and merges pages only when it deletes one. So rows that lost their
    undo records would each keep a page, nearly empty. Assigning the rowid makes it delete and insert.
    """

    inherit_cache = True


@compiles(_Shrinking, "sqlite")
def _moving_rows(statement: _Shrinking, compiler: SQLCompiler, **options: Any) -> str:
    return compiler.visit_update(statement, **options).replace(" SET ", " SET rowid = log.rowid, ", 1)


_DROP_CHANGES = _Shrinking(log).values(changes=None)


def strike_out(campaign: str, number: int) -> Executable:
    """A button that works once will work again. An interaction still counts once, so its id stays."""
    token = case((func.length(log.c.token) <= _LONGEST_ID, log.c.token))
    return _DROP_CHANGES.filter_by(server=campaign, number=number).values(undone=True, token=token)


def _beyond(kept: str, *filters: ColumnElement[bool]) -> ColumnElement[bool]:
    """A channel's entries of some kind, but for the newest."""
    filters += (log.c.server == bindparam("campaign"), log.c.channel == bindparam("place"))
    newest_first = select(log.c.number).where(*filters).order_by(log.c.number.desc())
    first = newest_first.offset(bindparam(kept, type_=Integer)).limit(1).correlate(None).scalar_subquery()
    return and_(*filters, log.c.number <= first)


_PRUNING = (
    _DROP_CHANGES.where(_beyond("undoable", log.c.changes.is_not(None))),
    delete(log).where(_beyond("entries")),
)


def prune(campaign: str, channel: str, connection: Connection) -> None:
    values = {"campaign": campaign, "place": channel, "undoable": UNDO_DEPTH, "entries": LOG_LENGTH}
    for statement in _PRUNING:
        connection.execute(statement, values)


def erase_log(campaign: str) -> Executable:
    return delete(log).filter_by(server=campaign)


def erase_upgrade_copies(connection: Connection) -> None:
    """They hold whatever is being erased, in formats that only a migration reads, so they go whole."""
    if file := sqlite_file(connection.engine.url):
        files.delete_upgrade_copies(file)


def erase_campaign(campaign: str) -> list[Statement]:
    return [
        erase_log(campaign),
        *(delete(table).filter_by(server=campaign) for table in (records, timers)),
        delete(servers).filter_by(id=campaign),
        erase_upgrade_copies,
    ]


def campaigns_of(server: str) -> Select[Any]:
    created = servers.c.id.startswith(server + SEPARATOR, autoescape=True)
    return select(servers.c.id).where((servers.c.id == server) | created)


def erase_server(server: str) -> list[Statement]:
    return [
        *(delete(table).where(table.c.server.in_(campaigns_of(server))) for table in (log, records, timers)),
        delete(boards).filter_by(server=server),
        delete(servers).where(servers.c.id.in_(campaigns_of(server).correlate(None))),
        erase_upgrade_copies,
    ]
