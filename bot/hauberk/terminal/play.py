"""`hauberk play`, and the sample fight that greets a newcomer."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory

from hauberk.cogs import data
from hauberk.markup import escape
from hauberk.reply import Reply, public
from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from hauberk.terminal.output import print_json, progress_line, show
from hauberk.terminal.session import SERVER, Session
from hauberk_rules.dice import Dice, system_dice
from hauberk_rules.model import replace

# Their replies only repeat them, and are left out to save the screen.
SETTING = (
    "/rules set rule:ruleset value:howley",
    "/character create Bran fighter hp:38 level:5 armor:chainmail weapon:long sword",
    "/character create Vex mage hp:16 level:5 weapon:dagger",
    "/encounter start name:Under the bridge",
    "/encounter join character:all",
    "/encounter paste Wasp: HD 2; #AT 1 sting; Dmg 1-4 + poison (save or die)",
)
# It goes the same way however the dice fall: a 12 hits Bran and finds no gap, chainmail stops
# all of a d4, nothing spoils a spell before round 1, and 5d6 cannot fell the troll.
SAMPLE = (
    "/encounter paste Troll: AC 4; HD 6+6; hp 33; Dmg 5-8/5-8/5-12; SD regenerates 3 except fire or acid",
    "/attack attacker:Wasp target:Bran roll:12",
    "/cast who:Vex spell:fireball targets:foes",
    "/encounter next",
)


async def play(database: str, dice: Dice, *, as_json: bool) -> None:
    async with _open_session(database, dice) as session:
        await _answer_lines(session, as_json)


async def sample() -> None:
    """Open a fight with real commands and dice, in a database that is thrown away."""
    with TemporaryDirectory() as folder:
        async with _open_session(f"sqlite:///{folder}/sample.db", system_dice) as session:
            await demonstrate(session)
            if sys.stdin.isatty():
                show(public("\nYour move. Try `:press Attack`, `/encounter forecast` or `/help`."))
                await _answer_lines(session, as_json=False)


async def demonstrate(session: Session) -> None:
    for line in (*SETTING, *SAMPLE):
        reply = await session.answer(line)
        told = line in SAMPLE or not reply.ok
        echo = f"`> {escape(line)}`"
        show(public(f"\n{echo}" if told else echo))
        if told:
            show(Reply((replace(reply.messages[0], buttons=()),), ok=reply.ok))


@asynccontextmanager
async def _open_session(database: str, dice: Dice) -> AsyncIterator[Session]:
    async with open_database(database) as engine:
        session = Session(Store(engine), dice)
        try:
            await data.purge(session.runner, SERVER)
            yield session
        finally:
            session.runner.workers.close()


async def _answer_lines(session: Session, as_json: bool) -> None:
    at_a_keyboard = sys.stdin.isatty() and not as_json
    if at_a_keyboard:
        from hauberk.terminal.prompt import typed_lines

        lines = typed_lines(session)
    else:
        lines = _piped_lines()
    async for line in lines:
        if (line := line.strip()) and not line.startswith("#"):
            reply = await (_answer_live(session, line) if at_a_keyboard else session.answer(line))
            if as_json:
                print_json(reply, await session.runner.snapshot(session.caller))
            else:
                show(reply)


async def _answer_live(session: Session, line: str) -> Reply:
    with progress_line() as show_progress:
        session.caller = replace(session.caller, show_progress=show_progress)
        return await session.answer(line)


async def _piped_lines() -> AsyncIterator[str]:
    # Nothing else runs between lines, so there is no harm in blocking here.
    for line in sys.stdin.buffer:
        yield line.decode("utf-8-sig", "replace")
