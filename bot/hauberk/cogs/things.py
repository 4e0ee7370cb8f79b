"""/use, and the Use button."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from hauberk.campaign import lookup
from hauberk.cogs.magic import cast_as_typed, has_targets, item_buttons
from hauberk.commands import Answer, Cog, Context, Help, Options, access, suggest
from hauberk.commands import options as o
from hauberk.commands.access import TICKET_HOLDER, turn_of
from hauberk.markup import escape, lines
from hauberk.reply import menu
from hauberk.storage.records import PLAY
from hauberk_rules.combat import actions
from hauberk_rules.combat.spells import cost_obstacle, is_potion, item_named, item_uses
from hauberk_rules.combat.turns import Fight
from hauberk_rules.errors import Refusal
from hauberk_rules.model.combatant import Combatant

cog = Cog(log=PLAY)

_A_PAGE, _MOST_EXPLAINED = 20, 5


def _usable(ctx: Context, options: Options) -> list[str]:
    who = suggest.readable(ctx, lookup.subject(ctx, options.get("who") or None))
    rules = ctx.rules(who.ruleset)
    return [act.power.name for act in item_uses(who) if not cost_obstacle(rules, who, act)]


@cog.command("use", by=access.owner("who", lookup.subject))
async def use(
    ctx: Context,
    item: Annotated[str, Help("A potion, wand, scroll or flask", suggest=suggest.names(_usable))],
    targets: o.Targets | None = None,
    who: o.Actor | None = None,
) -> Answer:
    """Drink a potion, fire a wand, read a scroll or throw a flask."""
    user = lookup.subject(ctx, who)
    act = item_named(user, item)
    return cast_as_typed(ctx, user, act, targets, usual=[user] if is_potion(act) else None)


@cog.button("things", "/use", by=TICKET_HOLDER)
async def choose_item(ctx: Context, ticket: str, page: str) -> Answer:
    who = suggest.readable(ctx, turn_of(ctx, ticket))
    if not (buttons := item_buttons(ctx.fight, who, ticket)):
        raise Refusal(f"{who.name} has nothing that can be used just now.")
    start = int(page) * _A_PAGE
    more = [choose_item.button("More", ticket, str(int(page) + 1))] if buttons[start + _A_PAGE :] else []
    return menu(
        lines("Use what?", *islice(_unusable(ctx.fight, who), _MOST_EXPLAINED)),
        *buttons[start : start + _A_PAGE],
        *more,
    )


def _unusable(fight: Fight, who: Combatant) -> Iterator[str]:
    """Why some things have no button."""
    for act in item_uses(who):
        if why := actions.obstacle(fight, who, act):
            yield f"-# {escape(why)}"
        elif not has_targets(fight, who, act):
            friends = ", or a friend is in the way" if act.power.has_area else ""
            yield f"-# {escape(act.power.name.capitalize())}: nobody is in reach{friends}."
