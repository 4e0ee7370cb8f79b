"""/odds and /encounter forecast. They change nothing, and are worked out by the workers."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from time import monotonic
from typing import Annotated

from hauberk.campaign import lookup
from hauberk.commands import Answer, Cog, Context, Help, access
from hauberk.commands import options as o
from hauberk.jobs import with_dice
from hauberk.reply import Message, Reply, private
from hauberk.views import odds as view
from hauberk_rules.analysis.forecast import FEWEST, Batch, Forecast, contenders, play_batch
from hauberk_rules.analysis.odds import compare
from hauberk_rules.combat.actions import suppose
from hauberk_rules.combat.attack import arms, attack_obstacle, ready_blows
from hauberk_rules.combat.autoplay import worth_casting
from hauberk_rules.combat.damage import proof_against
from hauberk_rules.dice import parse
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.model.actions import Attack

cog = Cog()

# The handler asks, once it has found the two.
_SEES_BOTH = access.Access(
    "anyone; if either is a monster, only the GM, unless open-monsters is on", access.ANYONE.check
)


@cog.command("odds roll", by=access.ANYONE, slow=True)
async def roll_odds(
    ctx: Context,
    dice: o.Notation,
    at_least: Annotated[int, Help("A total to reach", (-(10**15), 10**15))] | None = None,
) -> Answer:
    """See the exact odds of a roll, with a chart."""
    parse(dice)
    return Reply((ctx.jobs.calculate(with_dice, ctx.seed(), view.roll_report, dice, at_least),))


@cog.command("odds attack", by=_SEES_BOTH, slow=True)
async def attack_odds(
    ctx: Context,
    target: o.Target,
    attacker: o.Actor | None = None,
    weapon: o.OwnWeapon | None = None,
    bonus: o.Bonus = 0,
    facing: o.TargetSide | None = None,
    aim: o.Aim | None = None,
    backstab: o.Backstab | None = None,
    range_: o.Distance | None = None,
    charge: o.Charge | None = None,
) -> Answer:
    """See the exact odds of an attack, and compare stances and weapons."""
    striker = lookup.subject(ctx, attacker)
    struck = lookup.anyone(ctx, target)
    if not ctx.permissions.viewer.sees_numbers(striker, struck):
        raise Refusal(
            "Odds would give away a monster's numbers, which are for the GM unless open-monsters is on."
        )
    if striker.ruleset != struck.ruleset:
        raise Refusal(f"{striker.name} and {struck.name} follow different rulesets.")
    rules = ctx.records.rules(striker.ruleset)
    how = Attack(
        weapon=weapon, bonus=bonus, facing=facing, aim=aim, backstab=backstab, range=range_, charge=charge
    )
    scene = ctx.scene(striker)
    situation = suppose(scene, striker, how, struck)
    others = {name: replace(how, weapon=name) for name in arms(striker)}
    by_weapon = {
        name: suppose(scene, striker, way, struck)
        for name, way in others.items()
        if not attack_obstacle(rules, striker, way)
    }
    comparison = ctx.jobs.calculate(
        with_dice, ctx.seed(), compare, rules, striker, struck, how, situation, by_weapon
    )
    defences = [proof_against(struck, striker, arm) for arm, _, _ in ready_blows(rules, striker, how)]
    immunity = defences[0] if all(defences) else None
    return private(view.attack_report(rules, striker, struck, situation, comparison, immunity))


SECONDS = 24  # of all the workers together; and a quarter as long again, to play it without magic
_BATCH = 25  # fights


@cog.command("encounter forecast", by=access.GM, slow=True)
async def forecast(
    ctx: Context,
    fights: Annotated[int, Help("How many; by default enough for a margin of 2 points", (1, 100_000))]
    | None = None,
) -> Answer:
    """Play this fight out many times, to see whether it is fair."""
    contenders(ctx.fight.roster)  # refuse here, rather than after a wait in the queue
    return Reply((ctx.jobs.wait(partial(_foresee, ctx, fights, ctx.seed())),))


async def _foresee(ctx: Context, fights: int | None, seed: int) -> Message:
    rules, roster = ctx.fight.rules, ctx.fight.roster
    run = _Run(ctx, seed, SECONDS, magic=True)
    await run.play(fights or FEWEST)
    while not fights and run.has_time and (enough := run.seen.enough) > run.wanted:
        await run.play(-(-enough // _BATCH) * _BATCH)
    mundane = None
    if any(worth_casting(rules, one, magic=True) != worth_casting(rules, one, magic=False) for one in roster):
        mundane = await _Run(ctx, seed, SECONDS / 4, magic=False).play(fights or FEWEST)
    wanted = fights or run.seen.enough
    casting = any(worth_casting(rules, one, magic=True) for one in roster)
    write_up = partial(view.report, rules, roster, run.seen, wanted, mundane, casting)
    return await ctx.jobs.workers.run(ctx.caller, write_up)


class _Run:
    """Each fight has a seed of its own, so it does not matter which worker plays it, or when."""

    def __init__(self, ctx: Context, seed: int, seconds: float, *, magic: bool) -> None:
        self._ctx, self._seed, self._seconds_left, self._magic = ctx, seed, seconds, magic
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
            await self._ctx.jobs.workers.share_out(self._ctx.caller, self._batches(), self._take)
        return self.seen

    def _batches(self) -> Iterator[Callable[[], Batch]]:
        fight, seeds = self._ctx.fight, sorted(self._unplayed)
        play = partial(play_batch, fight.rules, fight.encounter, fight.roster, monotonic, magic=self._magic)
        for first in takewhile(lambda _: self.has_time, range(0, len(seeds), _BATCH)):
            yield partial(play, seeds[first : first + _BATCH])

    def _take(self, batch: Batch) -> None:
        self.seen += batch.played
        self._unplayed.difference_update(batch.seeds)
        self._seconds_left -= batch.seconds
        self._ctx.caller.show_progress(view.progress(self.seen, self.wanted, magic=self._magic))
