"""Timing, and the rows that are printed."""

import time
from statistics import median


def row(work, baseline, figure, target, note=""):
    print(f"| {work} | {baseline} | {figure} | {target} | {note} |", flush=True)


def ms(seconds):
    return f"{seconds * 1e3:,.2f} ms"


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
