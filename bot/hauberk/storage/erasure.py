"""Striking out, pruning and erasing. Each runs within the transaction that calls for it."""

import hashlib
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from msgspec import structs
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
    or_,
    select,
    update,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

from hauberk.markup import escape, mention, plain
from hauberk.storage import sqlite
from hauberk.storage.engine import sqlite_file
from hauberk.storage.records import (
    SEPARATOR,
    Change,
    Entry,
    State,
    encode,
    read_changes,
    read_entry,
    whole,
    write_changes,
)
from hauberk.storage.schema import boards, log, records, servers, timers
from hauberk.storage.store import Statement
from hauberk_rules.model import replace
from hauberk_rules.model.encounter import Encounter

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
        sqlite.delete_upgrade_copies(file)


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


NOBODY = "someone"

_FEW, _MANY = 16, 256  # rows read at once: an undo record may be huge, and an entry is not


def hashed_id(encounter: Encounter, member: str) -> str:
    """What stands for an erased member among the banned. It matches nothing outside that fight."""
    return hashlib.sha256(encode((encounter.id, encounter.channel, member)).encode()).hexdigest()[:16]


def without(encounter: Encounter, member: str, characters: Collection[str]) -> Encounter:
    """The fight with no trace of them. A turn that was theirs falls to the next slot."""
    return replace(
        encounter,
        gms=tuple(gm for gm in encounter.gms if gm != member),
        banned=tuple(hashed_id(encounter, id_) if id_ == member else id_ for id_ in encounter.banned),
        roster=tuple(id_ for id_ in encounter.roster if id_ not in characters),
        slots=tuple(slot for slot in encounter.slots if slot.who not in characters),
        turn=sum(slot.who not in characters for slot in encounter.past),
        faces={key: face for key, face in encounter.faces.items() if key not in characters},
        totals={key: total for key, total in encounter.totals.items() if key not in characters},
    )


class EraseMember:
    """Called within the transaction that erases their records. `before` is the campaign until then."""

    def __init__(self, campaign: str, member: str, before: State) -> None:
        self._here, self._member, self._before = log.c.server == campaign, member, before

    def __call__(self, connection: Connection) -> None:
        combatants = self._before.by_kind["combatant"]
        theirs = {id_ for id_, one in combatants.items() if one.owner == self._member}
        traced = log.c.changes.contains(encode(self._member), autoescape=True)
        channels = set(connection.scalars(select(log.c.channel).where(self._here, traced).distinct()))
        for channel, encounter in self._before.by_kind["encounter"].items():
            if without(encounter, self._member, theirs) != encounter:
                channels.add(channel)
        for channel in channels:
            self._rewrite_history(connection, channel, set(theirs))
        self._blot_out(connection, self._unsign(connection))

    def _rewrite_history(self, connection: Connection, channel: str, theirs: set[str]) -> None:
        """Walk the undo records backwards, and make each what it would have been without them."""
        encounter = self._before.by_kind["encounter"].get(channel)

        def rewritten(row: Any) -> str | None:
            nonlocal encounter
            changes = whole(read_changes(row.changes), encounter) or []
            encounter = next((change.before for change in changes if change.kind == "encounter"), encounter)
            own = [change for change in changes if self._owns(change)]
            theirs.update(change.key for change in own if change.key not in self._before.by_kind["combatant"])
            kept = [self._recast(change, theirs) for change in changes if change not in own]
            return write_changes(kept, channel) if kept else None

        undoable = select(log.c.changes).where(log.c.channel == channel, log.c.changes.is_not(None))
        for rows in self._pages(connection, undoable, _FEW):
            self._update(connection, [{"at": row.number, "changes": rewritten(row)} for row in rows])

    def _owns(self, change: Change) -> bool:
        if change.kind == "combatant":
            return any(one and one.owner == self._member for one in (change.before, change.after))
        return change.kind == "member" and change.key == self._member

    def _recast(self, change: Change, theirs: set[str]) -> Change:
        if change.kind != "encounter":
            return change
        before, after = (it and without(it, self._member, theirs) for it in (change.before, change.after))
        return structs.replace(change, before=before, after=after)

    def _unsign(self, connection: Connection) -> set[str]:
        """Delete the entries that are theirs alone, unsign the rest, and return the names that they bore."""
        names: set[str] = set()
        signed = select(log.c.body, log.c.changes.is_not(None)).where(log.c.member == self._member)
        for rows in self._pages(connection, signed, _MANY):
            kept, dropped = [], []
            for body, undoable, number in rows:
                entry = read_entry(body)
                names.add(entry.member_name)
                if undoable or entry.of_others or (entry.fight and not entry.policy.personal):
                    unsigned = encode(replace(entry, member="", member_name=NOBODY))
                    kept.append({"at": number, "member": "", "token": None, "body": unsigned})
                else:
                    dropped.append(number)
            self._update(connection, kept)
            connection.execute(delete(log).where(self._here, log.c.number.in_(dropped)))
        return names

    def _blot_out(self, connection: Connection, names: set[str]) -> None:
        """Their id wherever it is mentioned, and their name where an undo has recalled it."""
        mentions = (mention(self._member), escape(plain(mention(self._member))))
        words = dict.fromkeys(mentions, NOBODY) | {undid(name): undid(NOBODY) for name in names}
        pattern = re.compile(
            "|".join(re.escape(word) + (r"(?!\w)" if word[-1].isalnum() else "") for word in words)
        )

        def blotted(text: str) -> str:
            return pattern.sub(lambda found: words[found[0]], text)

        def rewritten(entry: Entry) -> Entry:
            return replace(
                entry,
                public=blotted(entry.public),
                secret=entry.secret and blotted(entry.secret),
                gms=tuple(gm for gm in entry.gms if gm != self._member),
            )

        holding = (
            log.c.body.contains(encode(word)[1:-1], autoescape=True) for word in (self._member, *words)
        )
        for rows in self._pages(connection, select(log.c.body).where(or_(*holding)), _MANY):
            bodies = [{"at": row.number, "body": encode(rewritten(read_entry(row.body)))} for row in rows]
            self._update(connection, bodies)

    def _pages(
        self, connection: Connection, query: Select[*tuple[Any, ...]], size: int
    ) -> Iterator[Sequence[Any]]:
        """Newest first, each row with its number last."""
        numbered = query.add_columns(log.c.number).where(self._here)
        page = newest = numbered.order_by(log.c.number.desc()).limit(size)
        while rows := connection.execute(page).all():
            yield rows
            page = newest.where(log.c.number < rows[-1].number)

    def _update(self, connection: Connection, rows: list[dict[str, Any]]) -> None:
        if rows:
            connection.execute(update(log).where(self._here, log.c.number == bindparam("at")), rows)


def undid(name: str) -> str:
    """How the log names the author of what was undone."""
    return f"Undid {escape(name)}'s"
