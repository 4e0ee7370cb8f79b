"""How a fight is likely to end, found by playing it out with the real rules."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from math import ceil, sqrt
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from hauberk_rules.analysis.difficulty import Difficulty, Outcome, as_bad_as, possible
from hauberk_rules.characters.repair import bill
from hauberk_rules.combat.autoplay import play, worth_casting
from hauberk_rules.combat.roster import join, remove
from hauberk_rules.combat.spawning import Newcomers, spawn
from hauberk_rules.combat.turns import Fight
from hauberk_rules.dice import Dice, seeded_dice
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Event
from hauberk_rules.model import replace
from hauberk_rules.model.actions import PLAIN
from hauberk_rules.model.combatant import PARTY, Combatant
from hauberk_rules.model.encounter import Encounter
from hauberk_rules.ruleset import Ruleset

MOST_ROUNDS = 100
MARGIN, SHARP_MARGIN = 0.05, 0.02

_FEWEST = 60  # fights; no chance is known within 5 points from much fewer
_MOST_FOR_A_WORD = 1_000  # on a boundary, no number of fights would make it sure
_CLOSE = 0.03  # so near a boundary, either word will do
_BATCH_SECONDS = 0.5  # so that a batch is a short job
_Z = 1.96  # for 95% confidence
_FORGET = deque[Event](maxlen=0).append


class Matchup(Struct, frozen=True):
    """A fight to play out. Any newcomers are rolled afresh each time."""

    rules: Ruleset
    encounter: Encounter
    roster: list[Combatant]
    coming: tuple[Newcomers, ...] = ()
    leaving: tuple[str, ...] = ()  # ids

    @property
    def everyone(self) -> list[Combatant]:
        """With one of each kind of newcomer."""
        staying = (one for one in self.roster if one.id not in self.leaving)
        return [*staying, *(each.pattern for each in self.coming)]

    def sides(self) -> list[str]:
        """Those that could win, the party first, or a refusal if that is settled.

        If the party is not among them, a side with a character takes its place.
        """
        sides = _unbeaten(sorted(self.everyone, key=lambda one: (one.state.side != PARTY, one.monster)))
        if len(sides) < 2:
            raise Refusal(
                "A forecast needs two sides with someone standing, other than helpless monsters. "
                "Add the missing side first."
            )
        return sides


class Forecast(Struct, frozen=True):
    """Sums over some fights. Two forecasts of one encounter add up to a better one."""

    fights: int = 0
    wins: dict[str, int] = {}  # by side, the party first; the fights left over were undecided
    rounds: dict[int, int] = {}  # how many fights lasted so many more rounds, this one included
    outcomes: dict[Outcome, int] = {}
    fell: dict[str, int] = {}  # this and the rest are by character
    lost: dict[str, int] = {}
    repair_hours: dict[str, int] = {}

    def __add__(self, other: "Forecast") -> "Forecast":
        (fights, *counts), (more, *others) = astuple(self), astuple(other)
        return Forecast(fights + more, *map(_summed, counts, others))

    @property
    def margin(self) -> float:
        """Half the width of the widest 95% Agresti-Coull interval, which stays honest near 0 and 1."""
        counts = (*self.wins.values(), *(as_bad_as(self.outcomes, bad) for bad in Outcome))
        shares = ((each + 2) / (self.fights + 4) for each in counts)
        return _Z * sqrt(max(share * (1 - share) for share in shares) / (self.fights + 4))

    @property
    def words(self) -> tuple[Difficulty, Difficulty]:
        """The mildest and the worst that it could yet prove to be."""
        return possible(self.outcomes, _CLOSE)

    def enough(self, margin: float) -> int:
        """How many fights to have played before asking again. No more, once the word and margin are sure."""
        if self.fights < _FEWEST:
            return _FEWEST
        if self.margin > margin:
            # The estimate is rough at first, so it is only trusted so far.
            return min(ceil((self.fights + 4) * (self.margin / margin) ** 2) + 10, 3 * self.fights)
        mildest, worst = self.words
        return self.fights if mildest == worst else min(self.fights + _FEWEST, _MOST_FOR_A_WORD)

    def rounds_by(self, share: float) -> int:
        """The number of rounds within which this share of the fights had ended."""
        ended = 0
        for rounds in sorted(self.rounds):
            ended += self.rounds[rounds]
            if ended >= share * self.fights:
                break
        return rounds


def forecast(matchup: Matchup, dice: Iterable[Dice], *, magic: bool = True) -> Forecast:
    """Play the fight out once with each set of dice."""
    rules, encounter, sides = matchup.rules, matchup.encounter, matchup.sides()
    start = {one.id: _ready(rules, one) for one in matchup.roster}
    coming = [replace(each, pattern=_ready(rules, each.pattern)) for each in matchup.coming]
    known = {
        id_: worth_casting(rules, one, magic=magic)
        for id_, one in start.items()
        if id_ not in matchup.leaving
    }
    theirs = [worth_casting(rules, each.pattern, magic=magic) for each in coming]
    living = [one for one in matchup.roster if not _is_lost(one, beaten=False)]
    characters = [one for one in living if not one.monster]
    ours = [one for one in living if one.state.side == sides[0]]
    party = [one.id for one in ours if not one.monster] or [one.id for one in ours]
    standing = [id_ for id_ in {*party, *(one.id for one in characters)} if start[id_].status == "up"]

    wins, rounds, outcomes = dict.fromkeys(sides, 0), Counter[int](), Counter[Outcome]()
    fell, lost, repair_hours = ({one.name: 0 for one in characters} for _ in range(3))
    for own in dice:
        fight, repertoires = _Trial(rules, own, encounter, start, standing), dict(known)
        for id_ in matchup.leaving:
            remove(fight, fight.combatants[id_])
        for each, repertoire in zip(coming, theirs, strict=True):
            repertoires |= dict.fromkeys(fight.bring(each), repertoire)
        play(fight, repertoires, fight.undecided)

        left = _unbeaten(fight.roster)
        if len(left) == 1:
            wins[left[0]] += 1
        rounds[min(fight.encounter.round - max(encounter.round, 1) + 1, MOST_ROUNDS)] += 1
        after = [fight.combatants[one.id] for one in (*characters, *ours)]
        gone = {one.id for one in after if _is_lost(one, beaten=one.state.side not in left)}
        fallen = fight.fallen() | gone
        outcomes[_outcome(party, fallen, gone, won=left == sides[:1])] += 1
        for one in after[: len(characters)]:
            fell[one.name] += one.id in fallen
            lost[one.name] += one.id in gone
            repair_hours[one.name] += sum(job.hours for job in bill(rules, one).values())
    return Forecast(rounds.total(), wins, dict(rounds), dict(outcomes), fell, lost, repair_hours)


def _is_lost(one: Combatant, *, beaten: bool) -> bool:
    """Dead, turned to stone, or left lying where their side was beaten."""
    helpless = one.marked("helpless")
    return one.dead or bool(helpless and helpless.lasting) or (beaten and one.status == "down")


def _outcome(party: list[str], fallen: set[str], lost: set[str], *, won: bool) -> Outcome:
    if lost.intersection(party):
        return Outcome.SOMEONE_LOST
    if not won:
        return Outcome.NOT_WON
    return Outcome.SOMEONE_FELL if fallen.intersection(party) else Outcome.UNSCATHED


class Batch(Struct, frozen=True):
    key: int  # which of several matchups it was
    played: Forecast
    seeds: list[int]  # one for each fight
    seconds: float


def play_batch(
    key: int, matchup: Matchup, seeds: list[int], clock: Callable[[], float], *, magic: bool
) -> Batch:
    """Play a fight for as many of the seeds as there is time for, and for one at least."""
    start = clock()

    def dice() -> Iterator[Dice]:
        for seed in seeds:
            yield seeded_dice(seed)
            if clock() >= start + _BATCH_SECONDS:
                return

    played = forecast(matchup, dice(), magic=magic)
    return Batch(key, played, seeds[: played.fights], clock() - start)


class _Trial(Fight):
    """A fight that goes no further once one side is left, or its rounds have run out."""

    def __init__(
        self,
        rules: Ruleset,
        dice: Dice,
        encounter: Encounter,
        start: dict[str, Combatant],
        watched: list[str],
    ) -> None:
        super().__init__(rules, dice, encounter, dict(start), _FORGET)
        self._last_round = max(encounter.round, 1) + MOST_ROUNDS - 1
        self._counted, self._decided = 0, False  # as of so many status changes
        self._watched, self._fallen = watched, set[str]()
        self._ids = map("new {}".format, count())

    def bring(self, coming: Newcomers) -> list[str]:
        made = [one for one, _ in spawn(self, coming, self._ids.__next__)[1]]
        join(self, *made, where=coming.where)
        return [one.id for one in made]

    def fallen(self) -> set[str]:
        """Those of the watched who have been down, even if they are up again."""
        self._fallen.update(id_ for id_ in self._watched if self.combatants[id_].hp <= 0)
        return self._fallen

    def can_go_on(self) -> bool:
        return self.undecided() and super().can_go_on()

    def undecided(self) -> bool:
        if self._counted != self.status_changes:
            self._counted, self._decided = self.status_changes, self.decided
            self.fallen()
        return not self._decided and self.encounter.round <= self._last_round


def _ready(rules: Ruleset, combatant: Combatant) -> Combatant:
    """Come out of hiding, and leave a stance that allows no attack, whether in force or due next round."""
    combatant = combatant.with_state(last_seen=None)  # which nobody will be told
    state = combatant.state
    settled = combatant.with_state(stance=state.next_stance or state.stance, next_stance=None, hidden=False)
    return settled.with_state(stance=None) if rules.attack_obstacle(settled, PLAIN) else settled


def _unbeaten(roster: Iterable[Combatant]) -> list[str]:
    return list({one.state.side: None for one in roster if not one.beaten})


def _summed(counts: dict[Any, int], others: dict[Any, int]) -> dict[Any, int]:
    return counts | {key: counts.get(key, 0) + each for key, each in others.items()}
