"""Servers with fights under way, and the processes that serve them."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hauberk.reply import Caller
from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from hauberk.terminal.session import Session, read_command, read_options
from hauberk_rules.dice import system_dice
from tests.standin.server import StandIn

BARE = (str(Path(__file__).with_name("bare.py")),)
ATTACK = {"target": "Bran", "attacker": "Orc 1"}
_ATTACKS = (
    "Poison", "Paralysis for {}d4 rounds", "Breath weapon ({}d6 fire)", "Energy drain", "Nil",
    "Hug for {}d8", "Spits acid for {}-{} damage",
)  # fmt: skip
_DEFENSES = (
    "Nil", "+1 or better weapon to hit", "Immune to fire and cold", "Regenerates 3 hp per round", "See below",
)  # fmt: skip


def fight(combatants, hero="class:Bull ep:9999 armor:copper"):
    """Nobody can be felled, so that each attack is like the last."""
    return [
        f"/character create name:Bran {hero} hp:9999 weapon:long sword",
        "/encounter start",
        "/encounter join",
        f"/encounter add name:Orc count:{combatants - 1} hp:9999 thac0:12",
        "/encounter next",
    ]


def monsters_csv(rows):
    """Special attacks and defenses recur, as in a book, but with their own figures."""
    lines = (
        f"Beast {n},{n % 10},{n % 9 + 1},1d4/1d4/1d8,"
        f"{_ATTACKS[n % len(_ATTACKS)].format(n % 11 + 1, n % 13 + 12)},{_DEFENSES[n % len(_DEFENSES)]}"
        for n in range(rows)
    )
    return "\n".join(["name,ac,hd,damage,SA,SD", *lines]).encode()


async def answered(asking, expected):
    answer = await asking
    assert re.search(expected, answer.text) and "commands a minute" not in answer.text, answer.text
    return answer


def say(member, line, expected=""):
    """Give a typed command through Discord."""
    command, rest = read_command(line)
    return answered(member.slash(command.name, **read_options(command, rest)), expected)


class Stage:
    def __init__(self, standin, folder):
        self.standin, self.folder = standin, folder
        self.database = f"sqlite:///{folder}/hauberk.db"

    async def servers(self, count, lines=()):
        """Make servers, type these lines in each, and return their GMs."""
        gms = [self.standin.guild().member("gm", manager=True) for _ in range(count)]
        async with open_database(self.database) as engine:
            first = Session(Store(engine), system_dice)

            async def play(gm):
                session = Session(first.runner.store, system_dice)
                session.runner = first.runner
                place = {"server": gm.channel.guild.id, "channel": gm.channel.id}
                session.caller = Caller(**place, member=gm.id, name=gm.name, manages_server=True)
                for line in lines:
                    reply = await session.answer(line)
                    assert reply.ok, (line, reply)

            await asyncio.gather(*map(play, gms))
            first.runner.workers.close()
        return gms

    async def start(self, *program, python=sys.executable):
        process = await self.standin.launch(self.folder, *program, python=python).connected()
        await asyncio.sleep(3)  # discord.py waits two seconds for more servers before it is ready
        return process


@asynccontextmanager
async def stage():
    # In the working folder, since the temporary one may be in memory, where a commit costs nothing.
    with TemporaryDirectory(dir=Path.cwd(), prefix=".benchmark-") as folder:
        async with StandIn() as standin:
            yield Stage(standin, Path(folder))
