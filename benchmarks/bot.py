"""The real process against the stand-in for Discord, beside a bot that only answers."""

import asyncio
from functools import partial
from itertools import cycle
from statistics import median, quantiles

import psutil

from benchmarks.figures import ms, row, timed
from benchmarks.stage import ATTACK, BARE, fight, monsters_csv, say, stage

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


async def throughput():
    async with stage() as ours, stage() as bare, stage() as dressed:
        contenders = [
            (await ours.servers(200, fight(10)), await ours.start()),
            (await bare.servers(200), await bare.start(BARE)),
            (await dressed.servers(200), await dressed.start((*BARE, "buttons"))),
        ]

        async def flurry(gm, count):
            for _ in range(count):
                await attack(gm)

        walls, cpus = ([], [], []), ([], [], [])
        for round_ in range(4):
            for (gms, process), wall, cpu in zip(contenders, walls, cpus, strict=True):
                before = sum(psutil.Process(process.pid).cpu_times()[:2])
                took = await timed(asyncio.gather(*(flurry(gm, 25) for gm in gms)))
                await asyncio.sleep(2)  # for the boards to catch up
                if round_:  # the first loads the servers and posts the boards
                    wall.append(took)
                    cpu.append(sum(psutil.Process(process.pid).cpu_times()[:2]) - before)
    mine, theirs, with_buttons = map(median, walls)
    note = f"{5_000 / mine:,.0f} a second; {median(cpus[0]) / median(cpus[1]):.1f}x the processor time"
    row(
        "Durable `/attack`, 200 servers at once",
        BASELINE,
        f"{theirs / mine:.2f} of its rate",
        "at least 0.6",
        note,
    )
    row("The same", "that, with five buttons", f"{with_buttons / mine:.2f} of its rate", "")


async def latency():
    played = ["/attack target:Bran attacker:Orc 1"]
    async with stage() as ours, stage() as grown, stage() as bare, stage() as durable:
        small, crowd = await ours.servers(4, fight(10) + played * 200), await ours.servers(4, fight(100))
        await ours.servers(192, fight(10))
        long_log = await grown.servers(4, fight(10) + played * 2_000)
        await grown.servers(1_996, fight(10))
        idle, storing = await bare.servers(1), await durable.servers(1)
        await asyncio.gather(
            ours.start(), grown.start(), bare.start(BARE), durable.start((*BARE, "buttons", "commit"))
        )
        base, least, usual, large, old = await one_at_a_time(
            *((attack, gms) for gms in (idle, storing, small, crowd, long_log))
        )
    row("The same, one at a time", BASELINE, f"{usual / base:.1f}x its time", "at most 3x", ms(usual))
    row("The same", "that, with buttons and one row stored", f"{usual / least:.1f}x its time", "", ms(least))
    for work, time in (("100 combatants", large), ("10x the log and the servers", old)):
        row(
            f"The same, with {work}",
            "10 combatants",
            f"{time / usual:.2f}x the time",
            "at most 1.5x",
            ms(time),
        )


async def crowds():
    """Every target of the spell saves and is wounded, and every monster on auto attacks."""
    mage = [
        "/rules set rule:ruleset value:adnd",
        "/rules set rule:reroll-initiative value:off",
        *fight(11, "class:mage level:5"),
        "/encounter initiative who:Bran total:1",
    ]
    works = {
        "a lone `/attack`": (mage, "/attack target:Bran attacker:Orc 1", "Orc 1"),
        "`/cast` of a fireball on 10 targets": (
            mage,
            "/cast spell:fireball targets:foes who:Bran",
            "Orc 1–10",
        ),
        "A round of 10 monsters on auto": ([*mage, "/auto who:foes"], "/encounter next", "Orc 1–10"),
    }
    times = [[] for _ in works]
    async with stage() as ours:
        tables = [(await ours.servers(4, lines), *rest) for lines, *rest in works.values()]
        await ours.start()
        for round_ in range(200):
            for (gms, line, expected), own in zip(tables, times, strict=True):
                gm = gms[round_ % len(gms)]
                own.append(await timed(say(gm, line, expected)))
                await say(gm, "/undo")
    (baseline, base), *others = zip(works, map(median, times), strict=True)
    for work, time in others:
        row(work, baseline, f"{time / base:.1f}x its time", "at most 3x", f"{ms(time)} against {ms(base)}")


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
        row(f"Autocomplete over {work}", BASELINE, f"{time / base:.1f}x its time", "at most 3x", ms(time))


async def under_load():
    """One forecast follows another without a break, and so does one import."""
    async with stage() as ours:
        seer, *gms = await ours.servers(41, fight(10))
        await ours.start()

        async def p99():
            times = []
            for gm in gms * 50:
                times.append(await timed(attack(gm)))
                await asyncio.sleep(0.005)
            return quantiles(times, n=100)[98]

        async def repeat(action, expected, until):
            while not until.done():
                answer = await action()
                assert expected in answer.text, answer.text

        def an_import(file):
            return ours.standin.guild().member("gm", manager=True).upload("bestiary import", "foes.csv", file)

        for gm in gms:
            await attack(gm)
        idle = await p99()
        for rows in (500, 5_000):
            probe, imports = asyncio.create_task(p99()), partial(an_import, monsters_csv(rows))
            await asyncio.gather(
                repeat(lambda: seer.slash("encounter forecast"), "Forecast", probe),
                repeat(imports, "Imported", probe),
            )
            busy, work = await probe, f"p99 of `/attack` during forecasts and {rows:,}-row imports"
            row(work, "its idle p99", f"{busy / idle:.1f}x", "at most 5x", ms(busy))


async def memory():
    sizes = []
    for lines, program in ((fight(20), ()), ((), (BARE,))):
        async with stage() as there:
            gms, process = await there.servers(1_000, lines), await there.start(*program)
            for gm in gms:
                await attack(gm)
            await asyncio.sleep(3)
            sizes.append(psutil.Process(process.pid).memory_info().rss / 1e6)
    more = f"{sizes[0] - sizes[1]:.0f} MB more"
    row("Memory, 1,000 servers of 20 combatants", BASELINE, more, "within 100 MB", f"{sizes[0]:.0f} MB")
