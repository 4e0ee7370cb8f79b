"""The same commands, given through Discord to this code and to the released commit."""

import asyncio
import re
import time
from functools import partial
from statistics import median_low

from benchmarks.bot import attack, one_at_a_time
from benchmarks.figures import against, row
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


PLAIN = party("hiveworld", ["Bull"] * 6, "weapon:long sword", "name:Raider count:9 hp:8 thac0:15 damage:2d6")


def adventurers(*foes):
    class_levels = "fighter", "fighter", "fighter", "thief", "cleric", "mage"
    return party("howley", class_levels, "weapon:mace", *foes)


# Hit points are given, so that both play the same fight.
CLOSE = adventurers("name:Troll count:2 hp:32", "name:Ghoul count:2 hp:10", "name:Orc count:4 hp:5")
FORECAST = "/encounter forecast"

# The lines that set the scene, ours and the release's command, and how many times as fast ours should be.
WORKS = {
    "The default forecast, a close fight with spells": (CLOSE, [FORECAST] * 2, 5),
    "`size`, 6 against 1 to 30, beside the default forecast of 6 against 26": (
        adventurers("name:Gnoll count:26 hp:9"), [f"{FORECAST} size:Gnoll", FORECAST], 1,
    ),
    "2,000 plain fights, 6 against 9": (PLAIN, [f"{FORECAST} fights:2000"] * 2, 2),
}  # fmt: skip


async def compare(python):
    async with stage() as ours, stage() as theirs:
        await asyncio.gather(ours.start(), theirs.start(python=python))
        for there in (ours, theirs):  # so that no timing includes the start of a worker
            gm = await _seated(there, PLAIN)
            await say(gm, f"{FORECAST} fights:200")

        for work, (lines, commands, least) in WORKS.items():
            gms = [await _seated(there, lines) for there in (ours, theirs)]
            await _race(work, _giving(gms, commands), least)

        bestiary = monsters_csv(5_000)

        def upload(there):
            gm = there.standin.guild().member("gm", manager=True)
            return gm.upload("bestiary import", "foes.csv", bestiary)

        await _race("A 5,000-row import with SA and SD", [partial(upload, it) for it in (ours, theirs)], 2)

        tables = [[await _seated(there, fight(10)) for _ in range(4)] for there in (ours, theirs)]
        new, old = await one_at_a_time(*((attack, gms) for gms in tables))
        row("A lone durable `/attack`", BASELINE, old / new, "x as fast", against(new, old))


def _giving(gms, commands):
    return [partial(say, gm, command) for gm, command in zip(gms, commands, strict=True)]


async def _race(work, contenders, least):
    """Report the middle one of each contender's tries."""
    tries = [], []
    for _ in range(REPEATS):
        for give, own in zip(contenders, tries, strict=True):
            start = time.perf_counter()
            answer = await give()
            own.append((time.perf_counter() - start, _summary(answer.text)))
    (new, now), (old, then) = map(median_low, tries)
    row(work, BASELINE, old / new, "x as fast", f"{new:.2f} s{now} against {old:.2f} s{then}", least=least)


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
    assert "Imported" in text, text
    return ""
