"""Print every figure as Markdown, or only the groups named. The details go to standard error."""

import asyncio
import inspect
import time
from argparse import ArgumentParser
from functools import partial
from pathlib import Path

from benchmarks import bot, commands, ground, library, neighbors, release, storage
from benchmarks.figures import HEADER, detail

GROUPS = (
    bot.throughput, bot.latency, bot.acts, ground.hordes, bot.autocomplete, neighbors.heavy_neighbors,
    bot.memory, storage.file_size, library.dice, library.start_up, commands.every_command,
)  # fmt: skip

if __name__ == "__main__":
    parser = ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*")
    parser.add_argument(
        "--released", type=Path, metavar="PYTHON", help="one with commit 9fe2625 installed, to compare with"
    )
    asked = parser.parse_args()
    groups = {group.__name__: group for group in GROUPS}
    if asked.released:
        groups = {"released": partial(release.compare, asked.released.absolute())} | groups
    if unknown := set(asked.groups) - groups.keys():
        parser.error(f"There is no {', '.join(unknown)}. Choose from {', '.join(groups)}.")
    print(HEADER)
    for name in asked.groups or groups:
        start, group = time.perf_counter(), groups[name]
        asyncio.run(group()) if inspect.iscoroutinefunction(group) else group()
        detail(f"{name} took {time.perf_counter() - start:.0f} s")
