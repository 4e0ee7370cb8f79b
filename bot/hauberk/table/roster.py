"""Adding characters to a campaign, and characters and monsters to a fight."""

from collections.abc import Sequence

from hauberk.reply import Elsewhere
from hauberk.storage.forgetting import veiled
from hauberk.table.elsewhere import WAY_OUT
from hauberk.table.table import Table
from hauberk_rules import limits
from hauberk_rules.combatants.combatant import FOES, Combatant, Edit
from hauberk_rules.combatants.creation import combatant_name, hit_point_dice, new_monster
from hauberk_rules.dice import Roll, parse, roll
from hauberk_rules.errors import Refusal, within
from hauberk_rules.names import fold
from hauberk_rules.records import replace
from hauberk_rules.tables.monsters import Monster
from hauberk_rules.turns.encounter import Encounter
from hauberk_rules.turns.hiding import name_monsters, rename_namesake
from hauberk_rules.turns.morale import keep_spoils

_NEW = Edit("new", "", "")


def check_characters(table: Table) -> None:
    """Refuse a state with two characters of one name."""
    seen: set[str] = set()
    for character in table.records.characters:
        if fold(character.name) in seen:
            raise Refusal(f"There is already a character called {character.name}. Choose another name.")
        seen.add(fold(character.name))


def note_edit(character: Combatant, what: str, was: str, now: str) -> Combatant:
    """Note a change made between fights, for the GM to see at the next. With no `was`, it adds to a list."""
    if character.bout.channel is not None or was == now:
        return character
    edits = {edit.what: edit for edit in character.downtime.edits}
    if earlier := edits.get(what):
        was, now = (earlier.was, now) if was else ("", f"{earlier.now}, {now}")
    edits[what] = Edit(what, was, now if len(now) <= 300 else f"…{now[-300:]}")
    return character.with_downtime(edits=tuple(edits.values()))


def as_new(character: Combatant) -> Combatant:
    """Mark it for its first GM, or deleting and making it again would hide any change."""
    return character.with_downtime(edits=(_NEW,))


def past_of(character: Combatant) -> tuple[bool, Combatant]:
    """Whether it has yet to fight, and the character with only its other edits."""
    edits = character.downtime.edits
    return _NEW in edits, character.with_downtime(edits=tuple(edit for edit in edits if edit != _NEW))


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
    fight.join(character)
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
    fight.remove(combatant)
    if combatant.owner is not None:
        last = combatant.status == "up" and all(other.owner != combatant.owner for other in fight.roster)
        fight.encounter = replace(
            fight.encounter,
            banned=(*fight.encounter.banned, combatant.id, *([combatant.owner] if last else [])),
        )


def stock_bestiary(table: Table, monsters: list[Monster], *, overwrite: bool) -> None:
    bestiary, keys = table.records.bestiary, {fold(monster.name): monster for monster in monsters}
    if len(keys) < len(monsters):
        twice = next(monster for monster in monsters if keys[fold(monster.name)] is not monster)
        raise Refusal(f"{twice.name} is there twice. Give each its own name.")
    if not overwrite and (held := [bestiary[key].name for key in keys if key in bestiary]):
        raise Refusal(f"The bestiary already has {', '.join(held[:10])}. Add replace:True to overwrite.")
    for key, monster in keys.items():
        bestiary[key] = monster


def spawn(
    table: Table,
    monster: Monster,
    count: int,
    *,
    hit_points: Sequence[int] = (),
    side: str = FOES,
    hidden: bool = False,
) -> list[tuple[Combatant, Roll | None]]:
    """Make monsters for this channel's fight. Return each with the roll that gave its hit points."""
    fight = table.fight
    within("The count", count, (1, limits.COMBATANTS))
    names = name_monsters(fight, combatant_name(monster.name), count, hidden=hidden)
    side = fight.side_called(side)

    notation = hit_point_dice(monster)
    within("The number of dice for hit points", parse(notation).dice, (0, limits.HIT_POINT_DICE))

    # Equipping is the slow part, so it is done once.
    pattern = new_monster(fight.rules, monster).with_bout(side=side, hidden=hidden, provisional=hidden)
    made = []
    for nth, name in enumerate(names):
        rolled = None if hit_points else roll(notation, table.dice)
        hp = rolled.total if rolled else hit_points[nth]
        hp = within("Hit points", max(hp, 1) if rolled and rolled.expression.dice else hp, limits.HIT_POINTS)
        made.append((replace(pattern, id=table.records.new_id(), name=name, hp=hp, max_hp=hp), rolled))
    return made
