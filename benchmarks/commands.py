"""The other commands, small and large, through Discord and the terminal."""

from functools import partial
from statistics import median

from msgspec.structs import replace

from benchmarks.bot import attack, one_at_a_time
from benchmarks.figures import timed
from benchmarks.stage import BARE, fight, monsters_csv, say, stage
from hauberk.markup import plain
from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from hauberk.terminal.session import Session
from hauberk_rules.dice import system_dice

BLOCK = "Fen Wight: AC 5; HD 4+1; #AT 3; Dmg 1-3/1-3/2-8"
# Each of these is undone, so that the next finds the table as it was.
CHANGES = (
    "/attack target:Bran attacker:Orc 1",
    "/attack target:Bran attacker:foes",
    "/stance mode:full-attack who:Bran",
    "/heal targets:all amount:1d8",
    "/encounter next",
    "/encounter add name:Troll",
    f"/encounter paste text:{BLOCK}",
    "/encounter remove who:Orc 2",
    "/encounter initiative who:Bran total:3",
    "/encounter damage targets:all amount:1",
    "/encounter area targets:all damage:3d6",
    "/encounter effect targets:all name:dazed",
    "/encounter set who:Bran hp:5",
    "/encounter end",
    "/character create name:Pip class:Terry hp:5 armor:hide",
    "/character edit character:Tess level:2",
    "/character equip character:Tess weapon:spear",
    "/rest character:Tess",
    "/auto who:foes",
    "/rules set rule:pvp value:on",
    f"/bestiary add text:{BLOCK}",
    "/bestiary edit name:Imp hp:9",
    "/cast spell:breath who:Bran targets:foes",
    "/encounter morale",
    "/encounter load prepared:Ford",
    f"/prepared add name:Fen text:{BLOCK}",
    "/prepared remove name:Ford",
    "/rules spell name:spark does:1d4 fire",
    "/downtime days:7 characters:all",
)
READINGS = (
    "/roll dice:4d6kh3",
    "/save against:spell who:Bran",
    "/repair character:Tess",
    "/encounter status",
    "/character list",
    "/character sheet",
    "/character export",
    "/bestiary list",
    "/bestiary export",
    "/rules show",
    "/log",
    "/help",
    "/odds roll dice:4d6kh3",
    "/odds attack target:Bran attacker:Orc 1",
    "/data export scope:server",
    "/prepared list",
    "/prepared show name:Ford",
    "/macro set name:sneak dice:3d6",
    "/macro list",
    "/say text:I leap [[sneak+2]] who:Bran",
    "/macro remove name:sneak",
)
ELSEWHERE = (
    "/campaign create name:Fen",
    "/campaign bind name:default",
    "/campaign bind name:Fen",
    "/campaign show",
    "/campaign delete confirm:true",
)
REPEATS = 3


async def every_command():
    """Print each command's time as a multiple of the bare bot's answer."""
    async with stage() as ours, stage() as bare:
        (bestiary := ours.folder / "bestiary.csv").write_bytes(monsters_csv(4_998))
        tess = "/character create name:Tess class:Terry hp:9"
        others = [
            line
            for n in range(990)
            for line in (f":as p{n // 50}", f"/character create C{n} Bull 9 armor:hide")
        ]
        hero = 'class:Bull ep:9999 armor:copper abilities:"breath (area): 2d6 fire, save breath for half"'
        own = tess, "/bestiary add Imp: AC 2; HD 2; Dmg 1-4", "/prepared add name:Ford text:1 Troll"
        sizes = (
            [*own, *fight(10, hero)],
            [*own, *fight(199, hero), f"/bestiary import {bestiary}", *others],
        )
        gms = [gm for lines in sizes for gm in await ours.servers(1, lines)]
        idle = await bare.servers(1)
        await bare.start(BARE)
        (base,) = await one_at_a_time((attack, idle))

        process = await ours.start()
        columns = [await _times(partial(say, gm), partial(say, gm.elsewhere())) for gm in gms]
        await process.stop()
        async with open_database(ours.database) as engine:
            session = Session(Store(engine), system_dice)
            for gm in gms:
                session.caller = replace(session.caller, server=gm.channel.guild.id, member=gm.id)
                here = partial(_at_the_terminal, session, gm.channel.id)
                columns.append(await _times(here, partial(_at_the_terminal, session, "attic")))
            session.runner.workers.close()

    print(f"\nAs multiples of the bare bot's {base * 1e3:.2f} ms:\n")
    print(
        "| Command | Discord, small | Discord, large | Terminal, "
        "small | Terminal, large |\n|---|--:|--:|--:|--:|"
    )
    for line in columns[0]:
        print(
            f"| `{line.partition(' text:')[0]}` | "
            f"{' | '.join(f'{column[line] / base:,.0f}' for column in columns)} |"
        )


async def _times(here, elsewhere):
    times = {}
    for line in (*CHANGES, *READINGS, *ELSEWHERE) * REPEATS:
        times.setdefault(line, []).append(await timed((elsewhere if line in ELSEWHERE else here)(line)))
        if line in CHANGES:
            times.setdefault("/undo", []).append(await timed(here("/undo")))
    return {line: median(own) for line, own in times.items()}


async def _at_the_terminal(session, channel, line):
    session.caller = replace(session.caller, channel=channel)
    reply = await session.answer(line)
    assert reply.ok, (line, [plain(message.text) for message in reply.messages])
