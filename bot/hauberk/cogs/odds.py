"""Odds. They change nothing, and are worked out away from the table."""

from collections.abc import Callable
from typing import Annotated

from hauberk.commands import access
from hauberk.commands import options as o
from hauberk.commands.answers import Answer
from hauberk.commands.cog import About, Cog
from hauberk.reply import Message, Reply
from hauberk.table import lookup
from hauberk.table.table import Table
from hauberk.views import odds
from hauberk_rules.acts.acts import Attack
from hauberk_rules.analysis.attacks import planned
from hauberk_rules.dice import parse
from hauberk_rules.errors import Refusal

cog = Cog()

# The handler asks, once it has found the two.
_SEES_BOTH = access.Access(
    "anyone; if either is a monster, only the GM, unless open-monsters is on", access.ANYONE.check
)


@cog.command("odds roll", by=access.ANYONE, slow=True)
async def roll_odds(
    table: Table,
    dice: o.Notation,
    at_least: Annotated[int, About("A total to reach", (-(10**15), 10**15))] | None = None,
) -> Answer:
    """See the exact odds of a roll, with a chart."""
    parse(dice)
    return _work_out(table, odds.roll_report, dice, at_least)


@cog.command("odds attack", by=_SEES_BOTH, slow=True)
async def attack_odds(
    table: Table,
    target: o.Target,
    attacker: o.Actor | None = None,
    weapon: o.OwnWeapon | None = None,
    bonus: o.Bonus = 0,
    facing: o.TargetSide = "front",
    aim: o.Aim | None = None,
    backstab: o.Backstab = False,
    range_: o.Distance = "short",
    charge: o.Charge = False,
) -> Answer:
    """See the exact odds of an attack, and compare stances and weapons."""
    striker = lookup.subject(table, attacker)
    struck = lookup.anyone(table, target)
    if not table.authority.viewer.sees_numbers(striker, struck):
        raise Refusal(
            "Odds would give away a monster's numbers, which are for the GM unless open-monsters is on."
        )
    if striker.ruleset != struck.ruleset:
        raise Refusal(f"{striker.name} and {struck.name} follow different rulesets.")
    rules = table.records.rules(striker.ruleset)
    how = Attack(
        weapon=weapon, bonus=bonus, facing=facing, aim=aim, backstab=backstab, range=range_, charge=charge
    )
    planned(rules, striker, struck, how)  # refuse here, rather than after a wait in the queue
    return _work_out(table, odds.attack_report, rules, striker, struck, how)


def _work_out(table: Table, job: Callable[..., Message], *arguments: object) -> Answer:
    return Reply((table.jobs.calculate(job, *arguments, table.seed()),))
