"""Ways out of a fight that goes on: put out by the GM, taken out by its owner, or erased."""

from typing import Annotated

from hauberk.commands import access, suggest
from hauberk.commands.answers import Answer, Report
from hauberk.commands.cog import About, Cog
from hauberk.markup import bold, lines, listed
from hauberk.reply import Reply
from hauberk.table import lookup, roster
from hauberk.table.table import Table
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.turns import joining

cog = Cog()

IDLE_SECONDS = 24 * 3_600

_NOT_PLAY = ("/roll", "/character create")  # what a passer-by may do in the channel


def _leavers(table: Table, _: suggest.Options) -> list[Combatant]:
    away = [one for one in lookup.owned(table) if one.bout.channel]
    return [*(lookup.present(table) if table.encounter else ()), *away]


def _leaver(table: Table, name: str | None) -> Combatant:
    """Someone in this fight, or else a character who is in another."""
    try:
        return lookup.combatant(table, name or "")
    except Refusal as not_here:
        try:
            character = lookup.character(table, name)
        except Refusal:
            raise not_here from None
        if character.bout.channel is None:
            raise Refusal(f"{character.name} is in no fight.") from None
        return character


_REMOVER = access.Access(
    "the fight's GM; or their player, while it gathers or once it has been idle for a day",
    access.owner("who", _leaver).check,
)


@cog.command("encounter remove", by=_REMOVER)
async def remove(
    table: Table,
    who: Annotated[
        str, About("Someone in this fight, or your character in any", suggest=suggest.people(_leavers))
    ],
) -> Answer:
    """Take someone out of the fight."""
    leaver = _leaver(table, who)
    table.authority.require_control(leaver)
    if (channel := leaver.bout.channel) and channel != table.caller.channel:
        table.then(table.records.encounters[channel], lambda there: remove(there, leaver.name))
        return Reply()
    table.note(f"{bold(leaver.name)} leaves the fight.", leaver)
    if table.authority.is_gm:
        roster.dismiss(table, leaver)
    elif table.fight.encounter.round and not await _idle(table):
        raise Refusal(
            f"The fight is under way, so only its GM can take {leaver.name} out. "
            "You can, once it has been idle for a day."
        )
    else:
        joining.remove(table.fight, leaver)
    return Report()


async def _idle(table: Table) -> bool:
    async for entry in table.log.of_fight(table.fight.encounter.id):
        if entry.public and entry.command not in _NOT_PLAY:
            return table.now - entry.at >= IDLE_SECONDS
    return True


async def after_erasure(table: Table, *, leavers: list[str], their_turn: bool) -> Answer:
    """Tell a fight whom it has lost, and pass on a turn that was theirs."""
    fight = table.fight
    leave = f"**{listed(leavers)}** {'leave' if leavers[1:] else 'leaves'} the fight"
    told = lines(
        f"{leave}: a player has erased their data." if leavers else "A GM here has erased their data.",
        None if fight.encounter.gms else f"It is for {table.authority.title} to go on, with `/encounter gm`.",
    )
    table.note(told)
    if their_turn:
        fight.pass_on(fight.encounter.turn)
    return Report(new_turn=their_turn)
