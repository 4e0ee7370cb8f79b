"""What a button's id holds in place of memory, within Discord's 100 characters.

A ticket names one slot of one round of one fight, so that a button knows when it is stale.
A key stands for a name that someone typed, which may be too long.
"""

from collections.abc import Iterable
from zlib import crc32

from hauberk.commands.access import Access
from hauberk.table import lookup
from hauberk.table.table import Table
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.turns.encounter import Slot
from hauberk_rules.turns.fight import Fight

_PASSED = "That turn has passed. “My turn” on the board, or /encounter status, shows where things stand."


def key_for(name: str) -> str:
    return f"{crc32(name.encode()):x}"


def named(key: str, names: Iterable[str]) -> str | None:
    """The name that a key stands for, if it is still among these. A name stands for itself too."""
    return next((name for name in names if key in (key_for(name), name)), None)


def ticket_for(fight: Fight, slot: Slot) -> str:
    return f"{fight.encounter.id}/{fight.encounter.round}/{slot.who}/{slot.nth}"


def pressed_fight(table: Table, fight_id: str) -> Fight:
    if table.encounter is None or table.encounter.id != fight_id:
        raise Refusal("That button belongs to a fight that is over.")
    return table.fight


def holder(table: Table, ticket: str) -> Combatant:
    """Whose ticket it is, for an act that needs no turn."""
    fight_id, _round, who, _nth = ticket.split("/")
    pressed_fight(table, fight_id)
    if not (found := next((one for one in lookup.present(table) if one.id == who), None)):
        raise Refusal(_PASSED)
    return found


def turn_of(table: Table, ticket: str, *, to_end: bool = False) -> Combatant:
    """The same, while the ticket's slot is the one open to them."""
    fight, who = table.fight, holder(table, ticket)
    slot = fight.slot_to_end(who) if to_end else fight.slot_for(who)
    if not slot or ticket_for(fight, slot) != ticket:
        raise Refusal(_PASSED)
    return who


TICKET_HOLDER = Access(
    "whoever's turn it is, or the GM",
    lambda table, values: table.authority.require_control(holder(table, values["ticket"])),
)
