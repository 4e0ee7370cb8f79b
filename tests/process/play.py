"""What the tests of the real process have in common."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

_HASTY = str(Path(__file__).with_name("hasty.py"))
NEVER_DEFERS, ALWAYS_DEFERS = (_HASTY, "600"), (_HASTY, "0")

HP = 9_999


async def start_fight(gm, count=1):
    await gm.slash("encounter start")
    await gm.slash("encounter add", name="Troll", count=str(count), hp=str(HP))


def blow(gm):
    return gm.slash("encounter damage", targets="all", amount="1")


async def wounds(store, gm):
    """The damage that each troll has taken, as the database has it."""
    state = await store.load(gm.channel.guild.id)
    return [HP - troll.hp for troll in state.by_kind["combatant"].values()]


@contextmanager
def locked(folder):
    with closing(sqlite3.connect(folder / "hauberk.db", timeout=60)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield
