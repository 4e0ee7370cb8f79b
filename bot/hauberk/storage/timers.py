"""Turn timers. They are kept beside the records, since time passes with no command, and is never undone."""

from collections.abc import Callable, Sequence

from msgspec import Struct, structs
from sqlalchemy import Connection, Executable, bindparam, delete, insert, select, update

from hauberk.storage.records import SEPARATOR
from hauberk.storage.schema import timers
from hauberk.storage.store import Statement, Store
from hauberk_rules.model import replace

RETRY = 60  # seconds until a reminder that has not arrived is tried again


class Timer(Struct, frozen=True, kw_only=True):
    server: str  # the campaign, as in the other tables
    channel: str
    parent: str | None
    round: int
    awaited: str  # the players' slots that it would pass, with spaces between
    allowed: int  # seconds
    running: bool
    started: int  # the number of the log entry that set it going
    attended: int  # the last round in which a person did anything
    counted: int  # the time up to which `waited` has been counted
    waited: int = 0
    reminded: bool = False  # the reminder is known to have arrived

    @property
    def guild(self) -> str:
        return self.server.partition(SEPARATOR)[0]

    @property
    def unattended(self) -> bool:
        """Whether a whole round has gone by with nobody playing."""
        return self.round > self.attended + 1

    @property
    def left(self) -> int:
        """The seconds until it next does something."""
        return (self.allowed if self.reminded else self.allowed // 2) - self.waited

    def covers(self, later: "Timer") -> bool:
        """Whether all who are awaited later have been on this clock from its start."""
        same = (self.round, self.allowed) == (later.round, later.allowed)
        return same and set(later.awaited.split()) <= set(self.awaited.split())


def remove(campaign: str, channel: str) -> Executable:
    return delete(timers).filter_by(server=campaign, channel=channel)


def revise(campaign: str, channel: str, revised: Callable[[Timer | None], Timer]) -> Statement:
    def write(connection: Connection) -> None:
        row = connection.execute(select(timers).filter_by(server=campaign, channel=channel)).first()
        old = Timer(**row._mapping) if row else None
        if (new := revised(old)) != old:
            connection.execute(remove(campaign, channel))
            connection.execute(insert(timers).values(structs.asdict(new)))

    return write


async def running(store: Store) -> list[Timer]:
    return [Timer(**row._mapping) for row in await store.rows(select(timers).where(timers.c.running))]


async def count(store: Store, some: Sequence[Timer], since: int, now: int) -> list[Timer]:
    """Add a span of time, less any part of it that another process has added."""
    later = [replace(it, counted=now, waited=it.waited + max(now - max(it.counted, since), 0)) for it in some]
    await _swap(store, some, later)
    return later


async def claim_reminder(store: Store, timer: Timer) -> bool:
    """Put the clock back, so that the reminder falls due again unless it arrives. One process succeeds."""
    return await _swap(store, [timer], [replace(timer, waited=timer.allowed // 2 - RETRY)]) == 1


async def mark_reminded(store: Store, timer: Timer, now: int) -> None:
    """The second half of the time begins. With nobody playing, the reminder is the last that a timer does."""
    same = update(timers).filter_by(server=timer.server, channel=timer.channel, started=timer.started)
    reminded = same.values(reminded=True, waited=timer.allowed // 2, counted=now)
    await store.execute(reminded.values(running=False) if timer.unattended else reminded)


async def _swap(store: Store, old: Sequence[Timer], new: Sequence[Timer]) -> int:
    """Store the clocks of those that have not changed since they were read, and say how many they were."""
    keys = ("server", "channel", "started", "counted", "waited", "reminded")
    statement = update(timers).where(*(timers.c[key] == bindparam(f"its_{key}") for key in keys))
    rows = [
        {f"its_{key}": getattr(was, key) for key in keys} | {"counted": it.counted, "waited": it.waited}
        for was, it in zip(old, new, strict=True)
    ]
    swapped = 0

    def write(connection: Connection) -> None:
        nonlocal swapped
        swapped = connection.execute(statement, rows).rowcount

    if rows:
        await store.transact(write)
    return swapped
