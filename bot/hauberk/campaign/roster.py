"""Who may be in a campaign or a fight: names, admission and bans."""

from hauberk.campaign.context import Context
from hauberk.reply import WrongChannel
from hauberk.storage.erasure import hashed_id
from hauberk_rules.characters.create import note_edit
from hauberk_rules.characters.repair import require_no_fight
from hauberk_rules.combat.morale import keep_spoils
from hauberk_rules.combat.roster import join, remove, rename_namesake
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.encounter import Encounter
from hauberk_rules.names import fold


def check_characters(ctx: Context) -> None:
    """Refuse a state with two characters of one name."""
    seen: set[str] = set()
    for character in ctx.records.characters:
        if fold(character.name) in seen:
            raise Refusal(f"There is already a character called {character.name}. Choose another name.")
        seen.add(fold(character.name))


def available(ctx: Context) -> list[Combatant]:
    """Those whom the caller may bring into this fight, and who are fit and free to come."""
    encounter, anyones = ctx.fight.encounter, ctx.permissions.is_campaign_gm
    return [
        one
        for one in ctx.records.characters
        if (anyones or one.owner == ctx.caller.member)
        and (one.dead, one.state.channel, one.ruleset) == (False, None, encounter.ruleset)
        and not _bans(encounter, one)
    ]


def _bans(encounter: Encounter, character: Combatant) -> set[str]:
    owner = character.owner or ""
    return {character.id, owner, hashed_id(encounter, owner)}.intersection(encounter.banned)


def lift_ban(ctx: Context, character: Combatant) -> bool:
    """Let the GM readmit someone removed. True if that is all, as the GM may not bring them in."""
    fight = ctx.fight
    banned = _bans(fight.encounter, character)
    if not banned:
        return False
    if not ctx.permissions.is_gm:
        raise Refusal(
            f"The GM removed {character.name} or its player. The GM's /encounter join lets them back."
        )
    rest = tuple(id_ for id_ in fight.encounter.banned if id_ not in banned)
    fight.encounter = replace(fight.encounter, banned=rest)
    return character.owner != ctx.caller.member and not ctx.permissions.is_campaign_gm


def admit(ctx: Context, character: Combatant) -> None:
    """Bring a character into this channel's fight."""
    fight = ctx.fight
    if character.owner != ctx.caller.member:
        ctx.permissions.require_campaign_gm("bring in another player's character")
    if character.state.channel == ctx.caller.channel:
        raise Refusal(f"{character.name} is already in this fight.")
    if character.state.channel is not None:
        raise WrongChannel(
            f"{character.name} is already in a fight in another channel. {WAY_OUT}", character.state.channel
        )
    if character.ruleset != fight.encounter.ruleset:
        raise Refusal(
            f"{character.name} is a {ctx.records.rules(character.ruleset).title} character, and this is a "
            f"{fight.rules.title} fight. /character create takes ruleset:{fight.rules.name}."
        )
    rename_namesake(fight, character)
    join(fight, character)
    if ctx.permissions.is_gm and not ctx.permissions.is_campaign_gm:
        # A player who runs a fight for their own character can change anything, so the next GM hears of it.
        marked = note_edit(
            character, "in a fight run by its player", "", f"entering at {character.max_hp} hp"
        )
        ctx.put(ctx.records.combatants[character.id].with_downtime(edits=marked.downtime.edits))


def dismiss(ctx: Context, combatant: Combatant) -> None:
    """Remove one for the GM. Removing a player's last standing character bans the player too."""
    fight = ctx.fight
    keep_spoils(fight, combatant)
    remove(fight, combatant)
    if combatant.owner is not None:
        last = combatant.status == "up" and all(other.owner != combatant.owner for other in fight.roster)
        banned = (combatant.id, combatant.owner) if last else (combatant.id,)
        fight.encounter = replace(fight.encounter, banned=fight.encounter.banned + banned)


WAY_OUT = "/encounter remove takes yours out of one that is gathering, or has been idle for a day."


def require_peace(ctx: Context, character: Combatant, to_do: str) -> None:
    if (channel := character.state.channel) and channel != ctx.caller.channel:
        raise WrongChannel(f"{character.name} cannot {to_do} during a fight. {WAY_OUT}", channel)
    require_no_fight(character, to_do)
