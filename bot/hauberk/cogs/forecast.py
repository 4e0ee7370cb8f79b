"""The forecast: a fight played out many times, in batches that the workers share."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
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
    return Reply((table.errands.wait(partial(_foresee, table, fights, count(table.seed()))),))


async def _foresee(table: Table, fights: int | None, seeds: Iterator[int]) -> Message:
    rules, roster = table.fight.rules, table.fight.roster
    seen = await _Run(table, fights, seeds, SECONDS, magic=True).played()
    mundane = None
    if any(worth_casting(rules, one, magic=True) != worth_casting(rules, one, magic=False) for one in roster):
        mundane = await _Run(table, fights or FEWEST, seeds, SECONDS / 4, magic=False).played()
    return await table.errands.workers.run(
        table.caller, view.report, rules, roster, seen, fights or seen.enough, mundane
    )


class _Run:
    """So many fights, or else enough. Unless time runs short, the same seeds give the same forecast."""

    def __init__(
        self, table: Table, fights: int | None, seeds: Iterator[int], seconds: float, *, magic: bool
    ) -> None:
        self._table, self._fights, self._seeds, self._magic = table, fights, seeds, magic
        self._seen, self._seconds_left = Forecast(), seconds

    async def played(self) -> Forecast:
        while self._seconds_left > 0 and (more := self._wanted - self._seen.fights) > 0:
            await self._table.errands.workers.share_out(self._table.caller, self._batches(more), self._take)
        return self._seen

    @property
    def _wanted(self) -> int:
        return self._fights or -(-self._seen.enough // _BATCH) * _BATCH

    def _batches(self, fights: int) -> Iterator[Callable[[], tuple[Forecast, float]]]:
        fight = self._table.fight
        play = partial(view.play_batch, fight.rules, fight.encounter, fight.roster, magic=self._magic)
        while fights > 0 and self._seconds_left > 0:
            yield partial(play, min(fights, _BATCH), next(self._seeds))
            fights -= _BATCH

    def _take(self, batch: tuple[Forecast, float]) -> None:
        played, seconds = batch
        self._seen += played
        self._seconds_left -= seconds
        self._table.caller.show_progress(view.progress(self._seen, self._wanted, magic=self._magic))
