"""The same commands, given through Discord to this code and to the released commit."""

import asyncio
import re
import time
from functools import partial
from statistics import median_low

from benchmarks.bot import attack, one_at_a_time
from benchmarks.figures import ms, row
from benchmarks.stage import fight, monsters_csv, say, stage

BASELINE = "released"
REPEATS = 3


def party(ruleset, class_levels, gear, *foes):
    return [
        f"/rules set rule:ruleset value:{ruleset}",
        *(
            f"/character create name:Hero {letter} class:{character_class} hp:24 {gear}"
            for letter, character_class in zip("ABCDEF", class_levels, strict=True)
        ),
        "/encounter start",
        *(f"/encounter join character:Hero {letter}" for letter in "ABCDEF"),
        *(f"/encounter add {foe}" for foe in foes),
    ]


def clawed(ruleset, character_class, gear):
    return party(ruleset, [character_class] * 6, gear, "name:Beast hp:30 thac0:13 damage:1d6/1d6/1d10")


HIVEWORLD = "hiveworld", "Bull", "weapon:long sword armor:leather shield:leather shield"
HOWLEY = "howley", "fighter", "weapon:long sword armor:chain mail shield:medium shield"
ODDS = "/odds attack target:Hero A attacker:Beast"
PLAIN = party("hiveworld", ["Bull"] * 6, "weapon:long sword", "name:Raider count:9 hp:8 thac0:15 damage:2d6")


def adventurers(*foes):
    """Their spells and the monsters' abilities are built in, and the released commit has neither."""
    class_levels = "fighter", "fighter", "fighter", "thief", "cleric", "mage"
    return party("howley", class_levels, "weapon:mace", *foes)


WORKS = {
    "`/odds attack`, three blows against a shield, HiveWorld": (clawed(*HIVEWORLD), ODDS, "10x, exact"),
    "The same, Howley": (clawed(*HOWLEY), ODDS, "10x, exact"),
    "A forecast of 2,000 fights, 6 against 9, no abilities": (PLAIN, "/encounter forecast fights:2000", "3x"),
    "The default forecast with spells and abilities, a close fight": (
        adventurers("name:Troll count:2", "name:Ghoul count:3", "name:Orc count:4"),
        "/encounter forecast", "3x, ± 2",
    ),
    "The same, a lopsided fight": (
        adventurers("name:Ghoul count:2", "name:Orc count:7"),
        "/encounter forecast", "3x, ± 2",
    ),
}  # fmt: skip


async def compare(python):
    async with stage() as ours, stage() as theirs:
        await asyncio.gather(ours.start(), theirs.start(python=python))
        for there in (ours, theirs):  # so that no timing includes the start of a worker
            gm = await _seated(there, fight(2))
            await say(gm, "/odds roll dice:3d6", "mean")
            await say(gm, "/encounter forecast fights:1", "Forecast")

        for work, (lines, line, target) in WORKS.items():
            # A level is now text, such as 4/5, where it was a number.
            gms = [await _seated(ours, lines, level="5"), await _seated(theirs, lines, level=5)]
            await _race(work, target, partial(say, line=line), lambda gms=gms: gms)

        bestiary = monsters_csv(5_000)
        await _race(
            "An import of 5,000 monsters",
            "",
            lambda gm: gm.upload("bestiary import", "foes.csv", bestiary),
            lambda: [there.standin.guild().member("gm", manager=True) for there in (ours, theirs)],
        )

        tables = [[await _seated(there, fight(10)) for _ in range(4)] for there in (ours, theirs)]
        new, old = await one_at_a_time(*((attack, gms) for gms in tables))
        row(
            "A lone durable `/attack`",
            BASELINE,
            f"{new / old:.2f}x its time",
            "",
            f"{ms(new)} against {ms(old)}",
        )


async def _race(work, target, give, contenders):
    """Report the middle one of each contender's tries."""
    tries = [], []
    for _ in range(REPEATS):
        for gm, own in zip(contenders(), tries, strict=True):
            start = time.perf_counter()
            answer = await give(gm)
            own.append((time.perf_counter() - start, _summary(answer.text)))
    (new, now), (old, then) = map(median_low, tries)
    row(work, BASELINE, f"{old / new:.1f}x as fast", target, f"{new:.2f} s{now} against {old:.2f} s{then}")


async def _seated(there, lines, **scores):
    gm = there.standin.guild().member("gm", manager=True)
    for line in lines:
        answer = await say(gm, line, **scores if line.startswith("/character") else {})
        assert not answer.private or "the fight\n" in answer.text, (line, answer.text)  # or it was refused
    return gm


def _summary(text):
    if found := re.search(r"from ([\d,]+ fights).*?\*\*([^*]+)\*\* to win, (± [\d.]+)", text, re.DOTALL):
        return " ({}, {} {})".format(*found.groups())
    if "Imported" in text:
        return ""
    assert "Hit" in text, text
    return " (sampled)" if "sampled" in text else " (exact)"
