"""Who may be in a campaign or a fight: names, admission and bans."""

from hauberk.reply import Elsewhere
from hauberk.storage.forgetting import veiled
from hauberk.table.elsewhere import WAY_OUT
from hauberk.table.table import Table
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.combatants.edits import note_edit
from hauberk_rules.errors import Refusal
from hauberk_rules.names import fold
from hauberk_rules.records import replace
from hauberk_rules.turns import joining
from hauberk_rules.turns.encounter import Encounter
from hauberk_rules.turns.hiding import rename_namesake
from hauberk_rules.turns.morale import keep_spoils


def check_characters(table: Table) -> None:
    """Refuse a state with two characters of one name."""
    seen: set[str] = set()
    for character in table.records.characters:
        if fold(character.name) in seen:
            raise Refusal(f"There is already a character called {character.name}. Choose another name.")
        seen.add(fold(character.name))


def available(table: Table) -> list[Combatant]:
    """Those whom the caller may bring into this fight, and who are fit and free to come."""
    encounter, anyones = table.fight.encounter, table.authority.is_campaign_gm
    return [
        one
        for one in table.records.characters
        if (anyones or one.owner == table.caller.member)
        and (one.dead, one.bout.channel, one.ruleset) == (False, None, encounter.ruleset)
        and not _bans(encounter, one)
    ]


def _bans(encounter: Encounter, character: Combatant) -> set[str]:
    owner = character.owner or ""
    return {character.id, owner, veiled(encounter, owner)}.intersection(encounter.banned)


def lift_ban(table: Table, character: Combatant) -> bool:
    """Let the GM readmit someone removed. True if that is all, as the GM may not bring them in."""
    fight = table.fight
    banned = _bans(fight.encounter, character)
    if not banned:
        return False
    if not table.authority.is_gm:
        raise Refusal(
            f"The GM removed {character.name} or its player. The GM's /encounter join lets them back."
        )
    fight.encounter = replace(
        fight.encounter, banned=tuple(id_ for id_ in fight.encounter.banned if id_ not in banned)
    )
    return character.owner != table.caller.member and not table.authority.is_campaign_gm


def admit(table: Table, character: Combatant) -> None:
    """Bring a character into this channel's fight."""
    fight = table.fight
    if character.owner != table.caller.member:
        table.authority.require_campaign_gm("bring in another player's character")
    if character.bout.channel == table.caller.channel:
        raise Refusal(f"{character.name} is already in this fight.")
    if character.bout.channel is not None:
        raise Elsewhere(
            f"{character.name} is already in a fight in another channel. {WAY_OUT}", character.bout.channel
        )
    if character.ruleset != fight.encounter.ruleset:
        raise Refusal(
            f"{character.name} is a {table.records.rules(character.ruleset).title} character, and this is a "
            f"{fight.rules.title} fight. /character create takes ruleset:{fight.rules.name}."
        )
    rename_namesake(fight, character)
    joining.join(fight, character)
    if table.authority.is_gm and not table.authority.is_campaign_gm:
        # A player who runs a fight for their own character can change anything, so the next GM hears of it.
        marked = note_edit(
            character, "in a fight run by its player", "", f"entering at {character.max_hp} hp"
        )
        table.put(table.records.combatants[character.id].with_downtime(edits=marked.downtime.edits))


def dismiss(table: Table, combatant: Combatant) -> None:
    """Remove one for the GM. Removing a player's last standing character bans the player too."""
    fight = table.fight
    keep_spoils(fight, combatant)
    joining.remove(fight, combatant)
    if combatant.owner is not None:
        last = combatant.status == "up" and all(other.owner != combatant.owner for other in fight.roster)
        fight.encounter = replace(
            fight.encounter,
            banned=(*fight.encounter.banned, combatant.id, *([combatant.owner] if last else [])),
        )
