"""Timing, and the rows that are printed."""

import sys
import time
from statistics import median

HEADER = "| Work | Baseline | Figure | Target | Met | In this run |\n|---|---|---|---|---|---|"


def row(work, baseline, figure, unit, note="", *, least=None, most=None):
    target = f"at least {least}" if least else f"at most {most}" if most else ""
    met = "" if not target else "yes" if (figure >= least if least else figure <= most) else "**no**"
    shown = f"{figure:.{2 if figure < 10 else 1}f}"
    print(f"| {work} | {baseline} | {shown}{unit} | {target} | {met} | {note} |", flush=True)


def detail(text):
    """What the manual does not keep."""
    print(text, file=sys.stderr, flush=True)


def ms(seconds):
    return f"{seconds * 1e3:,.2f} ms"


def against(seconds, baseline):
    return f"{ms(seconds)} against {ms(baseline)}"


async def timed(awaitable):
    start = time.perf_counter()
    await awaitable
    return time.perf_counter() - start


def in_turn(rounds, *jobs, clock=time.perf_counter):
    """Each job's median time. They take turns, so that a busy moment falls on all alike."""
    times = [[] for _ in jobs]
    for round_ in range(rounds):
        for job, own in zip(jobs, times, strict=True):
            start = clock()
            job(round_)
            own.append(clock() - start)
    return [median(own) for own in times]
