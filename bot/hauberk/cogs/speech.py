"""Speaking as a character, with dice rolled in the telling."""

import re
from typing import Annotated

from hauberk.commands import access, macros, suggest
from hauberk.commands.answers import Answer
from hauberk.commands.cog import About, Cog
from hauberk.markup import bold, escape, lines
from hauberk.reply import Message, Reply, ToLog
from hauberk.table import lookup
from hauberk.table.table import Table
from hauberk.views.working import result, written_out
from hauberk_rules import limits
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.dice import Roll, roll
from hauberk_rules.errors import Refusal

cog = Cog()

_INLINE = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")  # dice may hold a [label]
_ROOM = 150  # for the dice of one roll


def _speaker(table: Table, name: str | None) -> Combatant:
    """By default the caller's own character, but for the GM a monster whose turn it is."""
    if name is not None:
        return lookup.anyone(table, name)
    if table.authority.is_gm and (current := table.fight.current) and current.monster:
        return current
    here = [one for one in lookup.owned(table) if one.bout.channel == table.caller.channel]
    if table.authority.is_gm and not lookup.owned(table):
        raise Refusal("Name who speaks, with who.")
    active = lookup.active(table)
    return here[0] if here and active not in here else active


def _may_speak(table: Table, values: access.Values) -> None:
    who = _speaker(table, values.get("who"))
    table.authority.require_control(who)
    table.authority.require_owner_or_campaign_gm(who)


@cog.command("say", by=access.Access(f"their player, a monster's GM, or {access.CAMPAIGN_GM}", _may_speak))
async def say(
    table: Table,
    text: Annotated[str, About("What they say or do. Each [[2d6+1]] is rolled", longest=limits.SPEECH)],
    who: Annotated[str, About("Who speaks; by default your character", suggest=suggest.actors)] | None = None,
) -> Answer:
    """Speak as your character, with dice rolled in place."""
    speaker = _speaker(table, who)
    if speaker.bout.hidden:
        raise Refusal(f"{speaker.name} is hidden, and would be heard. Show it first, with /encounter set.")
    parts = _INLINE.split(" ".join(text.split()))
    prose, notations = parts[::2], parts[1::2]
    if parts == [""]:
        raise Refusal("Give some text to say.")
    if any("[[" in words for words in prose):
        raise Refusal("A [[ is never closed. Write each roll as [[2d6+1]].")
    if len(notations) > limits.ROLLS_IN_SPEECH:
        raise Refusal(f"One /say has at most {limits.ROLLS_IN_SPEECH} rolls, and that is {len(notations)}.")
    rolls = [roll(macros.expand(table, notation), table.dice) for notation in notations]
    results = (*(f"🎲{result(rolled)}" for rolled in rolls), "")
    spoken = "".join(escape(words) + shown for words, shown in zip(prose, results, strict=True))
    told = lines(f"💬 {bold(speaker.name)}: {spoken}", *map(_working, rolls))
    total = sum(rolled.total for rolled in rolls) if rolls else None
    return Reply((Message(told),), ToLog(told, told), total=total)


def _working(rolled: Roll) -> str:
    remarks = filter(None, (rolled.expression.label, *rolled.expression.readings))
    return " · ".join((f"-# {written_out(rolled, _ROOM)}", *map(escape, remarks)))
