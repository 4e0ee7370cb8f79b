"""How many of one kind make a fight easy, fair, hard or deadly, found by bisection."""

from collections.abc import Mapping

from msgspec import Struct

from hauberk_rules.analysis.difficulty import BOUNDARIES, Difficulty, Outcome, as_bad_as, likeliest, possible
from hauberk_rules.analysis.forecast import Forecast, Matchup
from hauberk_rules.combat.ammunition import recovered
from hauberk_rules.combat.ground import STEP, extent, rank_of
from hauberk_rules.combat.roster import Arrival
from hauberk_rules.combat.spawning import Newcomers
from hauberk_rules.dice import parse
from hauberk_rules.dice.tree import bounds
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import IDLE, PARTY, Combatant, FightState
from hauberk_rules.model.items import Coin, Thing

MOST_FIGHTS = 200  # with any one number, which on a boundary would never be sure

_CLOSE = 0.05
_FEWEST_MORE = 6


class Span(Struct, frozen=True):
    """The numbers that make one word."""

    least: int
    most: int

    @property
    def middle(self) -> int:
        return (self.least + self.most) // 2


class Search(Struct, frozen=True):
    """It takes more to be no easier. The three boundaries are sought together, so each fight serves all."""

    first: int  # the number to try first
    most: int
    most_fights: int = MOST_FIGHTS

    def wanted(self, seen: Mapping[int, Forecast]) -> dict[int, int]:
        """The numbers to try next, and how many fights each should then have had. None, once it is done."""
        unsure = {number for word in BOUNDARIES if (number := self._bisect(seen, word)[2])}
        played = {number: seen.get(number, Forecast()).fights for number in sorted(unsure)}
        return {
            number: min(fights + max(fights // 4, _FEWEST_MORE), self.most_fights)
            for number, fights in played.items()
        }

    def spans(self, seen: Mapping[int, Forecast]) -> dict[Difficulty, Span]:
        """As far as is known. One more may turn fair into deadly, and then no number is hard."""
        found = {word: self._bisect(seen, word) for word in BOUNDARIES}
        spans, least = {}, 1
        for word, worse in zip(Difficulty, BOUNDARIES, strict=False):
            most, beyond, _ = found[worse]
            if least <= most:
                spans[word] = Span(least, most)
            if beyond is None:
                return spans
            least = beyond
        # It has no end, so it is given the width of the one before, to keep its middle off the boundary.
        before = spans.get(Difficulty.HARD)
        width = before.most - before.least + 1 if before else 0
        return spans | {Difficulty.DEADLY: Span(least, min(least + width, self.most))}

    def _bisect(self, seen: Mapping[int, Forecast], word: Difficulty) -> tuple[int, int | None, int | None]:
        """The most known to be milder than the word, the fewest known to reach it, and any in doubt."""
        milder, reaching = 0, None
        while milder + 1 < (reaching or self.most + 1):
            number = (milder + reaching) // 2 if reaching else min(2 * milder or self.first, self.most)
            mildest, worst = self._words(seen.get(number, Forecast()))
            if mildest >= word:
                reaching = number
            elif worst < word:
                milder = number
            else:
                return milder, reaching, number
        return milder, reaching, None

    def _words(self, seen: Forecast) -> tuple[Difficulty, Difficulty]:
        if seen.fights >= self.most_fights:
            return likeliest(seen.outcomes), likeliest(seen.outcomes)
        return possible(seen.outcomes, _CLOSE)


def trend(seen: Mapping[int, Forecast], bad: Outcome) -> dict[int, float]:
    """The chance of that or worse, by number. Neighbours are pooled where luck has made more look easier."""
    pools: list[tuple[list[int], int, int]] = []
    for number in sorted(seen):
        numbers, count, fights = [number], as_bad_as(seen[number].outcomes, bad), seen[number].fights
        while pools and pools[-1][1] / pools[-1][2] > count / fights:
            fewer, their_count, their_fights = pools.pop()
            numbers, count, fights = fewer + numbers, count + their_count, fights + their_fights
        pools.append((numbers, count, fights))
    return {number: count / fights for numbers, count, fights in pools for number in numbers}


class Sizing(Struct, frozen=True):
    """A fight in which the number of one kind is open."""

    matchup: Matchup
    present: tuple[Combatant, ...]  # those of the kind who are in it and unbeaten
    more: Newcomers
    place: int = 0  # among the other newcomers, since the first to come stand in front

    def with_number(self, number: int) -> Matchup:
        """The last to have joined are the first to leave."""
        matchup, lacking = self.matchup, number - len(self.present)
        if lacking > 0:
            coming = list(matchup.coming)
            coming.insert(self.place, replace(self.more, count=str(lacking)))
            return replace(matchup, coming=tuple(coming))
        return replace(matchup, leaving=tuple(one.id for one in self.present[number:]))


def more_like(alike: list[Combatant], roster: list[Combatant], usual_dice: str | None) -> Newcomers:
    """Unhurt and penniless copies, to stand with them. They roll the usual hit points, if these did."""
    model = recovered(max(alike, key=lambda one: one.hp / one.max_hp))
    state = FightState(side=model.state.side, hidden=model.state.hidden, provisional=model.state.hidden)
    gear = tuple(
        item for item in model.items if not (type(item) is Coin or (type(item) is Thing and item.kind.worth))
    )
    pattern = replace(
        model, items=gear, hp=model.max_hp, ep=model.max_ep, dead=False, used=(), state=state, activity=IDLE
    )
    points = tuple(one.max_hp for one in alike)

    hindmost, foremost = extent(one for one in roster if one.state.side == PARTY)
    behind = model.at < hindmost
    feet = (hindmost - model.at if behind else model.at - foremost) - (
        STEP if rank_of(model) == "back" else 0
    )
    where = Arrival(max(feet, STEP), behind)
    return Newcomers(
        pattern, "1", usual_dice if usual_dice and _rolled(points, usual_dice) else points, where
    )


def _rolled(points: tuple[int, ...], dice: str) -> bool:
    """Whether they look to have come from those dice."""
    least, most = bounds(parse(dice).tree)
    all_alike = len(points) > 2 and len(set(points)) == 1
    return not all_alike and all(least <= each <= most for each in points)
