"""Coming into a fight, and going out of it."""

from hauberk_rules import limits
from hauberk_rules.combatants.combatant import IDLE, Bout, Combatant, Downtime
from hauberk_rules.errors import Refusal
from hauberk_rules.harm.effects import shifted
from hauberk_rules.records import replace
from hauberk_rules.turns.fight import Fight


def join(fight: Fight, *newcomers: Combatant) -> None:
    """Bring combatants in, with whatever effects they carry."""
    encounter = fight.encounter
    if len(encounter.roster) + len(newcomers) > limits.COMBATANTS:
        raise Refusal(f"An encounter holds at most {limits.COMBATANTS} combatants.")
    for seat, newcomer in enumerate(newcomers, encounter.seats):
        recollection = None if newcomer.monster else newcomer.recollect()
        effects = shifted(newcomer.bout.effects, max(encounter.round - 1, 0))
        seated = newcomer.with_bout(
            channel=encounter.channel, seat=seat, recollection=recollection, effects=effects
        )
        fight.combatants[newcomer.id] = replace(seated, downtime=Downtime())
    ids = tuple(newcomer.id for newcomer in newcomers)
    fight.encounter = replace(
        fight.encounter, roster=encounter.roster + ids, seats=encounter.seats + len(ids)
    )
    if encounter.round:
        fight.give_slots(ids)


def leave(fight: Fight, combatant: Combatant) -> None:
    """Take one out. A monster is gone for good."""
    if combatant.monster:
        del fight.combatants[combatant.id]
    else:
        fight.combatants[combatant.id] = once_out(fight, combatant)


def once_out(fight: Fight, character: Combatant) -> Combatant:
    """As it would be if it left now: bound, and with its wounds, its wear and its lasting effects."""
    lasting = (effect for effect in character.bout.effects if effect.lasting)
    kept = Bout(
        stance=fight.rules.kept_stance(character), effects=shifted(lasting, min(1 - fight.encounter.round, 0))
    )
    return replace(character, bout=kept, activity=IDLE)


def remove(fight: Fight, combatant: Combatant) -> None:
    encounter = fight.encounter
    leave(fight, combatant)
    fight.encounter = replace(
        fight.encounter,
        roster=tuple(id_ for id_ in encounter.roster if id_ != combatant.id),
        faces={key: face for key, face in encounter.faces.items() if key != combatant.id},
        totals={key: total for key, total in encounter.totals.items() if key != combatant.id},
    )
    if encounter.round:
        fight.reschedule(combatant, [])
