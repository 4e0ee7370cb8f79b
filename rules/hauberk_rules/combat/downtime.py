"""Days between fights: cures, rest and repairs, for all who spend them together."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from hauberk_rules.characters import repair
from hauberk_rules.combat import health, spells
from hauberk_rules.dice import Dice
from hauberk_rules.language.traits import traits
from hauberk_rules.limits import Budget
from hauberk_rules.model.abilities import Heal
from hauberk_rules.model.actions import Cast
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.ruleset import Ruleset, Scene


@dataclass
class Account:
    """What came of one character's days."""

    rules: Ruleset
    before: Combatant
    after: Combatant
    cures: Counter[str] = field(default_factory=Counter)  # those that they cast, by name
    days_down: int = 0
    work: list[repair.Work] = field(default_factory=list)
    wages: int = 0  # in copper
    out_of_coin: bool = False  # the purse, and not the days, set the smith's hours

    @property
    def hours(self) -> int:
        return sum(work.hours for work in self.work)

    @property
    def curable(self) -> bool:
        return self.after.hp < self.after.max_hp and traits(self.after).alive


def spend_days(
    rules_named: Callable[[str], Ruleset],
    dice: Dice,
    budget: Budget,
    party: list[Combatant],
    days: int,
    *,
    hired_skill: int | None = None,
    scratches: bool = False,
) -> list[Account]:
    accounts = [Account(rules_named(one.ruleset), one, one) for one in party]
    for account in accounts:  # so that no cure is spent on what regenerates
        _rest(dice, account, 0)
    healers = [(account, cures) for account in accounts if (cures := _cures(account))]
    days_left = days
    # A day's cures come before its night, so that everyone ends with all their spells.
    while days_left and healers and any(account.curable for account in accounts):
        budget.spend(events=len(accounts))
        for account in accounts:
            account.days_down += account.after.hp <= 0
        for healer, cures in healers:
            for cure in cures:
                _tend(dice, budget, healer, cure, accounts)
        for account in accounts:
            _rest(dice, account, 1)
        days_left -= 1
    for account in accounts:
        account.days_down += min(max(1 - account.after.hp, 0), days_left)
        _rest(dice, account, days_left)
        _mend(dice, account, days, hired_skill, scratches=scratches)
    return accounts


def _untold(dice: Dice, account: Account) -> Scene:
    return Scene(account.rules, dice, lambda event: None)


def _rest(dice: Dice, account: Account, days: int) -> None:
    account.after = health.rest(_untold(dice, account), account.after, days)


def _cures(account: Account) -> list[Cast]:
    """The spells and powers that do nothing but heal."""
    return [
        cast
        for cast in spells.repertoire(account.rules, account.before)
        if cast.power.steps and all(isinstance(step, Heal) for step in cast.power.steps)
    ]


def _tend(dice: Dice, budget: Budget, healer: Account, cure: Cast, party: list[Account]) -> None:
    """Cast it on the worst hurt, for as long as it can be paid for and does any good."""
    within_reach = [healer] if cure.power.reach == "self" else party
    while not spells.cost_obstacle(healer.rules, healer.after, cure):
        wounded = [account for account in within_reach if account.curable]
        wounded.sort(key=lambda account: account.after.hp / account.after.max_hp)
        if not (patients := wounded[: spells.most_targets(cure.power, cure.level)]):
            return
        budget.spend(events=len(patients))
        healer.after = spells.paid(healer.after, cure)
        healer.cures[cure.power.name] += 1
        targets = [account.after for account in patients]
        intent = spells.intent_of(cure, targets, by_gm=False)
        cured = {one.id: one for one in spells.release(_untold(dice, healer), healer.after, intent, targets)}
        for account in patients:
            account.after = cured.get(account.after.id, account.after)
        if [account.after.hp for account in patients] == [one.hp for one in targets]:
            return


def _mend(dice: Dice, account: Account, days: int, hired_skill: int | None, *, scratches: bool) -> None:
    rules, owner = account.rules, account.after
    working_days = repair.days_afforded(rules.house, owner, days) if hired_skill else days - account.days_down
    hours, skill = repair.HOURS_A_DAY * working_days, hired_skill or owner.repair
    owner, account.work = repair.mend_all(rules, dice, owner, skill, hours, scratches=scratches)
    if hired_skill:
        account.wages, account.out_of_coin = repair.wages(rules.house, account.hours), working_days < days
        account.after = repair.pay_smith(owner, account.wages)
    else:
        account.after = owner.with_downtime(hours=owner.downtime.hours + account.hours)
