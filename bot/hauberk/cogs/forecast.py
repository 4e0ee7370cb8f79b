"""The forecast: a fight played out many times, in batches that the workers share."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from typing import Annotated

from hauberk.commands import access
from hauberk.commands.answers import Answer
from hauberk.commands.cog import About, Cog
from hauberk.reply import Message, Reply
from hauberk.table.table import Table
from hauberk.views import forecast as view
from hauberk_rules.acts.tactics import worth_casting
from hauberk_rules.analysis.forecast import FEWEST, Forecast, contenders

cog = Cog()

SECONDS = 24  # of all the workers together; and a quarter as long again, to play it without magic
_BATCH = 25  # fights


@cog.command("encounter forecast", by=access.GM, slow=True)
async def forecast(
    table: Table,
    fights: Annotated[int, About("How many; by default enough for a margin of 2 points", (1, 100_000))]
    | None = None,
) -> Answer:
    """Play this fight out many times, to see whether it is fair."""
    contenders(table.fight.roster)  # refuse here, rather than after a wait in the queue
    return Reply((table.jobs.wait(partial(_foresee, table, fights, table.seed())),))


async def _foresee(table: Table, fights: int | None, seed: int) -> Message:
    rules, roster = table.fight.rules, table.fight.roster
    run = _Run(table, seed, SECONDS, magic=True)
    await run.play(fights or FEWEST)
    while not fights and run.has_time and (enough := run.seen.enough) > run.wanted:
        await run.play(-(-enough // _BATCH) * _BATCH)
    mundane = None
    if any(worth_casting(rules, one, magic=True) != worth_casting(rules, one, magic=False) for one in roster):
        mundane = await _Run(table, seed, SECONDS / 4, magic=False).play(fights or FEWEST)
    wanted = fights or run.seen.enough
    return await table.jobs.workers.run(table.caller, view.report, rules, roster, run.seen, wanted, mundane)


class _Run:
    """Each fight has a seed of its own, so it does not matter which worker plays it, or when."""

    def __init__(self, table: Table, seed: int, seconds: float, *, magic: bool) -> None:
        self._table, self._seed, self._seconds_left, self._magic = table, seed, seconds, magic
        self._unplayed: set[int] = set()
        self.seen, self.wanted = Forecast(), 0

    @property
    def has_time(self) -> bool:
        return self._seconds_left > 0

    async def play(self, wanted: int) -> Forecast:
        """Play on until there have been so many fights, or time is up."""
        self._unplayed.update(range(self._seed + self.wanted, self._seed + wanted))
        self.wanted = wanted
        while self._unplayed and self.has_time:
            await self._table.jobs.workers.share_out(self._table.caller, self._batches(), self._take)
        return self.seen

    def _batches(self) -> Iterator[Callable[[], view.Batch]]:
        fight, seeds = self._table.fight, sorted(self._unplayed)
        play = partial(view.play_batch, fight.rules, fight.encounter, fight.roster, magic=self._magic)
        for first in takewhile(lambda _: self.has_time, range(0, len(seeds), _BATCH)):
            yield partial(play, seeds[first : first + _BATCH])

    def _take(self, batch: view.Batch) -> None:
        self.seen += batch.played
        self._unplayed.difference_update(batch.seeds)
        self._seconds_left -= batch.seconds
        self._table.caller.show_progress(view.progress(self.seen, self.wanted, magic=self._magic))
