"""PostgreSQL: the URLs that providers hand out, and a link that may break or fall silent."""

import asyncio
import os
import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, Connection, event, text
from sqlalchemy.exc import InvalidatePoolError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from hauberk_rules.errors import Refusal

CONNECT_SECONDS = 10
PING_SECONDS = 3
SILENT_SECONDS = 15  # how long a statement may take, beyond any wait for a lock
DOUBT_SECONDS = 15  # how long to keep asking what came of a COMMIT

# Options that asyncpg understands only within a connection string.
_IN_DSN = {
    "application_name", "options", "sslcert", "sslcrl", "sslkey", "sslmode", "sslnegotiation", "sslpassword",
    "sslrootcert", "ssl_max_protocol_version", "ssl_min_protocol_version",
}  # fmt: skip
# Those of them that it ignores when it is handed a ready-made TLS context.
_OWN_CONTEXT = {"sslcert", "sslcrl", "ssl_max_protocol_version", "ssl_min_protocol_version"}
# Options for other drivers, which asyncpg has no use for.
_UNUSED = {
    "client_encoding", "connection_limit", "fallback_application_name", "gssencmode",
    "keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval", "pgbouncer", "pool_timeout",
    "sslcompression", "sslsni", "supa", "tcp_user_timeout",
}  # fmt: skip
# Set for each transaction, since a provider's pooler may refuse them at login. The second frees the locks
# of a transaction whose link has gone silent.
_BEGIN = text(
    "SELECT txid_current(), set_config('lock_timeout', :lock, true),"
    " set_config('idle_in_transaction_session_timeout', :idle, true)"
)


class InDoubt(OSError):
    """The link broke during COMMIT, and the database cannot be asked what came of it."""


def connect(url: URL, patience: int) -> AsyncEngine:
    try:
        engine = create_async_engine(
            url.difference_update_query({*_IN_DSN, *_UNUSED, "channel_binding", "connect_timeout", "ssl"}),
            connect_args=_arguments(url) | {"command_timeout": patience + SILENT_SECONDS},
            execution_options={"patience": patience},
            hide_parameters=True,
        )
    except ModuleNotFoundError:
        raise Refusal(
            "PostgreSQL needs an extra. In the project's folder: pip install '.[postgres]'"
        ) from None
    event.listen(engine.sync_engine, "checkout", _ping)
    return engine


async def transact(engine: AsyncEngine, work: Callable[[Connection], None]) -> None:
    """Run one transaction. Any error but InDoubt means that nothing was stored."""
    patience = engine.get_execution_options()["patience"]
    committing = None
    try:
        async with engine.begin() as connection:
            id_ = await connection.scalar(_BEGIN, {"lock": f"{patience}s", "idle": f"{2 * patience}s"})
            await connection.run_sync(work)
            committing = id_
    except Exception:
        if committing is None or not await _committed(engine, committing):
            raise


async def _committed(engine: AsyncEngine, transaction: int) -> bool:
    """An error during COMMIT does not say whether it took effect, so ask over another connection."""
    deadline = time.monotonic() + DOUBT_SECONDS
    while time.monotonic() < deadline:
        with suppress(Exception):  # asyncpg's refusals to connect are of no class that SQLAlchemy wraps
            async with engine.connect() as connection:
                status = await connection.scalar(text("SELECT txid_status(:id)"), {"id": transaction})
            if status in ("committed", "aborted"):
                return bool(status == "committed")
        await asyncio.sleep(0.2)
    raise InDoubt("The link to the database broke during COMMIT.")


def _arguments(url: URL) -> dict[str, Any]:
    options = {name: values[-1] for name, values in url.normalized_query.items()}
    if "ssl" in options:  # asyncpg's own name for it
        options["sslmode"] = options.pop("ssl")
    options = _for_channel_binding(options)
    if not (seconds := options.get("connect_timeout", "0")).isdecimal():
        raise Refusal("In the database URL, connect_timeout is a whole number of seconds.")
    arguments: dict[str, Any] = {"timeout": int(seconds) or CONNECT_SECONDS}
    if options.get("sslrootcert") == "system":  # libpq's word for the authorities that this machine trusts
        if lost := sorted(_OWN_CONTEXT & options.keys()):
            raise Refusal(
                f"With {lost[0]}, the database URL must give sslrootcert a file of trusted authorities, "
                "such as /etc/ssl/certs/ca-certificates.crt."
            )
        arguments["ssl"] = ssl.create_default_context()
    for name in ("sslrootcert", "sslcert", "sslkey", "sslcrl"):
        if options.get(name, "system") != "system" and not Path(options[name]).is_file():
            raise Refusal(f"There is no file {options[name]}, which the database URL gives as {name}.")
    in_dsn = {name: value for name, value in options.items() if name in _IN_DSN}
    return arguments | {"dsn": f"postgresql://?{urlencode(in_dsn)}"}


def _for_channel_binding(options: dict[str, str]) -> dict[str, str]:
    """asyncpg has none, so where it is required the server proves who it is by its certificate."""
    match options.get("channel_binding"):
        case None | "disable" | "prefer":
            return options
        case "require":
            # Authorities named in libpq's other places are never traded for the machine's many.
            own = Path.home() / ".postgresql" / "root.crt"
            authorities = os.environ.get("PGSSLROOTCERT") or (str(own) if own.is_file() else "system")
            return {"sslrootcert": authorities} | options | {"sslmode": "verify-full"}
    raise Refusal("In the database URL, channel_binding is disable, prefer or require.")


def _ping(connection: Any, *_: object) -> None:
    """SQLAlchemy's own ping does not take silence for a lost connection."""
    try:
        connection.run_async(lambda driver: driver.execute("SELECT 1", timeout=PING_SECONDS))
    except Exception:
        connection.driver_connection.terminate()
        raise InvalidatePoolError from None
