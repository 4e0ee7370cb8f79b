"""/encounter join and remove: the ways of a character into a fight, and of anyone out of it."""

from typing import Annotated

from hauberk.campaign import lookup
from hauberk.campaign.roster import admit, available, dismiss, lift_ban
from hauberk.commands import Answer, Cog, Context, Help, Options, Report, access, suggest
from hauberk.commands import options as o
from hauberk.commands.access import pressed_fight
from hauberk.markup import bold, escape, lines, listed
from hauberk.reply import Field, Message, Prompt, Reply, menu
from hauberk.storage.records import PLAY
from hauberk.views import sheet
from hauberk.views.vitals import carried_over, pools, unarmed
from hauberk_rules.characters.create import past_of
from hauberk_rules.combat.roster import remove
from hauberk_rules.errors import Refusal
from hauberk_rules.model.combatant import Combatant

cog = Cog(log=PLAY)

_MOST_OFFERED = 24
_LONGEST_ABILITIES = 600  # characters


@cog.command("encounter join", by=access.ANYONE)
async def join_with(ctx: Context, character: o.Characters | None = None) -> Answer:
    """Bring characters into the fight."""
    if not (party := lookup.party(ctx, character, available(ctx))):
        raise Refusal(
            f"Nobody is left for you to bring: all takes {ctx.fight.rules.title} characters "
            "who are alive, in no fight, and not removed from this one."
        )
    return bring(ctx, party)


def bring(ctx: Context, party: list[Combatant]) -> Report:
    for who in party:
        if lift_ban(ctx, who):
            ctx.note(f"{bold(who.name)} may join again.")
            continue
        new, past = past_of(who)
        joins = (
            f"{sheet.title(who)}, joins: {pools(who)}, {sheet.outfit(who)}{carried_over(who.state.effects)}"
        )
        if new:
            joins += " · new character"
        ctx.note(lines(joins, _abilities(who), sheet.downtime(past), unarmed(who)))
        admit(ctx, who)
    return Report()


def _abilities(who: Combatant) -> str | None:
    """Players write their own, so the table hears of them before they are used."""
    text = "; ".join(who.abilities)
    if len(text) > _LONGEST_ABILITIES:
        begun = escape(text[:_LONGEST_ABILITIES])
        return f"✨ {begun}… `/character sheet` has all {len(who.abilities)} abilities."
    return f"✨ {escape(text)}" if text else None


@cog.button("join", "/encounter join", by=access.ANYONE, style="primary")
async def join(ctx: Context, fight_id: str) -> Answer:
    rules = pressed_fight(ctx, fight_id).rules
    fit = [one for one in lookup.owned(ctx) if one.ruleset == rules.name and not one.dead]
    if not fit:
        return menu(f"You have no {rules.title} character yet.", create_form.button("Create", fight_id))
    free = [one for one in fit if one.state.channel is None]
    here = [one.name for one in fit if one.state.channel == ctx.caller.channel]
    if not free or (len(free) == 1 and not here):
        return bring(ctx, (free or fit)[:1])
    question = f"You are in this fight with {listed(here)}. Bring another?" if here else "Who joins?"
    return menu(question, *(join_as.button(one.name, fight_id, one.id) for one in free[:_MOST_OFFERED]))


@cog.button("join_as", "/encounter join", by=access.ANYONE, style="primary")
async def join_as(ctx: Context, fight_id: str, character: str) -> Answer:
    """Someone else who presses it brings a character of their own."""
    pressed_fight(ctx, fight_id)
    meant = [one for one in lookup.owned(ctx) if one.id == character]
    return bring(ctx, meant) if meant else await join.handler(ctx, fight_id)


@cog.button("create", "/character create", by=access.ANYONE, style="primary")
async def create_form(ctx: Context, fight_id: str) -> Answer:
    rules = pressed_fight(ctx, fight_id).rules
    fields = [
        Field("name", "Name"),
        Field(
            "class", "Class", about="It comes with a weapon and armor to suit.", choices=tuple(rules.classes)
        ),
        Field("level", "Level", value="1"),
        Field(
            "hp",
            "Hit points",
            about="Leave it empty for the average of that class and level.",
            required=False,
        ),
    ]
    if rules.has_evasion_points:
        fields.append(Field("ep", "Evasion points", value="4"))
    given: dict[str, str | int] = {"ruleset": rules.name, "kit": True, "join": True}
    form = Prompt("A new character", tuple(fields), "character create", given)
    typed = f"`/character create name:… class:… ruleset:{rules.name} kit:True join:True`"
    return Reply((Message(f"Type {typed}", private=True),), prompt=form)


IDLE_SECONDS = 24 * 3_600


def _leavers(ctx: Context, _: Options) -> list[Combatant]:
    away = [one for one in lookup.owned(ctx) if one.state.channel]
    return [*(lookup.present(ctx) if ctx.encounter else ()), *away]


def _leaver(ctx: Context, name: str | None) -> Combatant:
    """Someone in this fight, or else a character who is in another."""
    try:
        return lookup.combatant(ctx, name or "")
    except Refusal as not_here:
        try:
            character = lookup.character(ctx, name)
        except Refusal:
            raise not_here from None
        if character.state.channel is None:
            raise Refusal(f"{character.name} is in no fight.") from None
        return character


_REMOVER = access.Access(
    "the fight's GM; or their player, while it gathers or once it has been idle for a day",
    access.owner("who", _leaver).check,
)


@cog.command("encounter remove", by=_REMOVER)
async def remove_from_fight(
    ctx: Context,
    who: Annotated[
        str, Help("Someone in this fight, or your character in any", suggest=suggest.people(_leavers))
    ],
) -> Answer:
    """Take someone out of the fight."""
    leaver = _leaver(ctx, who)
    ctx.permissions.require_control(leaver)
    if (channel := leaver.state.channel) and channel != ctx.caller.channel:
        ctx.then(ctx.records.encounters[channel], lambda there: remove_from_fight(there, leaver.name))
        return Reply()
    ctx.note(f"{bold(leaver.name)} leaves the fight.", leaver)
    if ctx.permissions.is_gm:
        dismiss(ctx, leaver)
    elif ctx.fight.encounter.round and not await _idle(ctx):
        raise Refusal(
            f"The fight is under way, so only its GM can take {leaver.name} out. "
            "You can, once it has been idle for a day."
        )
    else:
        remove(ctx.fight, leaver)
    return Report()


async def _idle(ctx: Context) -> bool:
    async for entry in ctx.log.of_fight(ctx.fight.encounter.id):
        if entry.public and entry.policy.is_play:
            return ctx.now - entry.at >= IDLE_SECONDS
    return True


async def after_erasure(ctx: Context, *, leavers: list[str], their_turn: bool) -> Answer:
    """Tell a fight whom it has lost, and pass on a turn that was theirs."""
    fight = ctx.fight
    leave = f"**{listed(leavers)}** {'leave' if leavers[1:] else 'leaves'} the fight"
    told = lines(
        f"{leave}: a player has erased their data." if leavers else "A GM here has erased their data.",
        None if fight.encounter.gms else f"It is for {ctx.permissions.title} to go on, with `/encounter gm`.",
    )
    ctx.note(told)
    if their_turn:
        fight.pass_on(fight.encounter.turn)
    return Report(new_turn=their_turn)
