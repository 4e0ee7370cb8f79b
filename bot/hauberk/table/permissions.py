"""Who may do what. The terminal has no Discord to check for it, so every check is here."""

from hauberk.table.table import Table
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.house.rules import GM_ROLE, OPEN_MONSTERS, PVP, TYPED_ROLLS
from hauberk_rules.turns.encounter import Slot
from hauberk_rules.turns.fight import Fight


def gm_fight(table: Table) -> Fight:
    """This channel's fight, for its GM alone."""
    fight = table.fight
    if not table.is_gm:
        hint = " Take it over with /encounter gm." if table.is_server_gm else ""
        raise Refusal(f"Only this encounter's GM can do that.{hint}")
    return fight


def require_server_gm(table: Table, deed: str) -> None:
    if not table.is_server_gm:
        role = "the GM role" if table.house[GM_ROLE] else "the role named in the house rule gm-role"
        raise Refusal(f"Only a server GM can {deed}: someone with Manage Server, or {role}.")


def require_manager(table: Table, deed: str) -> None:
    if not table.caller.manages_server:
        raise Refusal(f"It takes the Manage Server permission to {deed}.")


def governs(table: Table, combatant: Combatant) -> bool:
    """Whether the caller is GM over it: of its fight if it is in one, else of the server."""
    channel = combatant.bout.channel
    encounter = table.encounter_in(channel) if channel else None
    return table.caller.member in encounter.gms if encounter else table.is_server_gm


def controls(table: Table, combatant: Combatant) -> bool:
    return combatant.owner == table.caller.member or governs(table, combatant)


def sees_numbers(table: Table, combatant: Combatant) -> bool:
    return not combatant.monster or table.house[OPEN_MONSTERS] or governs(table, combatant)


def require_control(table: Table, combatant: Combatant) -> None:
    if not controls(table, combatant):
        raise Refusal(
            f"{combatant.name} is not yours. "
            f"Only {'' if combatant.monster else 'its player or '}the GM can do that."
        )


def require_free_hand(table: Table, combatant: Combatant, deed: str) -> None:
    """What an owner may do between fights, only the GM may do during one."""
    require_control(table, combatant)
    if combatant.bout.channel is not None and not governs(table, combatant):
        raise Refusal(f"{combatant.name} is in a fight, where only the GM can {deed}.")


def require_typing(table: Table, combatant: Combatant, *typed: int | None) -> None:
    if any(roll is not None for roll in typed) and not (
        table.house[TYPED_ROLLS] or governs(table, combatant)
    ):
        raise Refusal(
            "Players type in no rolls unless the house rule typed-rolls is on. "
            "Leave it out, and the bot rolls."
        )


def require_turn(table: Table, combatant: Combatant) -> Slot:
    """The slot in which the combatant may act now."""
    fight = table.fight
    if slot := fight.slot_for(combatant):
        return slot
    if not fight.encounter.round:
        raise Refusal("Round 1 has not begun. The GM starts it with /encounter next.")
    if fight.open_order:
        raise Refusal(f"{combatant.name} has no turn left this round.")
    current = fight.current
    whose = f"{current.name}'s" if current and not current.bout.hidden else "the GM's"
    raise Refusal(f"It is {whose} turn, not {combatant.name}'s.")


def require_attack(table: Table, attacker: Combatant, target: Combatant) -> None:
    """A player attacks once in a slot of their own, and not the others' characters."""
    if table.is_gm:
        return
    require_control(table, attacker)
    if require_turn(table, attacker).nth in attacker.activity.spent:
        raise Refusal(f"{attacker.name} has already attacked this turn. End it with /encounter next.")
    if not may_target(table, target):
        raise Refusal(f"{target.name} is another player's character, and the house rule pvp is off.")


def may_target(table: Table, target: Combatant) -> bool:
    return target.owner in (None, table.caller.member) or table.house[PVP] or table.is_gm
