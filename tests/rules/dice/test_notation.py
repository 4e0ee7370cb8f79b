import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hauberk_rules.dice import DiceError, ScriptedDice, parse, roll, seeded_dice
from hauberk_rules.dice.tree import bounds


def rolled(text, script=""):
    dice = ScriptedDice()
    dice.load(script)
    result = roll(text, dice)
    assert not dice.waiting
    return result


@pytest.mark.parametrize(
    ("text", "script", "shown"),
    [
        ("3d6", "d6=1,2,6", "3d6 (1, 2, 6) = 9"),
        ("D20+D6", "d20=11 d6=2", "1d20 (11) + 1d6 (2) = 13"),
        ("d% - 2 + 1", "d%=37", "1d100 (37) - 2 + 1 = 36"),
        ("4dF", "d3=1,2,3,3", "4dF (-1, 0, 1, 1) = 1"),
        ("0d6+2", "", "0d6 () + 2 = 2"),
        ("d6-d6", "d6=1,5", "1d6 (1) - 1d6 (5) = -4"),
        ("3-12/5", "", "3 - 12 / 5 = 1"),
        ("-7/2", "", "-7 / 2 = -4"),
        ("10-3-2", "", "10 - 3 - 2 = 5"),
        ("2*(3+-1)", "", "2 × (3 + -1) = 4"),
        ("( d6 + 1 ) - 3", "d6=4", "(1d6 (4) + 1) - 3 = 2"),
        ("1d6x1,000", "d6=2", "1d6 (2) × 1000 = 2000"),
        ("1d6−1", "d6=4", "1d6 (4) - 1 = 3"),
        ("１Ｄ４\u00a0×\u200e１０–6÷2", "d4=3", "1d4 (3) × 10 - 6 / 2 = 27"),
        ("4d6k3", "d6=2,5,5,3", "4d6kh3 (~2~, 5, 5, 3) = 13"),
        ("4d6 k3", "d6=2,5,5,3", "4d6kh3 (~2~, 5, 5, 3) = 13"),
        ("4d6 d1", "d6=2,5,5,3", "4d6dl1 (~2~, 5, 5, 3) = 13"),
        ("3d6pl1", "d6=2,5,3", "3d6dl1 (~2~, 5, 3) = 8"),
        ("3d6ph1", "d6=2,5,3", "3d6dh1 (2, ~5~, 3) = 5"),
        ("3d6dh0", "d6=2,5,3", "3d6dh0 (2, 5, 3) = 10"),
        ("3d6dhdl", "d6=2,5,3", "3d6dh1dl1 (~2~, ~5~, 3) = 3"),
        ("2d20kh", "d20=4,17", "2d20kh1 (~4~, 17) = 17"),
        ("2d20kl1 + 2", "d20=4,17", "2d20kl1 (4, ~17~) + 2 = 6"),
        ("2d20kh>=15", "d20=4,17", "2d20kh1 (~4~, 17) >= 15 = 1 (success)"),
        ("2d6!", "d6=6,6,1,2", "2d6! (6!, 6!, 1, 2) = 15"),
        ("1d6 ! + 1", "d6=6,1", "1d6! (6!, 1) + 1 = 8"),
        ("1d6!x2", "d6=6,1", "1d6! (6!, 1) × 2 = 14"),
        ("1d6!>=5", "d6=5,4", "1d6!>=5 (5!, 4) = 9"),
        ("1d6e5", "d6=5,6", "1d6!5 (5!, 6) = 11"),
        ("2d6!kh1", "d6=6,2,5", "2d6!kh1 (6!, ~2~, ~5~) = 6"),
        ("2d6!!kh1", "d6=6,2,5", "2d6!!kh1 (6!+2, ~5~) = 8"),
        ("1d6!p", "d6=6,6,1", "1d6!p (6!, 6!→5, 1→0) = 11"),
        ("1d6ro1", "d6=1,1", "1d6ro1 (~1~, 1) = 1"),
        ("2d6ro<3", "d6=2,1,3", "2d6ro<3 (~2~, 1, 3) = 4"),
        ("1d6rr1", "d6=1,1,4", "1d6rr1 (~1~, ~1~, 4) = 4"),
        ("1d6r1r3", "d6=1,3,2", "1d6rr1rr3 (~1~, ~3~, 2) = 2"),
        ("1d6r1!", "d6=6,1,2", "1d6rr1! (6!, ~1~, 2) = 8"),
        ("3d6mi2ma5", "d6=1,3,6", "3d6mi2ma5 (1→2, 3, 6→5) = 10"),
        ("4d10t7f1", "d10=7,3,10,1", "4d10cs>=7f1 (7✓, 3, 10✓, 1✗) = 1"),
        ("3d10kh2cs>7", "d10=8,9,10", "3d10kh2cs>7 (~8~, 9✓, 10✓) = 2"),
        ("d20+5>=15", "d20=10", "1d20 (10) + 5 >= 15 = 1 (success)"),
        ("d20>10", "d20=10", "1d20 (10) > 10 = 0 (failure)"),
        ("d20<10", "d20=10", "1d20 (10) < 10 = 0 (failure)"),
        ("d20≤10", "d20=10", "1d20 (10) <= 10 = 1 (success)"),
        ("(d20==10)*3", "d20=10", "(1d20 (10) = 10) × 3 = 3"),
        ("max(1, 1d6-2)", "d6=1", "max(1, 1d6 (1) - 2) = 1"),
        ("MIN (d20,d8 , 7)+1", "d20=9 d8=3", "min(1d20 (9), 1d8 (3), 7) + 1 = 4"),
        ("2xmax(d6 !, min(d4, 3))", "d6=6,1 d4=4", "2 × max(1d6! (6!, 1), min(1d4 (4), 3)) = 14"),
        ("max(1, 2)*1,000", "", "max(1, 2) × 1000 = 2000"),
        ("2 - 12", "", "2 - 12 = -10"),
        ("12-2", "", "12 - 2 = 10"),
        ("2-3*4", "", "2 - 3 × 4 = -10"),
        ("1-2d6", "d6=1,2", "1 - 2d6 (1, 2) = -2"),
        ("2d6[Fire] + 1 [50%]", "d6=3,4", "2d6 (3, 4)[Fire] + 1[50%] = 8"),
        ("d20 + 5 to hit", "d20=10", "to hit: 1d20 (10) + 5 = 15"),
    ],
)
def test_forms(text, script, shown):
    result = rolled(text, script)
    assert str(result) == shown
    assert f"{result.working()} = {result.total}" in shown


@pytest.mark.parametrize(
    ("text", "notation", "label"),
    [
        ("d20 + 5 # Sneak", "1d20 + 5", "Sneak"),
        ("d20#with advantage", "1d20", "with advantage"),
        ("1d6 ! t-rex bite", "1d6", "t-rex bite"),
        ("1d6 !poison", "1d6", "poison"),
        ("1d6! poison", "1d6!", "poison"),
        ("1d6 !p poison", "1d6!p", "poison"),
        ("1d20+5 x-ray", "1d20 + 5", "x-ray"),
        ("d20 dragon", "1d20", "dragon"),
        ("d20 Ed's 2nd try!", "1d20", "Ed's 2nd try!"),
        ("d20 vs Orc 2", "1d20", "vs Orc 2"),
        ("d20 (hide/sneak)", "1d20", "(hide/sneak)"),
        *(
            (f"3d6 {label}", "3d6", label)
            for label in (
                *("gp", "HP", "str", "dmg", "Orc1", "goblin2", "vs orc1", "room B2", "a trap", "I attack"),
                *("secret doors", "round 2", "round up the horses", "max hp", "P.C. check", "в цель"),
            )
        ),
        ("d20 # adv1", "1d20", "adv1"),
        ("2d20kh1 advantage", "2d20kh1", "advantage"),
        ("d20 İsmail’in zarı 🎲", "1d20", "İsmail’in zarı 🎲"),
    ],
)
def test_trailing_words_are_a_label(text, notation, label):
    assert (parse(text).notation, parse(text).label) == (notation, label)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (" ", "Say what to roll"),
        ("d20 \ud83c", "half of a character"),
        ("d20+", "d20+▸”"),
        ("(d20", "closing )"),
        ("d20)", "never opened"),
        ("2d", "how many sides"),
        ("2 d 6", "without spaces"),
        ("6 4d6", "times"),
        ("d20 5", "operator"),
        ("2(d6)", "operator"),
        ("d20 d6", "+d6"),
        ("2d6d8", "put + between"),
        ("d20, d6", "one thing at a time"),
        ("(1d4)d6", "in digits"),
        ("1d6*1.5", "whole numbers"),
        ("1d6 ^ 2", "not part of"),
        ("1d6 ± 2", "not part of"),
        ("1d6²", "not dice notation"),
        ("d20 ٣", "not dice notation"),
        ("/r d20", "only the dice"),
        ("2d6[fire", "both brackets"),
        ("1d8 slashing + 1d6 fire", "slashing ▸+"),
        ("1d8 # and d6", "cannot hold dice"),
        ("d20 attack -2", "cannot hold dice or an operator"),
        ("1d6 gold x10", "cannot hold dice or an operator"),
        ("1d20 adv", "2d20kh1"),
        ("1d20+3 with disadvantage", "2d20kl1"),
        ("d20 vs 15", ">=15"),
        ("d20 save DC 15", ">=15"),
        *(
            (f"d20 {words}", "arithmetic")
            for words in ("plus 5", "plus five", "hit Minus Two", "plus str", "divided by two", "and one")
        ),
        ("3d6 six times", "times option"),
        ("4d6 keep three", "4d6dl1"),
        ("d20 vs fifteen", ">=15"),
        ("1d6-2 minimum one", "max(1, 1d6-2)"),
        ("8d6 halved", "arithmetic"),
        ("3d6 six times 6", "times option"),
        ("4d6 drop lowest", "4d6dl1"),
        ("2d6 reroll 1s", "ro1"),
        ("4d6+2 k3", "straight after"),
        ("4d6+2 k 3", "straight after"),
        ("d20+5!", "straight after"),
        ("10d10>7f1", "cs>=7f1"),
        ("6d6 ie", "The modifiers are"),
        *(
            (f"4d6 {code}", "another bot's")
            for code in ("km3", "ds10", "adv2", "Km3 hit", "s", "nr", "L", "s # hit")
        ),
        ("d20cf<3", "another bot's"),
        ("1d20 adv1", "2d20kh1"),
        *((text, "secret option") for text in ("4d6 p", "4d6 P hide", "p 4d6", "/gmroll d20", "d20 private")),
        *((text, "(1d6+1)/2") for text in ("1d6/2 round up", "1d6/2 (rounded up)", "ceil(1d6/2)")),
        ("d20 vs AC 5", "THAC0 less AC"),
        ("d20+5 hit t6", "compare with it"),
        ("2d6 fire min 1", "max(1, 1d6-2)"),
        ("{4d6+3d8}kh1", "Groups are not read"),
        ("{d4,d6,d8}kh2", "Groups are not read"),
        ("4d6 w2", "another bot's"),
        ("1,000-4,000 gp", "1d4x1000"),
        ("max(d6)", "two or more"),
        ("max(1,000, d6)", "none inside a number"),
        ("max(1, 2", "closing )"),
        ("max(1," * 33 + "1" + ")" * 33, "32 levels"),
        ("2d6ra6", "The modifiers are"),
        ("4d6k>3", "plain number"),
        ("1d6ro", "which faces"),
        ("1d6mi", "least"),
        ("1d6mi5ma2", "Swap"),
        ("5d10f1", "give both"),
        ("1d6ro1rr2", "not both"),
        ("1d6!5!!6", "one way"),
        ("1d6!e", "one way"),
        ("4d6kh0", "no dice"),
        ("1<d6<5", "one comparison"),
        ("1d1!", "forever"),
        ("1d2rr1!", "forever"),
        ("1d6rr<7", "forever"),
        ("1d3r1r2r3", "forever"),
        ("1d6!7", "No roll would explode"),
        ("1/0", "zero"),
        ("d6/(1/2)", "zero"),
        ("1d0", "1,000,000 sides"),
        ("1d1000001", "1,000,000 sides"),
        ("9999999d6", "1,000 dice"),
        ("500d6+501d6", "1,000 dice"),
        ("9" * 500, "1,000,000,000"),
        ("*".join(["d1000000"] * 3), "1,000,000,000,000,000"),
        ("(" * 33 + "1" + ")" * 33, "32 levels"),
        ("1" + " " * 500, "500 characters"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_refusals_say_what_to_do(text, advice):
    with pytest.raises(DiceError, match=re.escape(advice)):
        parse(text)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("1000d1" + "kh999" * 98, 999),
        ("(" * 32 + "1" + ")" * 32, 1),
        ("+".join("1" * 250), 250),
        ("-" * 499 + "1", -1),
        ("1000000000*1000000", 10**15),
    ],
    ids=["keeps", "brackets", "terms", "signs", "total"],
)
def test_the_limits_themselves_are_allowed(text, total):
    assert roll(text).total == total


def test_rerolls_count_toward_the_limit_on_dice():
    assert roll("500d6ro1", lambda sides: 1).total == 500
    with pytest.raises(DiceError, match="1,000 dice"):
        roll("500d6ro1+d6", lambda sides: 1)


def test_dice_may_divide_by_zero():
    assert rolled("6/(d6-1)", "d6=3").total == 3
    with pytest.raises(DiceError, match="zero"):
        rolled("6/(d6-1)", "d6=1")


def test_a_refusal_quotes_only_what_is_near_and_survives_a_worker():
    with pytest.raises(DiceError) as refusal:
        parse("1+" * 50 + "?" + "+1" * 50)
    assert "“…1+1+1+1+1+1+1+1+▸?+1+1+1+1+1+1+1+…”" in str(pickle.loads(pickle.dumps(refusal.value)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4d6k3", "keeps the highest 3"),
        ("4d6d1", "drops the lowest 1"),
        ("4d6r2", "as long as it shows exactly 2"),
        ("4d6e6", "every time one shows exactly 6"),
        ("4d6ro<3", "less than 3"),
        ("4d6t5f2", "exactly 2"),
        ("1d20cs>=19+5", "counts a success"),
        ("3d6>4", "compares the total"),
        ("d20<4", "strict"),
        ("4d6kh3ro1", "Rerolls come first"),
        ("4d6kh3kl1", "left by the one before"),
        ("d6 ! ouch", "comment"),
    ],
)
def test_disputed_forms_are_explained(text, words):
    assert words in " ".join(parse(text).readings)


@pytest.mark.parametrize("text", ["d20+5>=15", "4d6ro1kh3", "3d6!", "4d10t7f1", "2d6rr<=2"])
def test_plain_forms_are_not_explained(text):
    assert parse(text).readings == ()


def test_only_first_dice_are_counted():
    assert (parse("2d6!+d4").dice, parse("7").dice) == (3, 0)


def test_working_escapes_only_labels_and_strikes_what_does_not_count():
    result = rolled("2d6ro1kh1[*hot*]*2 ouch", "d6=1,2,5")
    working = result.working(escape=lambda text: text.replace("*", r"\*"), strike="~~{}~~".format)
    assert working == r"2d6ro1kh1 (~~1~~, ~~2~~, 5)[\*hot\*] × 2"


def test_a_long_working_shortens_its_largest_pool():
    result = roll("1000d1+0d6+5")
    assert result.working(50) == "1000d1 (1, 1, 1, 1, 1, 1, … 994 more) + 0d6 () + 5"
    assert str(result).count("1, ") == 999


@pytest.mark.parametrize("text", ["1000d1000000", "+".join(["d6"] * 166), "d6[" + "*" * 400 + "]"], ids=len)
@pytest.mark.parametrize("limit", [10, 200, 1500])
def test_working_fits_its_limit(text, limit):
    assert 0 < len(roll(text).working(limit, escape=lambda label: label.replace("*", r"\*"))) <= limit


FRAGMENTS = "d d6 2d20 4dF d% 0 1 3 99 + - * / x ( ) < >= = ! !! !p e k kh kl dl ro r mi ma cs t f [a] [ # é"
FRAGMENTS += " max( min( , { } -L p"
NEAR_MISSES = st.lists(st.sampled_from([*FRAGMENTS.split(), " ", " "]), max_size=8).map("".join)


@settings(derandomize=True, max_examples=1_000, deadline=None)
@given(st.text() | NEAR_MISSES | NEAR_MISSES.map("3d6".__add__))
def test_any_text_gives_a_result_or_a_refusal(text):
    try:
        result = roll(text, seeded_dice(1))
    except DiceError:
        return
    least, most = bounds(result.expression.tree)
    assert type(result.total) is int
    assert least <= result.total <= most
    assert f"{result.working(10**6)} = {result.total}" in str(result)
    assert parse(result.expression.notation).tree == result.expression.tree


@pytest.mark.parametrize("words", ["surplus grain", "to one orc", "against two orcs", "by tent"])
def test_a_number_in_words_may_be_part_of_a_label(words):
    assert parse(f"d20 {words}").label == words
