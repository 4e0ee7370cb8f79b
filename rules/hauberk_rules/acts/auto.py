"""Turns that play themselves, by the forecast's tactics and through the real acts."""

from hauberk_rules import limits
from hauberk_rules.acts.acts import PLAIN, Attack
from hauberk_rules.acts.perform import perform
from hauberk_rules.acts.tactics import Tactics, worth_casting
from hauberk_rules.acts.together import workload
from hauberk_rules.turns.fight import Fight
from hauberk_rules.turns.morale import check_morale, wavering


def play_on(fight: Fight) -> None:
    """Play until the turn is someone's to take by hand, or it has beaten a side.

    With nobody to play by hand, that is one round. It also stops at the most that one command may do.
    """
    if not can_play_on(fight):
        return
    on_auto = (one for one in fight.in_view if one.bout.auto)
    tactics = Tactics(fight, {one.id: worth_casting(fight.rules, one, magic=one.monster) for one in on_auto})
    round_, decided, work = fight.encounter.round, fight.decided, 0.0
    while can_play_on(fight) and (who := fight.current) and (decided or not fight.decided):
        if fight.encounter.round > round_ + 1 or (fight.encounter.round > round_ and not _by_hand(fight)):
            return
        if shaken := [one for one in wavering(fight, who.bout.side) if one.bout.auto]:
            check_morale(fight, shaken)
            who = fight.combatants[who.id]
        turn = fight.encounter.round, fight.encounter.slot
        if choice := tactics.choose(who):
            act, chosen = choice
            blows, steps = workload(fight, who, act) if isinstance(act, Attack) else (len(chosen), 0)
            before, work = work, work + max(blows / limits.BLOWS_AT_ONCE, steps / limits.STEPS_AT_ONCE)
            if before and work > 1:
                return
            perform(fight, who, act, chosen)
        if turn == (fight.encounter.round, fight.encounter.slot) and fight.can_go_on():
            fight.end_turn()


def work_on_auto(fight: Fight) -> int:
    """About how many blows and steps it would take to play on."""
    on_auto = (one for one in fight.in_view if one.bout.auto) if can_play_on(fight) else ()
    return sum(sum(workload(fight, one, PLAIN)) for one in on_auto)


def can_play_on(fight: Fight) -> bool:
    """Whether it is the turn of someone on auto."""
    return bool((who := fight.current) and who.bout.auto and fight.can_go_on())


def _by_hand(fight: Fight) -> bool:
    return any(one.able and not one.bout.auto for one in fight.in_view)
