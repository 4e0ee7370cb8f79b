"""The tables. Discord's ids are kept as text, which lets the terminal use plain names."""

from sqlalchemy import BigInteger, Boolean, Column, Index, MetaData, Table, Text, text

metadata = MetaData()

# A row for each campaign. Here and in `records` and `log`, a created campaign stands as a server of its own.
servers = Table(
    "servers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", BigInteger, nullable=False),  # the number of its last log entry
    Column("left_at", BigInteger),  # when the bot was removed from it
)

# One JSON document for each record of a kind that `documents` lists.
records = Table(
    "records",
    metadata,
    Column("server", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

_UNDOABLE = text("changes IS NOT NULL")

log = Table(
    "log",
    metadata,
    Column("server", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("channel", Text, nullable=False),
    Column("member", Text, nullable=False),
    Column("token", Text),  # the interaction, so that one delivered twice counts once
    Column("undone", Boolean, nullable=False),
    Column("body", Text, nullable=False),
    Column("changes", Text),  # its undo record, while it can be undone
    Index("log_by_token", "token", unique=True),
    Index("log_by_channel", "server", "channel", "number"),
    Index("log_undoable", "server", "channel", "number", sqlite_where=_UNDOABLE, postgresql_where=_UNDOABLE),
)

boards = Table(
    "boards",
    metadata,
    Column("server", Text, primary_key=True),
    Column("channel", Text, primary_key=True),
    Column("encounter", Text, nullable=False),
    Column("message", Text, nullable=False),
)

# A row for each fight under the house rule turn-timer. `storage/timers.py` explains the columns.
timers = Table(
    "timers",
    metadata,
    Column("server", Text, primary_key=True),
    Column("channel", Text, primary_key=True),
    Column("parent", Text),
    Column("round", BigInteger, nullable=False),
    Column("awaited", Text, nullable=False),
    Column("allowed", BigInteger, nullable=False),
    Column("running", Boolean, nullable=False),
    Column("started", BigInteger, nullable=False),
    Column("attended", BigInteger, nullable=False),
    Column("counted", BigInteger, nullable=False),
    Column("waited", BigInteger, nullable=False),
    Column("reminded", Boolean, nullable=False),
)

# Notes on the bot's standing with Discord: a digest of the commands that each application was last sent.
synced = Table(
    "synced",
    metadata,
    Column("application", Text, primary_key=True),
    Column("digest", Text, nullable=False),
)
