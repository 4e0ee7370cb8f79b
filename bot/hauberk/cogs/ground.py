"""/move and its buttons, and /encounter ground."""

from typing import Annotated, get_args

from hauberk.campaign import lookup
from hauberk.commands import Answer, Cog, Context, Help, Report, access
from hauberk.commands import options as o
from hauberk.commands.access import TICKET_HOLDER, holder, turn_of
from hauberk.markup import bold, lines
from hauberk.reply import Button, menu, private
from hauberk.storage.records import PLAY
from hauberk.views.vitals import ranged
from hauberk_rules import limits
from hauberk_rules.combat import actions
from hauberk_rules.combat.ground import in_steps, rank_of
from hauberk_rules.combat.roster import narrow
from hauberk_rules.combat.turns import Fight
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.model.actions import CLOSE_IN, How, Move
from hauberk_rules.model.combatant import Combatant

cog = Cog(log=PLAY)

_MOST_CIRCLED = 5


@cog.command("move", by=access.actor("who"))
async def move(
    ctx: Context,
    how: Annotated[How, Help("Which way to move")],
    target: o.Who | None = None,
    feet: Annotated[int, Help("How far to fall back; by default 10", limits.DISTANCE)] | None = None,
    who: o.Actor | None = None,
) -> Answer:
    """Close in, fall back, circle or flee, which ends your turn."""
    mover, targets = lookup.actor(ctx, who), [lookup.combatant(ctx, target)] if target else []
    actions.perform(ctx.fight, mover, Move(how, feet), targets, by_gm=ctx.permissions.is_gm, end_turn=True)
    return Report()


def closing_buttons(fight: Fight, who: Combatant, ticket: str) -> list[Button]:
    """Close in, if there is anyone to close with."""
    enemy = fight.ground.nearest_enemy(who) or next(iter(actions.targets(fight, who, CLOSE_IN)), None)
    if (
        not enemy
        or actions.obstacle(fight, who, CLOSE_IN)
        or actions.target_obstacle(fight, who, CLOSE_IN, enemy)
    ):
        return []
    return [replace(take_move.button("Close in", ticket, "close-in", enemy.id), style="primary")]


@cog.button("moves", "/move", by=TICKET_HOLDER)
async def choose_move(ctx: Context, ticket: str) -> Answer:
    fight, who = ctx.fight, turn_of(ctx, ticket)
    if why := actions.obstacle(fight, who, Move("flee")):
        raise Refusal(why)
    buttons = closing_buttons(fight, who, ticket)
    if not actions.obstacle(fight, who, Move("fall-back")):
        buttons.append(take_move.button("Fall back", ticket, "fall-back", ""))
    for one in actions.targets(fight, who, Move("circle"))[:_MOST_CIRCLED]:
        buttons.append(take_move.button(f"Circle {one.name}", ticket, "circle", one.id))
    buttons.append(replace(take_move.button("Flee", ticket, "flee", ""), style="danger"))
    if not who.monster:
        other = "back" if rank_of(who) == "front" else "front"
        buttons.append(take_rank.button(f"Keep to the {other} rank", ticket, other))
    on_them = ranged(one.name for one in fight.ground.engaged_with(who))
    warning = f" Fleeing gives **{on_them}** a free attack." if on_them else ""
    return menu(f"How does {bold(who.name)} move?\n-# Moving ends the turn.{warning}", *buttons)


@cog.button("move", "/move", by=TICKET_HOLDER)
async def take_move(ctx: Context, ticket: str, how: str, target: str) -> Answer:
    fight, who = ctx.fight, turn_of(ctx, ticket)
    act = next(Move(each) for each in get_args(How) if each == how)
    targets = [one for one in fight.in_view if one.id == target]
    if target and not targets:
        raise Refusal("That target is gone. Press Move again.")
    actions.perform(fight, who, act, targets, end_turn=True)
    return Report()


@cog.button("rank", "/character edit", by=TICKET_HOLDER)
async def take_rank(ctx: Context, ticket: str, rank: str) -> Answer:
    who = holder(ctx, ticket)
    ctx.put(replace(who, rank="back" if rank == "back" else "front"))
    ctx.note(f"{bold(who.name)} will start fights in the {rank} rank.", who)
    return Report()


@cog.command("encounter ground", by=access.GM)
async def ground(
    ctx: Context,
    abreast: Annotated[
        int, Help("How many of a side fit side by side; 0 for any number", (0, limits.ABREAST[1]))
    ]
    | None = None,
    targets: o.Targets | None = None,
    at: Annotated[int, Help("Where to put them, in feet; the party's front rank began at 0", limits.PLACE)]
    | None = None,
) -> Answer:
    """Change the width of the ground, put anyone anywhere, or see every place."""
    fight = ctx.fight
    if (targets is None) != (at is None):
        raise Refusal("Give both targets and at: whom to put, and where.")
    if abreast is None and at is None:
        return private(_places(fight))
    if abreast is not None:
        narrow(fight, abreast or None)
        ctx.note(
            f"There is room for **{abreast} abreast**."
            if abreast
            else "There is room for any number abreast."
        )
    if targets is not None and at is not None:
        placed = lookup.group(ctx, targets)
        ctx.put(*(one.with_state(at=in_steps(at)) for one in placed))
        for hidden in sorted({one.state.hidden for one in placed}):
            alike = [one for one in placed if one.state.hidden == hidden]
            names = ranged(one.name for one in alike)
            ctx.note(f"**{names}** {'stand' if alike[1:] else 'stands'} at {in_steps(at)} feet.", *alike)
    return Report(private=True)


def _places(fight: Fight) -> str:
    places: dict[int, list[str]] = {}
    for one in fight.roster:
        if not one.gone:
            places.setdefault(one.at, []).append(one.name)
    rows = (f"`{at:>4}` {ranged(names)}" for at, names in sorted(places.items()))
    width = f"{fight.encounter.abreast} abreast" if fight.encounter.abreast else "Any number abreast"
    return lines(f"**{width}**, with places in feet", *rows)
