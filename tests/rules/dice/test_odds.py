import pickle
from collections import Counter
from itertools import product
from math import prod, sqrt

import pytest

from hauberk_rules.dice import DiceError, ScriptedDice, parse, roll, seeded_dice
from hauberk_rules.dice.odds import TooLarge, chances, roll_odds

ROLLS = 5_000
EVERY_OPERATOR = """
    2d6 d% 4dF d6+d4 d6-d4 d6*d4 -d20/d4 2d6>7 2d6>=7 d6<d6 d6<=3 d6=d4 max(1,d6-2) min(d8,d6!,5)
    4d6kh3 2d20kh 2d20kl 4d6dl1 4d6dh2 5d6dh1dl2 3d6mi3 3d6ma4 3d6mi3kl2
    2d4! d6!>=5 d4!1 2d4!! 2d4!p d4!pmi2 d4!!ma6 2dF! 3d4!kh2 3d4!dl1 3d4!!kh2 3d3!pkh2 2d3!pdl1 d4!dl1
    d6ro1 d6ro<4 d6ro<7 d6rr1 d6r1r3 d4ro1! d4rr1!p 2d4ro4!kl2
    5d10t7 5d10t7f1 4d6cs<3 3d4!t3 3d4!!t5 4d6kh2t5 3d4!kh3t3f1
"""


def exact(text):
    return roll_odds(text, ScriptedDice())  # which fail if they are rolled


@pytest.fixture
def few_samples(monkeypatch):
    monkeypatch.setattr("hauberk_rules.dice.odds._MOST_DRAWS", 150_000)
    monkeypatch.setattr("hauberk_rules.dice.odds._MOST_WORK", 100_000)


@pytest.mark.parametrize("text", EVERY_OPERATOR.split())
def test_the_roller_matches_the_exact_odds(text):
    odds, dice = exact(text), seeded_dice(7)
    seen = Counter(roll(text, dice).total for _ in range(ROLLS))
    assert seen.keys() <= odds.chances.keys()
    for total in odds.chances:
        chance = odds.at_least(total)
        times = sum(count for each, count in seen.items() if each >= total)
        assert abs(times - ROLLS * chance) <= 4 * sqrt(ROLLS * chance * (1 - chance)) + 2


@pytest.mark.parametrize(
    "text",
    ["4d4kh3", "5d3dh1dl2", "4d4kl2mi2", "4d4dl1t3f1", "4dFkh2", "3d4kh9", "d6*d4-2d3/d2", "(2d4>5)+d3"],
)
def test_the_odds_are_those_of_every_way_that_the_dice_can_fall(text):
    sides = []
    roll(text, lambda each: sides.append(each) or 1)
    falls = map(iter, product(*(range(1, each + 1) for each in sides)))
    ways = Counter(roll(text, lambda _, fall=fall: next(fall)).total for fall in falls)
    assert exact(text).chances == pytest.approx({total: n / prod(sides) for total, n in ways.items()})


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [("100d6", 100, 600), ("1000d1000kh1", 1, 1_000), ("40d6dl1", 39, 234), ("10d10!kh5", 5, 50)],
)
def test_large_pools_are_exact_to_their_rarest_totals(text, least, most):
    assert (exact(text).least, exact(text).most) == (least, most)


@pytest.mark.parametrize("limit", ["_MOST_WORK", "_MOST_TOTALS"])
def test_counting_gives_up_at_either_limit(monkeypatch, limit):
    monkeypatch.setattr(f"hauberk_rules.dice.odds.{limit}", 1_000)
    assert len(chances(parse("d6*d6").tree)) == 18
    with pytest.raises(TooLarge):
        chances(parse("d100*d100").tree)


def test_two_dice():
    odds = pickle.loads(pickle.dumps(exact("2d6")))
    assert list(odds.chances) == list(range(2, 13))
    assert (odds.mean, odds.least, odds.most, odds.unbounded, odds.samples) == (7, 2, 12, False, 0)
    assert [odds.at_least(total) for total in (2, 11, 13)] == pytest.approx([1, 3 / 36, 0])


@pytest.mark.parametrize(
    ("text", "mean"),
    [("4d6kh3", 15869 / 1296), ("d6!", 4.2), ("d6!p", 4), ("2d6!pdl0", 8), ("2d1000kh1", 667.1665), ("5", 5)],
)
def test_known_means(text, mean):
    assert exact(text).mean == pytest.approx(mean)


@pytest.mark.parametrize(
    ("text", "unbounded"),
    [
        ("d6!", True),
        ("-d6!!", True),
        ("4d6!kh3", False),
        ("(d6!)>9", False),
        ("d6rr1", False),
        ("min(9,d6!)", False),
        ("max(9,d6!)", True),
    ],
)
def test_only_explosions_that_reach_the_total_are_unbounded(text, unbounded):
    assert exact(text).unbounded is unbounded


@pytest.mark.usefixtures("few_samples")
def test_what_is_too_large_is_sampled_over_its_true_range():
    odds = roll_odds("1000d6", seeded_dice(1))
    assert odds == roll_odds("1000d6", seeded_dice(1))
    assert odds.samples > 100
    assert (odds.least, odds.most) == (1_000, 6_000)
    assert odds.mean == pytest.approx(3_500, abs=15)
    assert sum(odds.chances.values()) == pytest.approx(1)


@pytest.mark.parametrize("text", ["6/(d6-1)", "1/(1000d6-1000)", "1/(d6!-1001)"])
def test_any_chance_of_dividing_by_zero_is_refused(text):
    with pytest.raises(DiceError, match="zero"):
        exact(text)


def test_a_divisor_may_pass_over_zero():
    assert exact("6/(2*d2-3)").chances == {-6: 0.5, 6: 0.5}


@pytest.mark.parametrize("text", ["1000d6!", "900d2rr1"])
def test_what_cannot_be_rolled_has_no_odds(text):
    with pytest.raises(DiceError, match="1,000 dice"):
        roll_odds(text, seeded_dice(1))
