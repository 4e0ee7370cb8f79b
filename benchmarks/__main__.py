"""Print every figure, or only the groups named."""

import asyncio
import inspect
from argparse import ArgumentParser
from functools import partial
from pathlib import Path

from benchmarks import bot, commands, ground, library, neighbors, release, storage

GROUPS = (
    bot.throughput, bot.latency, bot.crowds, bot.autocomplete, bot.under_load, bot.memory,
    neighbors.heavy_neighbors, library.dice, library.start_up, storage.file_size, commands.every_command,
    ground.hordes,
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
    print("| Work | Baseline | Figure | Target | In this run |\n|---|---|---|---|---|")
    for group in map(groups.get, asked.groups or groups):
        asyncio.run(group()) if inspect.iscoroutinefunction(group) else group()
