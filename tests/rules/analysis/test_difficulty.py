"""When a forecast stops, and how the search for a number goes, tried on weighted coins in place of fights."""

from collections import Counter, defaultdict
from math import exp
from random import Random

import pytest

from hauberk_rules.analysis.difficulty import Difficulty, Outcome, likeliest
from hauberk_rules.analysis.forecast import MARGIN, SHARP_MARGIN, Forecast
from hauberk_rules.analysis.sizing import Search, Span, trend

EASY, FAIR, HARD, DEADLY = Difficulty


def flipped(random, fights, fell, lost):
    """Someone falls and is lost with these chances, and a loss is a defeat."""
    outcomes = Counter(random.choices(list(Outcome), (1 - fell, fell - lost, 0, lost), k=fights))
    defeats = outcomes[Outcome.SOMEONE_LOST]
    return Forecast(fights, {"party": fights - defeats, "foes": defeats}, outcomes=dict(outcomes))


def foreseen(random, fell, lost, margin=MARGIN):
    seen = Forecast()
    while (more := seen.enough(margin) - seen.fights) > 0:
        seen += flipped(random, more, fell, lost)
    return seen


def sized(random, chances, search):
    seen = defaultdict(Forecast)
    while wanted := search.wanted(seen):
        for number, fights in wanted.items():
            seen[number] += flipped(random, fights - seen[number].fights, *chances(number))
    return search.spans(seen), sum(each.fights for each in seen.values())


@pytest.mark.parametrize(
    ("outcomes", "word"),
    [((76, 15, 0, 9), EASY), ((75, 25, 0, 0), FAIR), ((90, 0, 10, 0), HARD), ((0, 0, 71, 29), HARD),
     ((70, 0, 0, 30), DEADLY)],
)  # fmt: skip
def test_the_words_are_as_the_manual_defines_them(outcomes, word):
    assert likeliest(dict(zip(Outcome, outcomes, strict=True))) == word


@pytest.mark.parametrize(
    ("fell", "lost", "word"),
    [(0.22, 0, EASY), (0.28, 0, FAIR), (1, 0.07, FAIR), (1, 0.13, HARD), (1, 0.27, HARD), (1, 0.33, DEADLY)],
)
def test_three_points_from_a_boundary_the_word_is_wrong_less_than_once_in_twenty(fell, lost, word):
    random = Random(1)
    tries = [foreseen(random, fell, lost) for _ in range(600)]
    assert sum(likeliest(seen.outcomes) != word for seen in tries) < 30
    assert sum(abs(seen.wins["foes"] / seen.fights - lost) > MARGIN for seen in tries) < 30


@pytest.mark.parametrize(("fell", "lost"), [(0.25, 0), (1, 0.1), (1, 0.3), (0.25, 0.1)])
def test_it_stops_on_a_boundary_too(fell, lost):
    random = Random(1)
    assert max(foreseen(random, fell, lost).fights for _ in range(200)) <= 1_000


@pytest.mark.parametrize(
    ("lost", "margin", "most"), [(0, MARGIN, 60), (0.5, MARGIN, 400), (0.5, SHARP_MARGIN, 2_420)]
)
def test_it_stops_as_soon_as_the_margin_is_reached(lost, margin, most):
    seen = foreseen(Random(1), lost, lost, margin)
    assert seen.margin <= margin and seen.fights <= most


def test_sharp_boundaries_are_found_exactly():
    def chances(number):
        return (0, 0) if number < 5 else (1, 0) if number < 14 else (1, 1)

    spans, fights = sized(Random(1), chances, Search(6, 194))
    assert spans == {EASY: Span(1, 4), FAIR: Span(5, 13), DEADLY: Span(14, 14)}
    assert fights < 250


@pytest.mark.parametrize(("chance", "spans"), [(0, {EASY: Span(1, 50)}), (1, {DEADLY: Span(1, 1)})])
def test_every_number_may_have_the_same_word(chance, spans):
    assert sized(Random(1), lambda _: (chance, chance), Search(6, 50))[0] == spans


def test_the_number_on_a_button_nearly_always_has_its_word():
    def chances(number):
        return 1 / (1 + exp((10 - number) / 2.5)), 1 / (1 + exp((20 - number) / 2.5))

    def word_for(number):
        fell, lost = chances(number)
        return DEADLY if lost >= 0.3 else HARD if lost >= 0.1 else FAIR if fell >= 0.25 else EASY

    random = Random(1)
    tries = [sized(random, chances, Search(6, 194)) for _ in range(200)]
    right = [word_for(span.middle) == word for spans, _ in tries for word, span in spans.items()]
    assert sum(right) > 0.97 * len(right) > 750
    assert sum(fights for _, fights in tries) / len(tries) < 1_000


def test_a_search_that_is_cut_short_claims_only_what_it_found():
    seen = {6: flipped(Random(1), 40, 0, 0), 12: flipped(Random(1), 2, 0, 0)}
    assert Search(6, 194).spans(seen) == {EASY: Span(1, 6)}


def test_a_trend_never_falls():
    seen = {
        number: Forecast(fights, outcomes={Outcome.SOMEONE_LOST: lost})
        for number, lost, fights in [(4, 1, 10), (5, 12, 30), (6, 0, 10), (9, 9, 10)]
    }
    assert trend(seen, Outcome.SOMEONE_LOST) == {4: 0.1, 5: 0.3, 6: 0.3, 9: 0.9}
