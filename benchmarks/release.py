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
            f"/character create name:Hero {letter} class:{character_class} level:5 hp:24 {gear}"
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
    class_levels = "fighter", "fighter", "fighter", "thief", "cleric", "mage"
    return party("howley", class_levels, "weapon:mace", *foes)


# Hit points are given, so that both play the same fight.
CLOSE = adventurers("name:Troll count:2 hp:36", "name:Ghoul count:3 hp:10", "name:Orc count:4 hp:5")
FORECAST = "/encounter forecast"

# The lines that set the scene, ours and the release's command, and the target.
WORKS = {
    "`/odds attack`, three blows against a shield, HiveWorld": (clawed(*HIVEWORLD), [ODDS] * 2, ""),
    "The same, Howley": (clawed(*HOWLEY), [ODDS] * 2, ""),
    "A forecast of 2,000 fights, 6 against 9, no abilities": (PLAIN, [f"{FORECAST} fights:2000"] * 2, "2x"),
    "The default forecast with spells and abilities, a close fight": (CLOSE, [FORECAST] * 2, "5x"),
    "The same, a lopsided fight": (adventurers("name:Ghoul count:2", "name:Orc count:7"), [FORECAST] * 2, ""),
    "`size`, 6 against 1 to 30, beside the release's default forecast of 6 against 26": (
        adventurers("name:Gnoll count:26 hp:9"), [f"{FORECAST} size:Gnoll", FORECAST], "no slower",
    ),
}  # fmt: skip


async def compare(python):
    async with stage() as ours, stage() as theirs:
        await asyncio.gather(ours.start(), theirs.start(python=python))
        gms = [await _seated(there, CLOSE) for there in (ours, theirs)]
        await _race(
            "The close fight, as the first forecast since the start", "", _giving(gms, [FORECAST] * 2), 1
        )
        for gm in gms:  # so that no other timing includes the start of a worker
            await say(gm, "/odds roll dice:3d6", "mean")

        for work, (lines, commands, target) in WORKS.items():
            gms = [await _seated(there, lines) for there in (ours, theirs)]
            await _race(work, target, _giving(gms, commands))

        bestiary = monsters_csv(5_000)

        def upload(there):
            return (
                there.standin.guild()
                .member("gm", manager=True)
                .upload("bestiary import", "foes.csv", bestiary)
            )

        await _race("An import of 5,000 monsters", "", [partial(upload, there) for there in (ours, theirs)])

        tables = [[await _seated(there, fight(10)) for _ in range(4)] for there in (ours, theirs)]
        new, old = await one_at_a_time(*((attack, gms) for gms in tables))
        row(
            "A lone durable `/attack`",
            BASELINE,
            f"{new / old:.2f}x its time",
            "",
            f"{ms(new)} against {ms(old)}",
        )


def _giving(gms, commands):
    return [partial(say, gm, command) for gm, command in zip(gms, commands, strict=True)]


async def _race(work, target, contenders, repeats=REPEATS):
    """Report the middle one of each contender's tries."""
    tries = [], []
    for _ in range(repeats):
        for give, own in zip(contenders, tries, strict=True):
            start = time.perf_counter()
            answer = await give()
            own.append((time.perf_counter() - start, _summary(answer.text)))
    (new, now), (old, then) = map(median_low, tries)
    row(work, BASELINE, f"{old / new:.1f}x as fast", target, f"{new:.2f} s{now} against {old:.2f} s{then}")


async def _seated(there, lines):
    gm = there.standin.guild().member("gm", manager=True)
    for line in lines:
        answer = await say(gm, line)
        assert not answer.private or "the fight\n" in answer.text, (line, answer.text)  # or it was refused
    return gm


def _summary(text):
    if fights := re.search(r"from ([\d,]+ fights)", text):
        # The first figure in bold is the party's chance to win, and with size there are four spans.
        figures = re.findall(r"\*\*([<>]?\d[^*]*|none)\*\*", text)
        return f" ({', '.join([fights[1], *figures[: 4 if 'How many' in text else 1]])})"
    if "Imported" in text:
        return ""
    assert "Hit" in text, text
    return " (sampled)" if "sampled" in text else " (exact)"
