"""The other commands, small and large, through Discord and the terminal."""

from collections import defaultdict
from functools import partial
from heapq import nlargest
from statistics import median

from msgspec.structs import replace

from benchmarks.figures import detail, timed
from benchmarks.stage import fight, monsters_csv, say, stage
from hauberk.markup import plain
from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from hauberk.terminal.session import Session
from hauberk_rules.dice import system_dice

BLOCK = "Fen Wight: AC 5; HD 4+1; #AT 3; Dmg 1-3/1-3/2-8"
KEYED_ROOM = (
    "12. GUARD POST: Soot blackens the walls. Four orcs (AC 6; HD 1; hp 5 each; D 1-8) dice by a brazier.\n"
    "Their leader (AC 4; HD 3; hp 16; D 2-9) snores.\n\n"
    "Under a loose stone are 120 gp and a potion of healing."
)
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
    "/move how:fall-back who:Bran",
    "/use item:potion of healing who:Bran",
    "/loot add items:2d6 gp, 3 garnets (50 gp each)",
    "/loot take item:dagger character:Bran",
    "/loot share characters:Bran",
    "/memorize character:Dorn spells:cure light wounds x2, bless",
    "/xp amount:5000 characters:all",
    "/character level character:Dorn",
    "/encounter ground abreast:3",
    "/encounter ground targets:foes at:60",
    f"/prepared add name:Room 12 text:{KEYED_ROOM}",
)
READINGS = (
    "/roll dice:4d6kh3",
    "/save against:spell who:Bran",
    "/repair character:Tess",
    "/encounter status",
    "/encounter ground",
    "/loot show",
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
    "/campaign restore name:Fen",
)
SURPRISE = "/encounter surprise"  # which is for a fight that has yet to begin
REPEATS = 2  # a third would pass a member's 300 commands a minute
COLUMNS = "Discord, small", "Discord, large", "Terminal, small", "Terminal, large"


async def every_command():
    """Each command's time is a detail. The summary has their median and the slowest."""
    async with stage() as ours:
        (bestiary := ours.folder / "bestiary.csv").write_bytes(monsters_csv(4_998))
        tess = "/character create name:Tess class:Terry hp:9"
        others = [
            line
            for n in range(990)
            for line in (f":as p{n // 50}", f"/character create C{n} Bull 9 armor:hide")
        ]
        hero = 'class:Bull ep:9999 armor:copper abilities:"breath (area): 2d6 fire, save breath for half"'
        own = [
            "/rules set rule:ruleset value:adnd",
            "/character create name:Dorn class:cleric level:5 hp:20",
            "/rules set rule:ruleset value:hiveworld",
            tess,
            "/bestiary add Imp: AC 2; HD 2; Dmg 1-4",
            "/prepared add name:Ford text:1 Troll",
        ]
        things = "/character equip character:Bran item:potion of healing", "/loot add items:120 gp, dagger"
        sizes = [
            [*own, *fight(combatants, hero)[:-1], *things, *more]
            for combatants, more in ((10, ()), (199, (f"/bestiary import {bestiary}", *others)))
        ]
        gms = [gm for lines in sizes * 2 for gm in await ours.servers(1, lines)]

        process = await ours.start()
        columns = [await _times(partial(say, gm), partial(say, gm.elsewhere())) for gm in gms[:2]]
        await process.stop()
        async with open_database(ours.database) as engine:
            session = Session(Store(engine), system_dice)
            for gm in gms[2:]:
                session.caller = replace(session.caller, server=gm.channel.guild.id, member=gm.id)
                here = partial(_at_the_terminal, session, gm.channel.id)
                columns.append(await _times(here, partial(_at_the_terminal, session, "attic")))
            session.runner.workers.close()

    detail(f"| Command, in ms | {' | '.join(COLUMNS)} |\n|---|{'--:|' * len(COLUMNS)}")
    for line in columns[0]:
        detail(f"| {_short(line)} | {' | '.join(f'{column[line] * 1e3:,.1f}' for column in columns)} |")
    print(f"\n| {len(columns[0])} commands | Median | The slowest |\n|---|---|---|")
    for name, times in zip(COLUMNS, columns, strict=True):
        slowest = (f"{_short(line)} {times[line] * 1e3:,.0f} ms" for line in nlargest(3, times, times.get))
        print(f"| {name} | {median(times.values()) * 1e3:.1f} ms | {'; '.join(slowest)} |")


def _short(line):
    return f"`{line.partition(' text:')[0]}`"


async def _times(here, elsewhere):
    times = defaultdict(list)

    async def give(line, *, undone):
        times[line].append(await timed(here(line)))
        if undone:
            times["/undo"].append(await timed(here("/undo")))

    for _ in range(REPEATS):
        await give(SURPRISE, undone=True)
    await here("/encounter next")
    for line in (*CHANGES, *READINGS) * REPEATS:
        await give(line, undone=line in CHANGES)
    for number in range(REPEATS):  # each with a name of its own, since the last still has its own
        for line in ELSEWHERE:
            times[line].append(await timed(elsewhere(line.replace("Fen", f"Fen {number}"))))
        await elsewhere("/campaign bind name:default")
    return {line: min(own) for line, own in times.items()}


async def _at_the_terminal(session, channel, line):
    session.caller = replace(session.caller, channel=channel)
    reply = await session.answer(line)
    assert reply.ok, (line, [plain(message.text) for message in reply.messages])
