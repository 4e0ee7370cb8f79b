"""Turns that play themselves, by the forecast's tactics and through the real acts."""

from hauberk_rules.acts.perform import perform
from hauberk_rules.acts.tactics import Tactics, worth_casting
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.turns.fight import Fight
from hauberk_rules.turns.morale import check_morale, wavering


def play_on(fight: Fight) -> None:
    """Play until the turn is someone's to take by hand, or it has beaten a side.

    With nobody to play by hand, that is one round. It also pauses once the command's budget is spent.
    """
    if not can_play_on(fight):
        return
    on_auto = (one for one in fight.in_view if one.bout.auto)
    tactics = Tactics(fight, {one.id: worth_casting(fight.rules, one, magic=one.monster) for one in on_auto})
    round_, decided = fight.encounter.round, fight.decided
    while can_play_on(fight) and (who := fight.current) and (decided or not fight.decided):
        if fight.encounter.round > round_ + 1 or (fight.encounter.round > round_ and not _by_hand(fight)):
            return
        if fight.budget.pauses():
            return
        with fight.budget.automatic():
            _play_turn(fight, who, tactics)


def _play_turn(fight: Fight, who: Combatant, tactics: Tactics) -> None:
    if shaken := [one for one in wavering(fight, who.bout.side) if one.bout.auto]:
        check_morale(fight, shaken)
        who = fight.combatants[who.id]
    turn = fight.encounter.round, fight.encounter.slot
    if choice := tactics.choose(who):
        perform(fight, who, *choice)
    if turn == (fight.encounter.round, fight.encounter.slot) and fight.can_go_on():
        fight.end_turn()


def can_play_on(fight: Fight) -> bool:
    """Whether it is the turn of someone on auto."""
    return bool((who := fight.current) and who.bout.auto and fight.can_go_on())


def _by_hand(fight: Fight) -> bool:
    return any(one.able and not one.bout.auto for one in fight.in_view)
