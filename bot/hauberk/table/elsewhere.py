"""Refusals that point to a fight in another channel."""

from hauberk.reply import Elsewhere
from hauberk.table.table import Table
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.harm.health import require_no_fight

WAY_OUT = "/encounter remove takes yours out of one that is gathering, or has been idle for a day."


def require_peace(table: Table, character: Combatant, to_do: str) -> None:
    if (channel := character.bout.channel) and channel != table.caller.channel:
        raise Elsewhere(f"{character.name} cannot {to_do} during a fight. {WAY_OUT}", channel)
    require_no_fight(character, to_do)
