"""Morale, and the experience that a fight is worth."""

from hauberk_rules.characters.loot import heaped, trimmed
from hauberk_rules.combat.ammunition import recovered
from hauberk_rules.combat.ground import can_move
from hauberk_rules.combat.turns import Fight
from hauberk_rules.data.monsters import experience
from hauberk_rules.events import Fled, MoraleChecked
from hauberk_rules.language.traits import traits
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import FOES, PARTY, Combatant
from hauberk_rules.model.items import Item
from hauberk_rules.names import fold


def can_flee(one: Combatant) -> bool:
    return one.morale is not None and can_move(one)


def check_morale(fight: Fight, monsters: list[Combatant], bonus: int = 0) -> None:
    """One 2d10 serves all of a kind, and holds at or under the rating."""
    kinds: dict[tuple[str, int], list[Combatant]] = {}
    for one in filter(can_flee, monsters):
        kinds.setdefault((fold(one.kind or one.name), (one.morale or 0) + bonus), []).append(one)
    rolls = {kind: fight.roll("2d10") for kind in dict.fromkeys(kind for kind, _ in kinds)}
    for (kind, rating), alike in kinds.items():
        rolled = rolls[kind]
        held = rolled.total <= rating
        seen = [one for one in alike if not one.state.hidden] or alike
        fight.tell(MoraleChecked(seen[0], rolled, rating, held, len(seen) > 1))
        for one in alike:
            after = one.with_state(morale_checked=True, out=None if held else "fled")
            if not held:
                fight.tell(Fled(after))
            fight.update(after)


def wavering(fight: Fight, side: str) -> list[Combatant]:
    """Those who are due to check, and could run."""
    return list(filter(can_flee, due_to_check(fight, side)))


def due_to_check(fight: Fight, side: str) -> list[Combatant]:
    """Those who have yet to check, once their side has fallen to half its number."""
    heads = fight.ground.heads
    if 2 * heads.standing[side] > heads.members[side]:
        return []
    standing = (one for one in fight.in_view if one.state.side == side and one.status == "up")
    return [one for one in standing if one.morale is not None and not one.state.morale_checked]


def worth(monster: Combatant) -> int:
    return experience(*monster.might) if monster.xp is None else monster.xp


def spoils(fight: Fight) -> tuple[int, list[Combatant]]:
    """What the beaten foes are worth, and the characters who share it."""
    total = fight.encounter.earned + sum(map(worth, beaten_foes(fight)))
    return total, [one for one in fight.roster if not (one.monster or one.dead or one.state.side == FOES)]


def beaten_foes(fight: Fight) -> list[Combatant]:
    """The helpless count once nobody is left to fight for them."""
    foes = filter(_is_beaten_foe, fight.roster)
    return [one for one in foes if one.status != "up" or fight.beaten(one.state.side)]


def keep_spoils(fight: Fight, leaver: Combatant) -> None:
    """A beaten foe who is cleared away still counts at the end, and is still looted."""
    if _is_beaten_foe(leaver):
        encounter = fight.encounter
        dropped = trimmed(heaped((*encounter.dropped, *belongings(leaver))))
        fight.encounter = replace(encounter, earned=encounter.earned + worth(leaver), dropped=dropped)


def belongings(foe: Combatant) -> list[Item]:
    """What a beaten foe leaves, with what it threw: all but its own hide. One who fled leaves nothing."""
    if foe.status == "fled":
        return []
    return [item for item in recovered(foe).items if item.quantity and not item.natural]


def regenerating(fight: Fight) -> list[Combatant]:
    """The foes who count as beaten, but would be up again."""
    return [
        one
        for one in fight.roster
        if _is_beaten_foe(one) and one.status == "down" and traits(one).regenerates
    ]


def _is_beaten_foe(one: Combatant) -> bool:
    state = one.state
    return one.monster and one.beaten and state.side != PARTY and not (state.hidden or state.summoner)
