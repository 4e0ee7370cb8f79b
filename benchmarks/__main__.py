"""Print every figure, or only the groups named."""

import asyncio
import inspect
import sys

from benchmarks import bot, commands, library, neighbors, storage

GROUPS = (
    bot.throughput, bot.latency, bot.autocomplete, bot.under_load, bot.memory, neighbors.heavy_neighbors,
    library.dice, library.forecast_attack, library.start_up, storage.file_size, commands.every_command,
)  # fmt: skip

if __name__ == "__main__":
    groups = {group.__name__: group for group in GROUPS}
    if unknown := set(sys.argv[1:]) - groups.keys():
        sys.exit(f"There is no {', '.join(unknown)}. Choose from {', '.join(groups)}.")
    print("| Work | Baseline | Figure | Target | In this run |\n|---|---|---|---|---|")
    for group in map(groups.get, sys.argv[1:] or groups):
        asyncio.run(group()) if inspect.iscoroutinefunction(group) else group()
