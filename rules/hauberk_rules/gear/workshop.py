"""Days of repairs: which jobs are worth their cost, and in what order."""

from msgspec import Struct

from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.dice import Dice
from hauberk_rules.gear.items import Item, Weapon
from hauberk_rules.gear.repair import Job, bill, chance, succeeds
from hauberk_rules.ruleset import Ruleset

HOURS_A_DAY = 8


class Work(Struct, frozen=True):
    """One job, and the d20 of each try at it. With none, there was no time to begin."""

    name: str
    job: Job
    rolls: tuple[int, ...]
    done: bool

    @property
    def hours(self) -> int:
        return self.job.hours * len(self.rolls)


def mend_all(
    rules: Ruleset, dice: Dice, owner: Combatant, skill: int, hours: int
) -> tuple[Combatant, list[Work]]:
    """Mend what is worth it, the worst first, and begin nothing that there is no time to finish."""
    jobs = [(name, job) for name, job in bill(rules, owner).items() if _worth_it(job)]
    account = []
    for name, job in sorted(jobs, key=lambda named: _soundness(named[1].before)):
        rolls, done = [], False
        while not done and job.hours <= hours and chance(skill):
            hours -= job.hours
            rolls.append(dice(20))
            done = succeeds(rolls[-1], skill)
        if done:
            owner = owner.swap(job.before, job.after)
        account.append(Work(name, job, tuple(rolls), done))
    return owner, account


def _worth_it(job: Job) -> bool:
    """Each repair costs a piece one point for good, so scratches are left."""
    before, after = job.before, job.after
    if isinstance(before, Weapon) or isinstance(after, Weapon):
        return True
    return 2 * before.points <= before.max or before.protection < after.protection


def _soundness(item: Item) -> float:
    """From 0 to 1. A weapon that is only blunted ranks with armor that is half gone."""
    if isinstance(item, Weapon):
        return 0 if item.broken else 0.5
    return item.points / item.max
