"""Awarding experience, and gaining levels."""

from typing import Annotated

from hauberk.campaign import lookup
from hauberk.commands import Answer, Cog, Context, Help, Report, access, suggest
from hauberk.commands import options as o
from hauberk.markup import listed
from hauberk.reply import Button
from hauberk.storage.records import PERSONAL, PLAY
from hauberk.views import experience as view
from hauberk_rules import limits
from hauberk_rules.characters import levels
from hauberk_rules.characters.create import note_edit
from hauberk_rules.characters.experience import award
from hauberk_rules.errors import Refusal
from hauberk_rules.model.combatant import Combatant

cog = Cog(log=PERSONAL)

_MOST_BUTTONS = 10


@cog.command("xp", by=access.campaign_gm("award experience"), log=PLAY)
async def xp(
    ctx: Context,
    amount: Annotated[int, Help("Experience points, dealt out by shares", (1, limits.EXPERIENCE[1]))],
    characters: Annotated[str, Help("Names with commas between, or all", suggest=suggest.anyone)],
    each: Annotated[bool, Help("The amount is for each whole share, and not for all together")] = False,
) -> Answer:
    """Award experience."""
    named = lookup.party(ctx, characters, [one for one in ctx.records.characters if not one.dead])
    if not award(amount, named, each=each):
        raise Refusal("Nobody would get any. Give more, or name someone whose share is not 0.")
    return Report(buttons=deal_out(ctx, amount, named, each=each))


def deal_out(
    ctx: Context, amount: int, sharers: list[Combatant], *, each: bool = False
) -> tuple[Button, ...]:
    if not (awards := award(amount, sharers, each=each)):
        return ()
    gainers = [one for one, _ in awards]
    ctx.put(*gainers)
    ctx.note(view.awarded(None if each else amount, awards))
    return offer_levels(ctx, gainers)


def offer_levels(ctx: Context, characters: list[Combatant]) -> tuple[Button, ...]:
    """Say who has a level due, and give each a button."""
    due = [one for one in characters if levels.is_due(ctx.rules(one.ruleset), one)]
    if due:
        ctx.note(f"⬆️ A level is due: {listed(one.name for one in due)}")
    return tuple(
        level_up.button(
            f"Level up {one.name}" if len(due) > 1 else "Level up", one.id, levels.written_level(one)
        )
        for one in due[:_MOST_BUTTONS]
    )


_RAISER = access.owner_or_campaign_gm("character", "raise its level")


@cog.command("character level", by=_RAISER)
async def level(ctx: Context, character: o.Character | None = None) -> Answer:
    """Gain a level that is due, and roll its hit points. The GM may give one that is not."""
    return _raise(ctx, lookup.character(ctx, character), by_gm=ctx.permissions.is_campaign_gm)


def _may_press(ctx: Context, values: access.Values) -> None:
    _RAISER.check(ctx, {"character": lookup.stored_character(ctx, values["character"]).name})


@cog.button("level", "/character level", by=access.Access(_RAISER.who, _may_press), style="primary")
async def level_up(ctx: Context, character: str, was: str) -> Answer:
    who = lookup.stored_character(ctx, character)
    if levels.written_level(who) != was:
        raise Refusal(f"{who.name} is level {levels.written_level(who)} by now.")
    return _raise(ctx, who, by_gm=False)


def _raise(ctx: Context, who: Combatant, *, by_gm: bool) -> Answer:
    rules = ctx.rules(who.ruleset)
    advance = levels.gain_level(rules, ctx.dice, who, by_gm=by_gm)
    after = advance.after
    if not levels.is_due(rules, who):  # an earned level is no change by hand
        after = note_edit(after, "level", levels.written_level(who), levels.written_level(after))
        after = note_edit(after, "hp", str(who.max_hp), str(after.max_hp))
    ctx.put(after)
    ctx.note(view.advanced(rules, who, advance))
    return Report(buttons=offer_levels(ctx, [after]))
