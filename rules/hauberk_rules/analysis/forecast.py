"""How a fight is likely to end, found by playing it out with the real rules."""

from collections import Counter
from collections.abc import Callable
from math import sqrt

from msgspec import Struct

from hauberk_rules.acts.acts import Attack, Cast
from hauberk_rules.acts.perform import carry_out
from hauberk_rules.acts.tactics import Tactics, worth_casting
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.dice import Dice
from hauberk_rules.errors import Refusal
from hauberk_rules.gear.repair import bill
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.turns.encounter import Encounter
from hauberk_rules.turns.fight import Fight
from hauberk_rules.turns.morale import check_morale, wavering

MOST_ROUNDS = 100
MARGIN = 0.02
ENOUGH = 2_400  # fights, to know even a toss-up within that margin
FEWEST = 400  # fights, which give any chance within 5 points

_LOOK_EVERY = 100

_PLAIN = Attack()


class Prospect(Struct):
    """One character's lot, summed over all the fights."""

    fell: int = 0
    died: int = 0
    repair_hours: int = 0


class Forecast(Struct, frozen=True):
    fights: int
    wins: dict[str, int]  # by side; the fights left over were undecided
    rounds: dict[int, int]  # how many fights lasted so many more rounds, this one included
    characters: dict[str, Prospect]

    def margin(self, count: int) -> float:
        """Half the width of the 95% Agresti-Coull interval, which stays honest near 0 and 1."""
        share = (count + 2) / (self.fights + 4)
        return 1.96 * sqrt(share * (1 - share) / (self.fights + 4))

    def within(self, margin: float) -> bool:
        """Whether each side's chance to win is known so closely."""
        return self.fights >= FEWEST and all(self.margin(wins) <= margin for wins in self.wins.values())

    def rounds_by(self, share: float) -> int:
        """The number of rounds within which this share of the fights had ended."""
        ended = 0
        for rounds in sorted(self.rounds):
            if (ended := ended + self.rounds[rounds]) >= share * self.fights:
                break
        return rounds


def forecast(
    rules: Ruleset,
    encounter: Encounter,
    roster: list[Combatant],
    dice: Dice,
    fights: int,
    in_time: Callable[[], bool] = lambda: True,
    *,
    magic: bool = True,
    margin: float = 0,
) -> Forecast:
    """Play the encounter out so many times, or until it is known within the margin, or time is up."""
    if len(sides := _standing(roster)) < 2:
        raise Refusal("A forecast needs two sides with someone standing. Add the missing side first.")
    start = {combatant.id: _ready(rules, combatant) for combatant in roster}
    repertoires = {id_: worth_casting(rules, one, magic=magic) for id_, one in start.items()}
    wins = dict.fromkeys(sides, 0)
    rounds: Counter[int] = Counter()
    prospects = {one.id: Prospect() for one in roster if not (one.monster or one.dead)}
    characters = {start[id_].name: prospect for id_, prospect in prospects.items()}
    for played in range(1, fights + 1):
        fight = Fight(rules, dice, encounter, dict(start), lambda event: None)
        if winner := play_out(fight, repertoires):
            wins[winner] += 1
        rounds[min(fight.encounter.round - max(encounter.round, 1) + 1, MOST_ROUNDS)] += 1
        for id_, prospect in prospects.items():
            after = fight.combatants[id_]
            prospect.fell += after.status != "up"
            prospect.died += after.dead
            prospect.repair_hours += sum(job.hours for job in bill(rules, after).values())
        seen = Forecast(played, wins, dict(rounds), characters)
        if (played % _LOOK_EVERY == 0 and seen.within(margin)) or not in_time():
            break
    return seen


def play_out(fight: Fight, repertoires: dict[str, list[Cast]]) -> str | None:
    """Fight by the stated tactics, and return the side left standing."""
    last_round = max(fight.encounter.round, 1) + MOST_ROUNDS - 1
    tactics, upsets = Tactics(fight, repertoires), -1
    has_morale = any(one.morale is not None for one in fight.roster)
    while fight.encounter.round <= last_round:
        if upsets != fight.upsets:  # someone has fallen or risen, from whatever cause
            for side in _standing(fight.roster) if has_morale else ():
                check_morale(fight, wavering(fight, side))
            upsets = fight.upsets
            if len(sides := _standing(fight.roster)) < 2:
                return next(iter(sides), None)
        before = fight.encounter
        if (who := fight.current) and (choice := tactics.choose(who)):
            carry_out(fight, who, *choice)
            if upsets != fight.upsets or fight.encounter is not before:
                continue
        try:
            fight.end_turn()
        except Refusal:  # all who are left are held or asleep for good
            break
    return None


def _ready(rules: Ruleset, combatant: Combatant) -> Combatant:
    """Come out of hiding, and leave a stance that allows no attack, whether in force or due next round."""
    combatant = combatant.with_bout(recollection=None)  # which nobody will be told
    bout = combatant.bout
    settled = combatant.with_bout(stance=bout.next_stance or bout.stance, next_stance=None, hidden=False)
    return settled.with_bout(stance=None) if rules.attack_obstacle(settled, _PLAIN) else settled


def _standing(roster: list[Combatant]) -> list[str]:
    return list(dict.fromkeys(one.bout.side for one in roster if one.status == "up"))
