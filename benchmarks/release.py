"""The same commands, given through Discord to this code and to the released commit."""

import asyncio
import re
from statistics import median

from benchmarks.bot import attack, one_at_a_time
from benchmarks.figures import ms, row, timed
from benchmarks.stage import fight, say, stage

BASELINE = "released"
REPEATS = 3


def party(ruleset, callings, gear, *foes):
    return [
        f"/rules set rule:ruleset value:{ruleset}",
        *(
            f"/character create name:Hero {letter} class:{calling} hp:24 {gear}"
            for letter, calling in zip("ABCDEF", callings, strict=True)
        ),
        "/encounter start",
        *(f"/encounter join character:Hero {letter}" for letter in "ABCDEF"),
        *(f"/encounter add {foe}" for foe in foes),
    ]


def clawed(ruleset, calling, gear):
    return party(ruleset, [calling] * 6, gear, "name:Beast hp:30 thac0:13 damage:1d6/1d6/1d10")


HIVEWORLD = "hiveworld", "Bull", "weapon:long sword armor:leather shield:leather shield"
HOWLEY = "howley", "fighter", "weapon:long sword armor:chain mail shield:medium shield"
ODDS = "/odds attack target:Hero A attacker:Beast"
PLAIN = party("hiveworld", ["Bull"] * 6, "weapon:long sword", "name:Raider count:9 hp:8 thac0:15 damage:2d6")


def adventurers(*foes):
    """Their spells and the monsters' abilities are built in, and the released commit has neither."""
    callings = "fighter", "fighter", "fighter", "thief", "cleric", "mage"
    return party("howley", callings, "weapon:mace", *foes)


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
        for work, (lines, line, target) in WORKS.items():
            # A level is now text, such as 4/5, where it was a number.
            gms = [await _seated(ours, lines, level="5"), await _seated(theirs, lines, level=5)]
            # The first time starts the workers, and is not counted.
            now, then = [_summary((await say(gm, line)).text) for gm in gms]
            times = [[await timed(say(gm, line)) for gm in gms] for _ in range(REPEATS)]
            new, old = map(median, zip(*times, strict=True))
            note = f"{new:.2f} s ({now}) against {old:.2f} s ({then})"
            row(work, BASELINE, f"{old / new:.1f}x as fast", target, note)

        tables = [[await _seated(there, fight(10)) for _ in range(4)] for there in (ours, theirs)]
        new, old = await one_at_a_time(*((attack, gms) for gms in tables))
        row(
            "A lone durable `/attack`",
            BASELINE,
            f"{new / old:.2f}x its time",
            "",
            f"{ms(new)} against {ms(old)}",
        )


async def _seated(there, lines, **scores):
    gm = there.standin.guild().member("gm", manager=True)
    for line in lines:
        answer = await say(gm, line, **scores if line.startswith("/character") else {})
        assert not answer.private or "the fight\n" in answer.text, (line, answer.text)  # or it was refused
    return gm


def _summary(text):
    if found := re.search(r"from ([\d,]+ fights).*?\*\*([^*]+)\*\* to win, (± [\d.]+)", text, re.DOTALL):
        return "{}, {} {}".format(*found.groups())
    assert "Hit" in text, text
    return "sampled" if "sampled" in text else "exact"
