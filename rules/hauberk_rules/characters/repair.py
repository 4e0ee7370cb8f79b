"""Mending armor and weapons, by the job or by the day."""

from math import ceil

from msgspec import Struct

from hauberk_rules.characters.inventory import by_name
from hauberk_rules.data.items import COINS
from hauberk_rules.dice import Dice
from hauberk_rules.errors import Refusal
from hauberk_rules.events import RepairRolled
from hauberk_rules.house import SMITH_WAGE, House
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Item, Piece, pay, price, purse
from hauberk_rules.ruleset import Ruleset, Scene

HOURS_A_DAY = 8


class Estimate(Struct, frozen=True):
    """A repair, and what it gives if the roll is made."""

    before: Item
    after: Item
    hours: int

    @property
    def pays_off(self) -> bool:
        """Whether it gives back more than the point of maximum that it costs."""
        if isinstance(self.before, Piece) and isinstance(self.after, Piece):
            return self.after.points - self.before.points > 1
        return True


class Work(Struct, frozen=True):
    """One job, and the d20 of each try at it. With none, there was no time to begin."""

    name: str
    job: Estimate
    rolls: tuple[int, ...]
    done: bool

    @property
    def hours(self) -> int:
        return self.job.hours * len(self.rolls)


def estimate(rules: Ruleset, item: Item, hours: int | None = None) -> Estimate | None:
    """The job on this item, in at most so many hours. None if it would restore nothing."""
    if rules.repair_rate is None:
        return None
    after, needed = item.repaired(rules.house[rules.repair_rate], hours)
    if hours is not None and hours < needed:
        raise Refusal(f"The {item.name} is mended in one job of {needed} hours. Leave out hours.")
    return Estimate(item, after, needed) if needed else None


def bill(rules: Ruleset, owner: Combatant) -> dict[str, Estimate]:
    """Every job worth doing, by the item's name."""
    return {name: job for name, item in by_name(owner).items() if (job := estimate(rules, item))}


def succeeds(natural: int, skill: int, bonus: int = 0) -> bool:
    return natural != 20 and natural - bonus <= skill


def chance(skill: int, bonus: int = 0) -> float:
    return sum(succeeds(natural, skill, bonus) for natural in range(1, 21)) / 20


def repair(
    scene: Scene,
    owner: Combatant,
    item: Item,
    smith: Combatant,
    *,
    hours: int | None = None,
    bonus: int = 0,
    typed: int | None = None,
) -> list[Combatant]:
    """Roll for one job, and return those whom it changes: the owner, and the smith if that is another."""
    require_wear(scene.rules)
    require_no_fight(owner, "have gear repaired")
    require_no_fight(smith, "repair")
    if smith.status != "up":
        raise Refusal(f"{smith.name} is {smith.status} and cannot repair. Name another smith.")
    if not (job := estimate(scene.rules, item, hours)):
        raise Refusal(_nothing_to_gain(item))
    if smith.owner is None:
        owner = pay_smith(owner, wages(scene.rules.house, job.hours))
    natural = typed or scene.dice(20)
    after = job.after if succeeds(natural, smith.repair, bonus) else item
    scene.tell(RepairRolled(owner, smith, item, after, job.hours, natural, bonus, typed is not None))
    changed = {smith.id: smith, owner.id: owner.swap(item, after)}
    changed[smith.id] = changed[smith.id].with_downtime(hours=smith.downtime.hours + job.hours)
    return list(changed.values())


def mend_all(
    rules: Ruleset, dice: Dice, owner: Combatant, skill: int, hours: int, *, scratches: bool = False
) -> tuple[Combatant, list[Work]]:
    """Mend what is worth it, the worst first, and begin nothing that there is no time to finish."""
    jobs = [
        (name, job)
        for name, job in bill(rules, owner).items()
        if not job.before.scratched or (scratches and job.pays_off)
    ]
    account = []
    for name, job in sorted(jobs, key=lambda named: named[1].before.soundness):
        rolls, done = [], False
        while not done and job.hours <= hours and chance(skill):
            hours -= job.hours
            rolls.append(dice(20))
            done = succeeds(rolls[-1], skill)
        if done:
            owner = owner.swap(job.before, job.after)
        account.append(Work(name, job, tuple(rolls), done))
    return owner, account


def wages(house: House, hours: int) -> int:
    """What a hired smith asks, in copper. A day that is begun is paid for."""
    return ceil(hours / HOURS_A_DAY) * house[SMITH_WAGE] * COINS["gp"]


def days_afforded(house: House, owner: Combatant, days: int) -> int:
    wage = wages(house, HOURS_A_DAY)
    return min(days, purse(owner.items) // wage) if wage else days


def pay_smith(owner: Combatant, copper: int) -> Combatant:
    if copper > purse(owner.items):
        raise Refusal(f"The smith asks {price(copper)} for that, which is more than {owner.name} has.")
    return replace(owner, items=pay(owner.items, copper, holder=owner.name))


def require_no_fight(character: Combatant, to_do: str) -> None:
    if character.state.channel is not None:
        raise Refusal(f"{character.name} cannot {to_do} during a fight. Wait for /encounter end.")


def require_wear(rules: Ruleset) -> None:
    if not rules.gear_wears:
        raise Refusal(f"Gear does not wear in {rules.title}, so there is nothing to mend.")


def _nothing_to_gain(item: Item) -> str:
    if item.soundness < 1:
        return f"The {item.name} is only 1 point down, and a repair costs 1 of its maximum for good."
    return f"The {item.name} needs no repair. /repair with no item lists what does."
