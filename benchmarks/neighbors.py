"""What a quiet server waits while others do the heaviest work that the limits allow."""

import asyncio
import time

from benchmarks.figures import row, timed
from benchmarks.stage import monsters_csv, stage
from hauberk_rules import limits

SECONDS = 8  # of each kind of work
BIG_ROLL = "1000d1000kh500"

_RAIDERS = limits.BLOWS_AT_ONCE // limits.BLOWS
_MONSTER = f"hp:9999 thac0:1 armor:copper damage:{'/'.join(['1d2'] * limits.BLOWS)}"
HORDE = [
    "/encounter start",
    f"/encounter add name:Raider count:{_RAIDERS} side:raiders {_MONSTER}",
    f"/encounter add name:Warden count:{limits.COMBATANTS - _RAIDERS} {_MONSTER}",
    *(
        f"/encounter effect targets:all name:{f'hex {number} '.ljust(limits.NAME_LENGTH, 'x')}"
        for number in range(limits.EFFECTS)
    ),
]


async def answered(asking, expected):
    answer = await asking
    assert expected in answer.text, answer.text


async def worst(action, seconds, pause):
    times, end = [], time.perf_counter() + seconds
    while time.perf_counter() < end:
        times.append(await timed(action()))
        await asyncio.sleep(pause)
    return max(times)


async def repeat(action, until):
    while not until.done():
        # No faster than a member's 300 commands a minute.
        await asyncio.gather(action(), asyncio.sleep(0.25))


async def heavy_neighbors(seconds=SECONDS):
    async with stage() as ours:
        (warlord,), gms = await ours.servers(1, HORDE), await ours.servers(2)
        await ours.start()
        quiet, bestiary = ours.standin.guild(), monsters_csv(limits.BESTIARY)
        roller, reckoner = quiet.member("roller"), quiet.member("reckoner")
        seers = [warlord.channel.guild.member(name).elsewhere() for name in "abc"]
        for seer in seers:
            await seer.slash("encounter start")
            for side in ("raiders", "foes"):
                await seer.slash("encounter add", name="Orc", count="10", side=side)

        def roll():
            return answered(roller.slash("roll", dice="3d6"), "3d6")

        def odds():
            return answered(reckoner.slash("odds roll", dice="3d6"), "mean 10.5")

        def attack():
            return answered(warlord.slash("attack", attacker="raiders", target="foes"), "Raider")

        def an_import():
            gm = ours.standin.guild().member("gm", manager=True)
            return answered(gm.upload("bestiary import", "foes.csv", bestiary), "Imported")

        forecasts = [
            lambda gm=gm: answered(gm.slash("encounter forecast", fights=100_000), "Forecast") for gm in seers
        ]
        big_odds = [lambda gm=gm: answered(gm.slash("odds roll", dice=BIG_ROLL), "mean") for gm in gms]
        loads = {
            "nothing": [],
            f"attacks of {limits.BLOWS_AT_ONCE:,} blows": [attack],
            "three forecasts": forecasts,
            f"{limits.BESTIARY:,}-row imports": [an_import],
            "big `/odds` in two servers": big_odds,
            "all of those": [attack, *forecasts, an_import, *big_odds],
        }
        cold, idle = await timed(odds()), None
        for name, load in loads.items():
            probes = asyncio.gather(worst(roll, seconds, 0.25), worst(odds, seconds, 0.5))
            times, *_ = await asyncio.gather(probes, *(repeat(action, probes) for action in load))
            if idle is None:
                idle = times
                continue
            for work, busy, base, target in zip(
                ("/roll", "/odds roll 3d6"), times, idle, (0.25, 3), strict=True
            ):
                figure = f"{busy / base:.1f}x"
                row(
                    f"Worst `{work}` beside {name}",
                    "its idle worst",
                    figure,
                    f"under {target} s",
                    f"{busy:.2f} s",
                )
        figure = f"{cold / idle[1]:.1f}x"
        row(
            "The first `/odds roll 3d6` after a start", "its idle worst", figure, "under 3 s", f"{cold:.2f} s"
        )
