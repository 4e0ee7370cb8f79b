"""SQLite files as files: copying, checking and packing them. All of this blocks."""

import logging
import math
import sqlite3
import time
import zlib
from contextlib import closing
from pathlib import Path

from hauberk_migrations import HEAD

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)  # as against busy or barred
_PARTS = ("", "-wal", "-shm", "-journal")  # the endings of one database's files
_PACKED = zlib.crc32(HEAD.encode()) >> 1  # marks a file that has been packed since it took today's format

log = logging.getLogger(__name__)


def copy(source: Path, target: Path) -> None:
    """Copy a database as it is at one moment, even while it is being written to, and damage and all."""
    target.touch(0o600)
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as duplicate:
        original.backup(duplicate)
        duplicate.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it


def upgrade_copy(file: Path, format_: str) -> Path:
    """Where the database is copied before it takes that format."""
    return file.with_name(f"{file.name}.before-{format_}")


def delete_upgrade_copies(file: Path, made_before: float = math.inf) -> None:
    """One that cannot be deleted is left to the host, and holds nothing up."""
    for number in range(1, int(HEAD) + 1):
        old = upgrade_copy(file, f"{number:04}")
        try:
            if old.exists() and old.stat().st_mtime < made_before:
                for suffix in _PARTS:
                    Path(f"{old}{suffix}").unlink(missing_ok=True)
                log.info("Deleted %s, the copy made before an upgrade", old)
        except OSError as error:
            log.warning("%s may hold erased data, and could not be deleted: %s", old, error)


def damage(file: Path) -> str | None:
    """What is wrong with the file's length or pages, if anything."""
    try:
        with closing(sqlite3.connect(file)) as connection:
            # SQLite reads what is missing from the last page as zeros, and says nothing.
            if file.stat().st_size % _pragma(connection, "page_size"):
                return "it is cut short"
            (finding,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except UnicodeError:  # in SQLite's complaint, which quotes the damage
        return "its list of tables cannot be read"
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in _DAMAGED:
            raise
        return str(error)
    return None if finding == "ok" else str(finding).splitlines()[-1]


def is_open(file: Path) -> bool:
    """Whether another connection has the database, as far as a damaged file can tell."""
    try:
        with closing(sqlite3.connect(file, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
    except (sqlite3.DatabaseError, UnicodeError) as error:
        return isinstance(error, sqlite3.Error) and error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def move(file: Path, target: Path) -> None:
    """Move a database that nobody has open, with its log."""
    for suffix in _PARTS:
        if (part := Path(f"{file}{suffix}")).exists():
            part.rename(f"{target}{suffix}")


def pack(file: Path) -> None:
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("VACUUM")


def tidy(file: Path) -> None:
    """Pack the database once in each format, and whenever a third of it is free. It plays well without."""
    try:
        with closing(sqlite3.connect(file)) as connection:
            free, pages = _pragma(connection, "freelist_count"), _pragma(connection, "page_count")
            if _pragma(connection, "user_version") != _PACKED or 3 * free > pages:
                connection.executescript(
                    f"VACUUM; PRAGMA user_version = {_PACKED}; PRAGMA wal_checkpoint(TRUNCATE)"
                )
    except sqlite3.Error as error:
        log.warning("The database could not be packed: %s", error)


def use_wal(file: Path) -> None:
    with closing(sqlite3.connect(file)) as connection:
        for tries_left in reversed(range(200)):
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:  # SQLite does not wait its turn for this switch
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries_left:
                    raise
                time.sleep(0.05)


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])
