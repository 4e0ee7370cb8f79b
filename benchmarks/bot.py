"""The real process against the stand-in for Discord, beside a bot that only answers."""

import asyncio
from itertools import cycle
from statistics import median

import psutil

from benchmarks.figures import against, ms, row, timed
from benchmarks.stage import ATTACK, BARE, answered, fight, monsters_csv, say, stage

BASELINE = "the bare bot"


async def attack(gm):
    answer = await gm.slash("attack", **ATTACK)
    assert not answer.private, answer.text


async def one_at_a_time(*contenders, rounds=8, each=100):
    """Each contender's median time. A contender is an action and the GMs who take turns at it."""
    times = [[] for _ in contenders]
    for round_ in range(rounds):
        for (action, gms), own in zip(contenders, times, strict=True):
            gm = gms[round_ % len(gms)]
            await action(gm)  # which loads the server
            own += [await timed(action(gm)) for _ in range(each)]
    return [median(own) for own in times]


async def throughput(servers=200, each=20):
    async def flurry(gm):
        for _ in range(each):
            await attack(gm)

    async with stage() as ours, stage() as bare:
        tables = await ours.servers(servers, fight(10)), await bare.servers(servers)
        processes = await asyncio.gather(ours.start(), bare.start(BARE))
        walls, cpus = ([], []), ([], [])
        for round_ in range(4):
            for gms, process, wall, cpu in zip(tables, processes, walls, cpus, strict=True):
                before = _cpu_time(process)
                took = await timed(asyncio.gather(*map(flurry, gms)))
                await _until_idle(process)
                if round_:  # the first loads the servers and posts the boards
                    wall.append(took)
                    cpu.append(_cpu_time(process) - before)
    mine, theirs = map(median, walls)
    note = f"{servers * each / mine:,.0f} a second; {median(cpus[0]) / median(cpus[1]):.1f}x its CPU time"
    row(
        f"Durable `/attack`, {servers} servers at once",
        BASELINE,
        theirs / mine,
        " of its rate",
        note,
        least=0.5,
    )


def _cpu_time(process):
    return sum(psutil.Process(process.pid).cpu_times()[:2])


async def _until_idle(process):
    """Until no board has been redrawn for a second."""
    before = None
    while (now := _cpu_time(process)) != before:
        before = now
        await asyncio.sleep(1)


async def latency():
    played = ["/attack target:Bran attacker:Orc 1"]
    async with stage() as ours, stage() as bare:
        small, crowd = await ours.servers(4, fight(10) + played * 200), await ours.servers(4, fight(100))
        await ours.servers(192, fight(10))
        idle = await bare.servers(1)
        await asyncio.gather(ours.start(), bare.start(BARE))
        base, usual, large = await one_at_a_time(*((attack, gms) for gms in (idle, small, crowd)))
    row("A lone durable `/attack`", BASELINE, usual / base, "x its time", against(usual, base), most=3)
    row("The same, with 100 combatants", "10", large / usual, "x its time", ms(large), most=1.5)


async def acts():
    """Each is undone, so that the next finds the table as it was."""
    mage = [
        "/rules set rule:ruleset value:adnd",
        "/rules set rule:reroll-initiative value:off",
        *fight(11, "class:mage level:5"),
        "/character equip character:Bran item:2 potions of healing",
        "/loot add items:120 gp, 3 garnets (50 gp each), dagger, potion of healing",
        "/encounter initiative who:Bran total:1",
    ]

    def typed(line, expected):
        return lambda gm: timed(say(gm, line, expected))

    async def select(gm):
        await say(gm, "/encounter next")
        spells = await gm.press(await say(gm, "/undo"), "Cast")
        targets = await gm.press(spells, next(it for it in spells.buttons if it.startswith("Magic missile")))
        return await timed(answered(gm.choose(targets, "Orc 2 ", "Orc 3 "), "Orc 3"))

    works = {
        "a lone `/attack`": (mage, typed("/attack target:Bran attacker:Orc 1", "Orc 1"), None),
        "`/move`": (mage, typed("/move how:fall-back who:Bran", "falls back"), 1.5),
        "`/use` of a potion": (mage, typed("/use item:potion of healing who:Bran", "healing"), 1.5),
        "`/loot take`": (mage, typed("/loot take item:dagger character:Bran", "dagger"), 1.5),
        "A select of a spell's two targets": (mage, select, 1.5),
        "`/cast` of a fireball on 10": (
            mage,
            typed("/cast spell:fireball targets:foes who:Bran", "casts"),
            3,
        ),
        "A round of 10 on auto": ([*mage, "/auto who:foes"], typed("/encounter next", "Orc"), 3),
    }
    times = {work: [] for work in works}
    async with stage() as ours:
        tables = [await ours.servers(4, lines) for lines, *_ in works.values()]
        await ours.start()
        for round_ in range(160):
            for gms, (work, (_, act, _)) in zip(tables, works.items(), strict=True):
                gm = gms[round_ % len(gms)]
                times[work].append(await act(gm))
                await say(gm, "/undo", "Undid")
    (baseline, base), *others = ((work, median(own)) for work, own in times.items())
    for work, time in others:
        row(work, baseline, time / base, "x its time", against(time, base), most=works[work][-1])


async def autocomplete():
    def typing(command, option, *texts):
        typed = cycle(texts)
        return lambda gm: gm.autocomplete(command, option, next(typed))

    async with stage() as ours, stage() as bare:
        (bestiary := ours.folder / "bestiary.csv").write_bytes(monsters_csv(5_000))
        gms, idle = (
            await ours.servers(1, [*fight(200), f"/bestiary import {bestiary}"]),
            await bare.servers(1),
        )
        await asyncio.gather(ours.start(), bare.start(BARE))
        targets = typing("attack", "target", "", "o", "orc", "orc 1", "x")
        monsters = typing("encounter add", "name", "", "b", "beast 4", "499", "x")
        base, *times = await one_at_a_time((targets, idle), (targets, gms), (monsters, gms))
    for work, time in zip(("200 combatants", "5,000 bestiary entries"), times, strict=True):
        row(f"Autocomplete over {work}", BASELINE, time / base, "x its time", ms(time), most=3)


async def memory():
    sizes = []
    for lines, program in ((fight(20), ()), ((), (BARE,))):
        async with stage() as there:
            gms, process = await there.servers(1_000, lines), await there.start(*program)
            for gm in gms:
                await attack(gm)
            await asyncio.sleep(3)
            sizes.append(psutil.Process(process.pid).memory_info().rss / 1e6)
    ours, bare = sizes
    row(
        "Memory, 1,000 servers of 20 combatants",
        BASELINE,
        ours - bare,
        " MB more",
        f"{ours:.0f} MB",
        most=100,
    )
