"""/roll, /macro and /say: rolling dice, naming them, and rolling them in speech."""

import re
from typing import Annotated

from msgspec import json

from hauberk.campaign import lookup
from hauberk.commands import Answer, Cog, Context, Help, access, macros, suggest
from hauberk.commands import options as o
from hauberk.markup import bold, escape, lines
from hauberk.reply import Message, NewEntry, Reply, private
from hauberk.storage.records import CLOSED, PERSONAL, Macros
from hauberk.views.dice import result, written_out
from hauberk_rules import limits
from hauberk_rules.dice import Roll, parse, roll
from hauberk_rules.errors import Refusal
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.names import tidy

cog = Cog(log=PERSONAL)

_ROOM = 1_800  # of a message's 2,000 characters


@cog.command("roll", by=access.ANYONE, log=CLOSED)
async def roll_dice(
    ctx: Context,
    dice: o.Notation,
    label: Annotated[str, Help("What the roll is for", longest=100)] = "",
    times: Annotated[int, Help("Roll it several times", (1, 25))] = 1,
    secret: Annotated[bool, Help("Only you see it, and the GM in the log")] = False,
) -> Answer:
    """Roll dice."""
    expression = parse(dice)
    title = ": ".join(filter(None, (tidy(label), expression.label[:200])))
    heading = bold(title) if title else None
    footing = [f"-# {escape(reading)}" for reading in expression.readings]
    room = max((_ROOM - len(lines(heading, *footing))) // times - 30, 20)
    rows, total = [], 0
    for _ in range(times):
        rolled = roll(dice, ctx.dice)
        rows.append(written_out(rolled, room))
        total += rolled.total
    text = lines(heading, *rows, f"Sum: **{total:,}**" if times > 1 else None, *footing)
    again = reroll.button("Roll again", str(ctx.records.number))
    memo = json.encode((dice, label, times, secret)).decode()
    record = NewEntry("", f"In secret: {text}", memo) if secret else NewEntry(text, text, memo)
    return Reply((Message(text, secret, (again,)),), record, total=total)


@cog.button("reroll", "/roll", by=access.ANYONE)
async def reroll(ctx: Context, number: str) -> Answer:
    entry = await ctx.log.entry(int(number))
    here = entry is not None and entry.channel == ctx.caller.channel
    if not (entry and here and entry.memo) or (entry.private and entry.member != ctx.caller.member):
        raise Refusal("That roll is no longer in the log. Type it again with /roll.")
    dice, label, times, secret = json.decode(entry.memo, type=tuple[str, str, int, bool])
    return await roll_dice(ctx, dice, label, times, secret)


Name = Annotated[str, Help("One word, such as sneak", suggest=suggest.names(lambda ctx, _: macros.own(ctx)))]


@cog.command("macro set", by=access.ANYONE)
async def set_macro(ctx: Context, name: Name, dice: o.Notation) -> Answer:
    """Name some dice, to use wherever dice are typed: /roll sneak+2."""
    name, own = macros.valid_name(name), macros.own(ctx)
    parse(dice)
    if name not in own and len(own) >= limits.MACROS:
        raise Refusal(f"A member has at most {limits.MACROS} macros. /macro remove takes one away.")
    was = f"-# It was {escape(own[name])}" if name in own else None
    return _keep(ctx, own | {name: tidy(dice)}, lines(_line(name, tidy(dice)), was))


@cog.command("macro list", by=access.ANYONE)
async def list_macros(ctx: Context) -> Answer:
    """See your macros."""
    listing = lines(*(_line(name, dice) for name, dice in sorted(macros.own(ctx).items())))
    return private(listing or "You have no macros. Make one with `/macro set name:sneak dice:d20+4`.")


@cog.command("macro remove", by=access.ANYONE)
async def remove_macro(ctx: Context, name: Name) -> Answer:
    """Forget one of your macros."""
    rest, key = dict(macros.own(ctx)), macros.key(name)
    dice = rest.pop(key, None)
    if not dice:
        raise Refusal(f"You have no macro called “{key[:60]}”. /macro list shows yours.")
    return _keep(ctx, rest, f"Removed {_line(key, dice)}")


def _line(name: str, dice: str) -> str:
    return f"{bold(name)}: {escape(dice)}"


def _keep(ctx: Context, own: dict[str, str], told: str) -> Reply:
    """Macros are nobody else's business, so the log keeps nothing of them."""
    if own:
        ctx.records.macros[ctx.caller.member] = Macros(own)
    else:
        del ctx.records.macros[ctx.caller.member]
    return Reply((Message(told, private=True),), NewEntry("", "", undoable=False))


_INLINE = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")  # dice may hold a [label]
_ROOM_IN_SPEECH = 150  # for the dice of one roll


def _speaker(ctx: Context, name: str | None) -> Combatant:
    """By default the caller's own character, but for the GM a monster whose turn it is."""
    if name is not None:
        return lookup.anyone(ctx, name)
    if ctx.permissions.is_gm and (current := ctx.fight.current) and current.monster:
        return current
    here = [one for one in lookup.owned(ctx) if one.state.channel == ctx.caller.channel]
    if ctx.permissions.is_gm and not lookup.owned(ctx):
        raise Refusal("Name who speaks, with who.")
    active = lookup.active(ctx)
    return here[0] if here and active not in here else active


def _may_speak(ctx: Context, values: access.Values) -> None:
    who = _speaker(ctx, values.get("who"))
    ctx.permissions.require_control(who)
    ctx.permissions.require_owner_or_campaign_gm(who)


@cog.command("say", by=access.Access(f"their player, a monster's GM, or {access.CAMPAIGN_GM}", _may_speak))
async def say(
    ctx: Context,
    text: Annotated[str, Help("What they say or do. Each [[2d6+1]] is rolled", longest=limits.SPEECH)],
    who: Annotated[str, Help("Who speaks; by default your character", suggest=suggest.actors)] | None = None,
) -> Answer:
    """Speak as your character, with dice rolled in place."""
    speaker = _speaker(ctx, who)
    if speaker.state.hidden:
        raise Refusal(f"{speaker.name} is hidden, and would be heard. Show it first, with /encounter set.")
    parts = _INLINE.split(" ".join(text.split()))
    prose, notations = parts[::2], parts[1::2]
    if parts == [""]:
        raise Refusal("Give some text to say.")
    if any("[[" in words for words in prose):
        raise Refusal("A [[ is never closed. Write each roll as [[2d6+1]].")
    if len(notations) > limits.ROLLS_IN_SPEECH:
        raise Refusal(f"One /say has at most {limits.ROLLS_IN_SPEECH} rolls, and that is {len(notations)}.")
    rolls = [roll(macros.expand(ctx, notation), ctx.dice) for notation in notations]
    results = (*(f"🎲{result(rolled)}" for rolled in rolls), "")
    spoken = "".join(escape(words) + shown for words, shown in zip(prose, results, strict=True))
    told = lines(f"💬 {bold(speaker.name)}: {spoken}", *map(_working, rolls))
    total = sum(rolled.total for rolled in rolls) if rolls else None
    return Reply((Message(told),), NewEntry(told, told), total=total)


def _working(rolled: Roll) -> str:
    remarks = filter(None, (rolled.expression.label, *rolled.expression.readings))
    return " · ".join((f"-# {written_out(rolled, _ROOM_IN_SPEECH)}", *map(escape, remarks)))
