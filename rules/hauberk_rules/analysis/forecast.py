"""How a fight is likely to end, found by playing it out with the real rules."""

from collections import Counter
from collections.abc import Callable
from math import sqrt

from msgspec import Struct

from hauberk_rules.acts.actions import attack
from hauberk_rules.acts.attack import attack_bar
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.dice import Dice
from hauberk_rules.errors import Refusal
from hauberk_rules.gear.repair import bill
from hauberk_rules.ruleset import Attack, Ruleset
from hauberk_rules.turns.encounter import Encounter
from hauberk_rules.turns.fight import Fight

TACTICS = (
    "Everyone attacks a standing enemy chosen at random, from the front, with the weapon in hand. "
    "They keep their stance unless it allows no attack. Nobody heals, casts or flees."
)
MOST_ROUNDS = 100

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
) -> Forecast:
    """Play the encounter out so many times, or as many as there is time for."""
    if len(sides := _standing(roster)) < 2:
        raise Refusal("A forecast needs two sides with someone standing. Add the missing side first.")
    start = {combatant.id: _ready(rules, combatant) for combatant in roster}
    wins = dict.fromkeys(sides, 0)
    rounds: Counter[int] = Counter()
    prospects = {combatant.id: Prospect() for combatant in roster if not combatant.monster}
    while rounds.total() < fights and (not rounds or in_time()):
        fight = Fight(rules, dice, encounter, dict(start))
        if winner := play_out(fight):
            wins[winner] += 1
        rounds[min(fight.encounter.round - max(encounter.round, 1) + 1, MOST_ROUNDS)] += 1
        for id_, prospect in prospects.items():
            after = fight.combatants[id_]
            prospect.fell += after.status != "up"
            prospect.died += after.dead
            prospect.repair_hours += sum(job.hours for job in bill(rules, after).values())
    characters = {start[id_].name: prospect for id_, prospect in prospects.items()}
    return Forecast(rounds.total(), wins, dict(rounds), characters)


def play_out(fight: Fight) -> str | None:
    """Fight by the stated tactics, and return the side left standing."""
    enemies = _enemies(fight.roster)
    last_round = max(fight.encounter.round, 1) + MOST_ROUNDS - 1
    while fight.encounter.round <= last_round:
        slot, attacker = fight.encounter.slot, fight.current
        unspent = slot and attacker and not slot.touch and slot.nth not in attacker.activity.spent
        if attacker and unspent and not attack_bar(fight.rules, attacker, _PLAIN):
            targets = enemies[attacker.bout.side]
            target = targets[fight.dice(len(targets)) - 1]
            attack(fight, attacker, fight.combatants[target], _PLAIN)
            if fight.combatants[target].status != "up":
                enemies = _enemies(fight.roster)
                if len(enemies) == 1:
                    return attacker.bout.side
        fight.events.clear()
        try:
            fight.end_turn()
        except Refusal:  # all who are left are held or asleep for good
            break
    return None


def _ready(rules: Ruleset, combatant: Combatant) -> Combatant:
    """Leave a stance that allows no attack, whether it is in force or due next round."""
    bout = combatant.bout
    settled = combatant.with_bout(stance=bout.next_stance or bout.stance, next_stance=None)
    return settled.with_bout(stance=None) if rules.attack_bar(settled, _PLAIN) else settled


def _standing(roster: list[Combatant]) -> dict[str, list[str]]:
    sides: dict[str, list[str]] = {}
    for combatant in roster:
        if combatant.status == "up":
            sides.setdefault(combatant.bout.side, []).append(combatant.id)
    return sides


def _enemies(roster: list[Combatant]) -> dict[str, list[str]]:
    sides = _standing(roster)
    return {side: [id_ for other, ids in sides.items() if other != side for id_ in ids] for side in sides}
