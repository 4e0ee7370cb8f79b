"""`hauberk play`, and the sample fight that greets a newcomer."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory

from hauberk.markup import escape
from hauberk.reply import Reply, public
from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from hauberk.terminal.output import print_json, show
from hauberk.terminal.session import Session
from hauberk_rules.dice import Dice, system_dice
from hauberk_rules.records import replace

SAMPLE = (
    "/character create name:Bran class:Bull hp:22 level:3 ep:6 "
    "str:17 armor:leather shield:hide weapon:long sword",
    "/character create name:Tess class:Terry hp:14 level:3 ep:9 speed:3 armor:hide weapon:short sword",
    "/encounter start name:Ambush at the ford",
    "/encounter join character:Bran",
    "/encounter join character:Tess",
    "/encounter add name:Raider count:2 hp:16 thac0:17 armor:hide weapon:club",
    "/encounter next",
)


async def play(database: str, dice: Dice, *, as_json: bool) -> None:
    async with _sitting(database, dice) as session:
        await _answer_lines(session, as_json)


async def sample() -> None:
    """Play one round with real dice, in a database that is thrown away."""
    with TemporaryDirectory() as folder:
        async with _sitting(f"sqlite:///{folder}/sample.db", system_dice) as session:
            for line in SAMPLE:
                await _demonstrate(session, line)
            while (fight := (await session.host.glance(session.caller)).fight).encounter.round == 1:
                side = fight.current and fight.current.bout.side
                targets = [one.name for one in fight.roster if one.bout.side != side and one.status == "up"]
                await _demonstrate(
                    session, f"/attack target:{targets[0]} end-turn:true" if targets else "/encounter next"
                )
            await _demonstrate(session, "/encounter status")
            if sys.stdin.isatty():
                show(public("\nYour move. Try `:press Attack`, `/encounter forecast` or `/help`."))
                await _answer_lines(session, as_json=False)


@asynccontextmanager
async def _sitting(database: str, dice: Dice) -> AsyncIterator[Session]:
    async with open_database(database) as engine:
        session = Session(Store(engine), dice)
        try:
            yield session
        finally:
            session.host.workers.close()


async def _demonstrate(session: Session, line: str) -> None:
    show(public(f"\n`> {escape(line)}`"))
    reply = await session.answer(line)
    show(Reply(tuple(replace(message, buttons=()) for message in reply.messages[:1]), ok=reply.ok))


async def _answer_lines(session: Session, as_json: bool) -> None:
    if sys.stdin.isatty() and not as_json:
        from hauberk.terminal.prompt import typed_lines

        lines = typed_lines(session)
    else:
        lines = _piped_lines()
    async for line in lines:
        if (line := line.strip()) and not line.startswith("#"):
            reply = await session.answer(line)
            if as_json:
                print_json(reply, await session.host.glance(session.caller))
            else:
                show(reply)


async def _piped_lines() -> AsyncIterator[str]:
    # Nothing else runs between lines, so there is no harm in blocking here.
    for line in sys.stdin.buffer:
        yield line.decode("utf-8-sig", "replace")
