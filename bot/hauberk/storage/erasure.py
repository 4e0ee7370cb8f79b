"""Statements that strike out, prune or erase. Each runs within the action that calls for it."""

from typing import Any

from sqlalchemy import ColumnElement, Executable, ScalarSelect, Update, delete, func, select, update
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

from hauberk.storage.schema import boards, log, records, servers

UNDO_DEPTH = 100  # changes that can be undone, in each channel
LOG_LENGTH = 10_000  # entries kept, in each channel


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


def strike_out(server: str, number: int) -> Executable:
    return _DROP_CHANGES.filter_by(server=server, number=number).values(undone=True)


def prune(server: str, channel: str) -> list[Executable]:
    here = (log.c.server == server, log.c.channel == channel)
    undoable = (*here, log.c.changes.is_not(None))

    def first_beyond(kept: int, *filters: ColumnElement[bool]) -> ScalarSelect[int]:
        newest_first = select(log.c.number).where(*filters).order_by(log.c.number.desc())
        return newest_first.offset(kept).limit(1).correlate(None).scalar_subquery()

    return [
        _DROP_CHANGES.where(*undoable, log.c.number <= first_beyond(UNDO_DEPTH, *undoable)),
        delete(log).where(*here, log.c.number <= first_beyond(LOG_LENGTH, *here)),
    ]


def erase_member(server: str, member: str) -> list[Executable]:
    """Delete their entries, their id in others' entries, and undo records that hold it.

    Undo cannot pass over a gap, so in that channel what came before such a record goes too.
    """
    here, quoted = log.c.server == server, f'"{member}"'
    theirs = log.c.changes.contains(quoted, autoescape=True) | (
        log.c.changes.is_not(None) & (log.c.member == member)
    )
    gaps = (
        select(log.c.channel, func.max(log.c.number).label("last"))
        .where(here, theirs)
        .group_by(log.c.channel)
        .subquery()
    )
    anonymous = func.replace(func.replace(log.c.body, quoted, '""'), f"<@{member}>", "someone")
    return [
        _DROP_CHANGES.where(
            here, log.c.channel == gaps.c.channel, log.c.number <= gaps.c.last, log.c.changes.is_not(None)
        ),
        delete(log).where(here, log.c.member == member),
        update(log).where(here, log.c.body.contains(member, autoescape=True)).values(body=anonymous),
    ]


def erase_log(server: str) -> Executable:
    return delete(log).filter_by(server=server)


def erase_server(server: str) -> list[Executable]:
    return [
        *(delete(table).filter_by(server=server) for table in (log, records, boards)),
        delete(servers).filter_by(id=server),
    ]
