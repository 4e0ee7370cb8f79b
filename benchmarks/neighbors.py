"""What a quiet server waits while others do the heaviest work that the limits allow."""

import asyncio
import time
from functools import partial

from benchmarks.figures import detail, row, timed
from benchmarks.stage import answered, monsters_csv, say, stage
from hauberk_rules import limits

SECONDS = 3  # for which each kind of work is begun again; the waits are timed until the last is done
BIG_ROLL = "1000d1000kh500"

_RAIDERS = 50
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

_STEPS = " and ".join(f"{letter * 2} 10d2 rounds per level" for letter in "abcdefgh")
_BURNING = " and ".join(f"99d2+99d2+99d2+99d2 {kind} each round" for kind in ("fire", "cold", "acid"))
_BLASTS = " and ".join(["1d2 fire, save rod for half"] * 11)  # as many as one ability has room for
_CASTERS = 30


def coven(power, *then):
    """Thirty casters with one power, in a full fight that nobody can win."""
    return [
        "/encounter start",
        f'/encounter add name:Witch count:{_CASTERS} side:coven hp:9999 hd:9 abilities:"b {power}"',
        f"/encounter add name:Warden count:{limits.COMBATANTS - _CASTERS} hp:9999",
        *then,
    ]


# Each is a fight, and the command in it that is given and undone again and again.
FIGHTS = {
    "thirty spells that go off together": (
        coven(
            f"(area, touch sustained): {_STEPS}",
            *(f"/encounter initiative who:Witch {number} total:50" for number in range(1, _CASTERS + 1)),
            "/encounter effect targets:foes name:dazed rounds:9 skip:true",
            "/encounter next",
            *(f"/cast spell:b who:Witch {number} targets:all" for number in range(2, _CASTERS + 1)),
        ),
        "/cast spell:b who:Witch 1 targets:all",
    ),
    "casters on auto": (
        coven(f"(area): {_BLASTS}", "/encounter next"),
        "/auto who:all",
    ),
    "1,188 dice each round on 200": (
        coven(
            f"(area): {_BURNING}",
            "/encounter next",
            "/cast spell:b who:Witch 1 targets:all",
            "/encounter effect targets:all name:dazed rounds:9 skip:true",
        ),
        "/encounter next",
    ),
    "ten lingering areas on 200": (
        coven(
            f"(area, lingers 99 rounds): {_BLASTS}",
            "/encounter next",
            *(f"/cast spell:b who:Witch {number + 1} targets:all" for number in range(limits.LINGERING)),
            "/encounter effect targets:all name:dazed rounds:9 skip:true",
        ),
        "/encounter next",
    ),
    "a summoning that fills the fight": (
        [
            "/encounter start",
            '/encounter add name:Witch side:coven hp:9999 abilities:"b: summon 99d2+99 trolls for 99 rounds"',
            "/encounter add name:Warden hp:9999",
            "/encounter next",
        ],
        "/cast spell:b who:Witch",
    ),
}
PASTE = "Orcs (4): AC 6; HD 1; hp 5 each; THAC0 19; #AT 1; Dmg 1-8"
DASHES = "-" * 19_999
MISSPELLED = "\n".join(
    f"2 Beast {number} of the {'very ' * 8}deep Beast {number}" for number in range(limits.COMBATANTS)
)
PROBES = {"`/roll`": 0.25, "paste": 1, "`/odds roll 3d6`": 3}  # and the most seconds that each should take


async def worst(action, pause, until):
    times = []
    while not until.done():
        times.append(await timed(action()))
        await asyncio.sleep(pause)
    return max(times)


async def repeat(action, seconds):
    end = time.perf_counter() + seconds
    try:
        while time.perf_counter() < end:
            # No faster than a member's 300 commands a minute.
            await asyncio.gather(action(), asyncio.sleep(0.25))
    except TimeoutError:  # long jobs have the lowest priority, and only the quiet server's waits are judged
        detail("Some of the heavy work was still unanswered after a minute.")


async def heavy_neighbors(seconds=SECONDS):
    async with stage() as ours:
        (warlord,), gms = await ours.servers(1, HORDE), await ours.servers(2)
        covens = {name: (await ours.servers(1, lines))[0] for name, (lines, _) in FIGHTS.items()}
        await ours.start()
        quiet, bestiary = ours.standin.guild(), monsters_csv(limits.BESTIARY)
        roller, reckoner = quiet.member("roller"), quiet.member("reckoner")
        paster, scribe = (guild.member("paster", manager=True) for guild in (quiet, ours.standin.guild()))
        await scribe.upload("bestiary import", "foes.csv", bestiary)
        scribes = [scribe.channel.guild.member(name, manager=True) for name in "abcdefgh"]
        dasher = ours.standin.guild().member("dasher", manager=True)
        seers = [warlord.channel.guild.member(name).elsewhere() for name in "abc"]
        for seer in seers:
            await seer.slash("encounter start")
            for side in ("raiders", "foes"):
                await seer.slash("encounter add", name="Orc", count="10", side=side)

        def roll():
            return answered(roller.slash("roll", dice="3d6"), "3d6")

        def odds():
            return answered(reckoner.slash("odds roll", dice="3d6"), "mean 10.5")

        def paste():
            return answered(paster.slash("bestiary add", text=PASTE, replace=True), "Orc")

        def dashes():
            return answered(dasher.upload("bestiary add", "dashes.txt", DASHES.encode()), "no stat block")

        def room(gm):
            asking = gm.upload("prepared add", "den.txt", MISSPELLED.encode(), name="Den")
            return answered(asking, "no monster|calculations under way|ran past")

        async def fight(name):
            await say(covens[name], FIGHTS[name][1])
            await say(covens[name], "/undo", "Undid")

        def attack():
            return answered(warlord.slash("attack", attacker="raiders", target="foes"), "Raider")

        def an_import():
            gm = ours.standin.guild().member("gm", manager=True)
            return answered(gm.upload("bestiary import", "foes.csv", bestiary), "Imported|ran past")

        forecasts = [
            lambda gm=gm: answered(gm.slash("encounter forecast", fights=500), "Forecast") for gm in seers
        ]
        big_odds = [
            lambda gm=gm: answered(gm.slash("odds roll", dice=BIG_ROLL), "mean|ran past") for gm in gms
        ]
        fights = {name: [partial(fight, name)] for name in FIGHTS}
        rooms = [partial(room, gm) for gm in scribes]
        loads = {
            f"attacks of {_RAIDERS * limits.BLOWS:,} blows": [attack],
            **fights,
            "pastes of 19,999 dashes": [dashes],
            "eight rooms of misspelled names": rooms,
            "three forecasts": forecasts,
            f"{limits.BESTIARY:,}-row imports": [an_import],
            "big `/odds` in two servers": big_odds,
        }
        loads["all at once"] = [action for load in loads.values() for action in load]
        await asyncio.gather(paste(), odds())  # which starts their workers
        waits = {}
        for name, load in ({"nothing": []} | loads).items():
            busy = asyncio.gather(asyncio.sleep(seconds), *(repeat(action, seconds) for action in load))
            _, *times = await asyncio.gather(busy, *(worst(it, 0.25, busy) for it in (roll, paste, odds)))
            waits[name] = dict(zip(PROBES, times, strict=True))
            detail(f"Beside {name}: {', '.join(f'{it} {wait:.2f} s' for it, wait in waits[name].items())}")
    idle, together = waits.pop("nothing"), waits.pop("all at once")
    for probe, most in PROBES.items():
        longest, beside = max((each[probe], name) for name, each in waits.items())
        work = f"Another server's worst {probe} beside the heaviest work"
        baseline = f"idle, {idle[probe]:.2f} s"
        row(work, baseline, longest, " s", f"beside {beside}", most=most)
        row("The same, beside every kind at once", baseline, together[probe], " s", most=most)
