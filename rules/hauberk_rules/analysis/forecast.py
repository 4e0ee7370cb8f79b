"""How a fight is likely to end, found by playing it out with the real rules."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from math import ceil, sqrt
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from hauberk_rules.characters.repair import bill
from hauberk_rules.combat.autoplay import play, worth_casting
from hauberk_rules.combat.turns import Fight
from hauberk_rules.dice import Dice, seeded_dice
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Event
from hauberk_rules.model.actions import PLAIN
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.encounter import Encounter
from hauberk_rules.ruleset import Ruleset

MOST_ROUNDS = 100
MARGIN = 0.02
FEWEST = 400  # fights, which give any chance within 5 points

_BATCH_SECONDS = 0.5  # so that a batch is a short job
_Z = 1.96  # for 95% confidence
_FORGET = deque[Event](maxlen=0).append


class Forecast(Struct, frozen=True):
    """Sums over some fights. Two forecasts of one encounter add up to a better one."""

    fights: int = 0
    wins: dict[str, int] = {}  # by side; the fights left over were undecided
    rounds: dict[int, int] = {}  # how many fights lasted so many more rounds, this one included
    fell: dict[str, int] = {}  # this and the rest are by character
    died: dict[str, int] = {}
    repair_hours: dict[str, int] = {}

    def __add__(self, other: "Forecast") -> "Forecast":
        (fights, *counts), (more, *others) = astuple(self), astuple(other)
        return Forecast(fights + more, *map(_summed, counts, others))

    def margin(self, count: int) -> float:
        """Half the width of the 95% Agresti-Coull interval, which stays honest near 0 and 1."""
        share = (count + 2) / (self.fights + 4)
        return _Z * sqrt(share * (1 - share) / (self.fights + 4))

    @property
    def enough(self) -> int:
        """How many fights it takes to know each side's chance within the margin, going by those so far."""
        if self.fights < FEWEST:
            return FEWEST
        widest = max(map(self.margin, self.wins.values()))
        return max(ceil((self.fights + 4) * (widest / MARGIN) ** 2) - 4, FEWEST)

    def rounds_by(self, share: float) -> int:
        """The number of rounds within which this share of the fights had ended."""
        ended = 0
        for rounds in sorted(self.rounds):
            ended += self.rounds[rounds]
            if ended >= share * self.fights:
                break
        return rounds


def forecast(
    rules: Ruleset, encounter: Encounter, roster: list[Combatant], dice: Iterable[Dice], *, magic: bool = True
) -> Forecast:
    """Play the encounter out once with each set of dice."""
    wins = dict.fromkeys(contenders(roster), 0)
    start = {combatant.id: _ready(rules, combatant) for combatant in roster}
    repertoires = {id_: worth_casting(rules, one, magic=magic) for id_, one in start.items()}
    characters = {one.name: one.id for one in roster if not (one.monster or one.dead)}
    fell, died, repair_hours = (dict.fromkeys(characters, 0) for _ in range(3))
    rounds: Counter[int] = Counter()
    for own in dice:
        fight = _Trial(rules, own, encounter, start)
        play(fight, repertoires, fight.undecided)
        sides = _standing(fight.roster)
        if len(sides) == 1:
            wins[sides[0]] += 1
        rounds[min(fight.encounter.round - max(encounter.round, 1) + 1, MOST_ROUNDS)] += 1
        for name, id_ in characters.items():
            after = fight.combatants[id_]
            fell[name] += after.status != "up"
            died[name] += after.dead
            repair_hours[name] += sum(job.hours for job in bill(rules, after).values())
    return Forecast(rounds.total(), wins, dict(rounds), fell, died, repair_hours)


def contenders(roster: list[Combatant]) -> list[str]:
    """The sides that could win, or a refusal if that is settled."""
    sides = _standing(roster)
    if len(sides) < 2:
        raise Refusal("A forecast needs two sides with someone standing. Add the missing side first.")
    return sides


class Batch(Struct, frozen=True):
    played: Forecast
    seeds: list[int]  # one for each fight
    seconds: float


def play_batch(
    rules: Ruleset,
    encounter: Encounter,
    roster: list[Combatant],
    clock: Callable[[], float],
    seeds: list[int],
    *,
    magic: bool,
) -> Batch:
    """Play a fight for as many of the seeds as there is time for, and for one at least."""
    start = clock()

    def dice() -> Iterator[Dice]:
        for seed in seeds:
            yield seeded_dice(seed)
            if clock() >= start + _BATCH_SECONDS:
                return

    played = forecast(rules, encounter, roster, dice(), magic=magic)
    return Batch(played, seeds[: played.fights], clock() - start)


class _Trial(Fight):
    """A fight that goes no further once one side is left, or its rounds have run out."""

    def __init__(self, rules: Ruleset, dice: Dice, encounter: Encounter, start: dict[str, Combatant]) -> None:
        super().__init__(rules, dice, encounter, dict(start), _FORGET)
        self._last_round = max(encounter.round, 1) + MOST_ROUNDS - 1
        self._counted, self._decided = 0, False  # as of so many status changes

    def can_go_on(self) -> bool:
        return self.undecided() and super().can_go_on()

    def undecided(self) -> bool:
        if self._counted != self.status_changes:
            self._counted, self._decided = self.status_changes, len(_standing(self.combatants.values())) < 2
        return not self._decided and self.encounter.round <= self._last_round


def _ready(rules: Ruleset, combatant: Combatant) -> Combatant:
    """Come out of hiding, and leave a stance that allows no attack, whether in force or due next round."""
    combatant = combatant.with_state(last_seen=None)  # which nobody will be told
    state = combatant.state
    settled = combatant.with_state(stance=state.next_stance or state.stance, next_stance=None, hidden=False)
    return settled.with_state(stance=None) if rules.attack_obstacle(settled, PLAIN) else settled


def _standing(roster: Iterable[Combatant]) -> list[str]:
    return list({one.state.side: None for one in roster if one.status == "up"})


def _summed(counts: dict[Any, int], others: dict[Any, int]) -> dict[Any, int]:
    return counts | {key: counts.get(key, 0) + count for key, count in others.items()}
