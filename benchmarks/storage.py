"""The size of the SQLite file after play."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from benchmarks.figures import row
from hauberk.storage.engine import sqlite_url
from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from hauberk.terminal.session import Session
from hauberk_rules.dice import seeded_dice

SERVERS = 5
FIGHT = (
    "/character create name:Bran class:Bull hp:9999 armor:leather weapon:long sword",
    "/encounter start",
    "/encounter join",
    "/encounter add name:Orc count:10 hp:9999 armor:hide",
    "/encounter next",
)


async def file_size(attacks=10_000):
    with TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        live, packed = Path(folder, "live.db"), Path(folder, "packed.db")
        async with open_database(sqlite_url(live)) as engine:
            store = Store(engine)
            await asyncio.gather(*(_play(store, server, attacks // SERVERS) for server in range(SERVERS)))
        with closing(sqlite3.connect(live)) as connection:
            connection.execute("VACUUM INTO ?", (str(packed),))
        size, least = (file.stat().st_size for file in (live, packed))
    note = f"{size / 1e6:.1f} MB against {least / 1e6:.1f} MB"
    row(f"The SQLite file after {attacks:,} attacks", "the file, vacuumed", size / least, "x", note, most=2)


async def _play(store, server, attacks):
    session = Session(store, seeded_dice(server))
    session.caller = replace(session.caller, server=str(server))

    async def give(line):
        reply = await session.answer(line)
        assert reply.ok, (line, reply.messages)

    for line in FIGHT:
        await give(line)
    for number in range(attacks):
        attacker = (await session.runner.snapshot(session.caller)).fight.current
        await give(f"/attack target:{'Bran' if attacker.monster else f'Orc {number % 10 + 1}'} end-turn:true")
        if number % 500 == 499:
            await give("/heal targets:all amount:9999")
    session.runner.workers.close()
