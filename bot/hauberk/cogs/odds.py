"""/odds. They change nothing, and are worked out by the workers."""

from typing import Annotated

from hauberk.campaign import lookup
from hauberk.commands import Answer, Cog, Context, Help, access
from hauberk.commands import options as o
from hauberk.jobs import with_dice
from hauberk.reply import Reply, private
from hauberk.views import odds as view
from hauberk_rules.analysis.odds import compare
from hauberk_rules.combat.actions import suppose
from hauberk_rules.combat.attack import arms, attack_obstacle, ready_blows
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
