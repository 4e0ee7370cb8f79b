"""Reading and printing abilities."""

from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hauberk_rules import limits, roll
from hauberk_rules.abilities import forms as f
from hauberk_rules.abilities.reading import LINES, STEPS, TAGS, read_abilities, read_line, read_spell
from hauberk_rules.abilities.words import CAUSES, CONDITIONS, Mark
from hauberk_rules.abilities.writing import write
from hauberk_rules.errors import Refusal
from hauberk_rules.tables.saves import SaveName
from hauberk_rules.tables.weapons import DamageType

FORMS = [*LINES, *(f"gaze: {step}" for step in STEPS), *(f"gaze ({tag}): 2d6" for tag in TAGS)]


def refusal(text):
    with pytest.raises(Refusal) as caught:
        read_abilities(text)
    return str(caught.value)


@pytest.mark.parametrize("line", FORMS)
def test_every_form_that_is_offered_prints_as_it_is_typed(line):
    assert read_abilities(line) == (line,)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("  Immune to Fire and  Electricity. ", "immune to fire, lightning"),
        ("−1 to hit", "-1 hit"),
        ("+1 defence", "+1 defense"),
        ("half damage from edged/blunt", "half from slashing, bludgeoning"),
        (
            "ON HIT: save vs. paralyzation or paralysed for d6 + 2 rounds",
            "on hit: save paralysis or paralyzed 1d6+2 rounds",
        ),
        ("breath(3/day, area):6d6 fire damage", "breath (area, 3 uses): 6d6 fire"),
        ("on hit: drains 2 levels", "on hit: drain 2"),
    ],
)
def test_what_people_type_is_printed_one_way(typed, printed):
    assert read_abilities(typed) == (printed,)


def test_lines_are_parted_by_semicolons_and_none_is_none():
    assert read_abilities("undead; +1 hit;\nundead;") == ("undead", "+1 hit")
    assert read_abilities("None") == ()


@pytest.mark.parametrize(
    ("typed", "place", "advice"),
    [
        ("regenrates 3", "▸regenrates", "“regenerates 3”"),
        ("on hit: save poison or ded", "▸ded", "nearest form"),
        ("on hit: paralized 3 rounds", "▸paralized", "“paralyzed 3 rounds”"),
        ("immune to fyre", "▸fyre", "fire"),
        ("breath (aera): 2d6", "▸aera", "“area”"),
        ("magic resistance 250%", "▸250", "from 1 to 100"),
        ("+1 hit, +2 damage", "▸, +2", "Put ; between"),
        ("on hit: 2d6, save poison or dead", "▸or", "“2d6 and save poison or dead”"),
        ("drowse (up to 0 hit dice): asleep", "▸up to 0", "“up to 4+2 hit dice”"),
    ],
)
def test_a_bad_line_is_refused_with_its_place_and_advice(typed, place, advice):
    assert place in (why := refusal(typed))
    assert advice in why


def test_the_limits_are_named():
    assert "at most 30 abilities" in refusal(";".join(f"+{n} hit" for n in range(31)))
    assert "at most 8 steps" in refusal("gaze: " + " and ".join(["1d6"] * 9))
    assert "at most 400 characters" in refusal("gaze: " + "x" * 400)
    assert "Two powers are called gaze" in refusal("gaze: 1d6; gaze: 2d6")


def test_a_line_is_refused_now_if_it_could_not_be_read_again_as_printed():
    terse = "odd (" + ",".join(["+1 hit"] * 54) + ")"
    assert len(f"gaze: {terse}") <= limits.ABILITY_LENGTH
    assert "at most 400 characters" in refusal(f"gaze: {terse}")
    with pytest.raises(Refusal, match="at most 400"):
        read_spell("gaze", terse)
    assert "▸" in refusal("on(area): 1d6")


def test_the_greatest_amount_can_be_rolled_at_any_level():
    (step,) = read_line("gaze: 99d6+99d6+99d6+99d6 plus 10d6 per level").steps
    assert roll(step.amount.notation(99)).total >= 796


def some(items, least=1, most=3):
    return st.lists(items, min_size=least, max_size=most, unique=True).map(tuple)


def any_of(literal):
    return st.sampled_from(get_args(literal))


DICE = st.sampled_from(["1", "20", "1d6", "2d4+1", "3d8-2"])
TYPES = any_of(DamageType)
NAMES = st.sampled_from(["gaze", "dragon's breath", "death-ray", "saved", "área"])
FLAT = st.builds(f.Amount, DICE)


def by_level(base, each=DICE):
    return st.builds(f.Amount, base, each, st.integers(1, 4), st.booleans(), st.none() | st.integers(1, 20))


AMOUNTS = FLAT | by_level(st.just("") | DICE)
MODIFIERS = st.builds(f.Modifier, st.integers(-9, 9), any_of(f.Figure))
SAVINGS = st.builds(f.Saving, any_of(SaveName), some(st.integers(-9, 9), 0), st.integers(0, 9))


def step(form, *parts):
    return st.builds(form, *parts, spares=some(st.sampled_from(["elves", "giant ants", "large"]), 0, 2))


SIMPLE = st.one_of(
    step(f.Hurt, AMOUNTS, st.none() | TYPES, st.none() | SAVINGS),
    step(f.Hurt, by_level(st.just("")), st.none() | TYPES, st.none() | SAVINGS, st.just(True)),
    step(f.HurtEachRound, DICE, st.none() | TYPES, st.none() | AMOUNTS),
    step(
        f.Lay,
        st.sampled_from([*CONDITIONS, "blessed", "saved"]),
        some(MODIFIERS | any_of(Mark), 0, 2),
        st.none() | AMOUNTS,
        st.booleans(),
    ),
    step(f.Cure, AMOUNTS),
    step(f.Drain, st.integers(1, 3)),
    step(f.Wear, st.integers(1, 99)),
    step(f.RuinMetal),
    step(f.Slay),
)
STEP = SIMPLE | st.builds(f.SaveOr, SAVINGS, some(SIMPLE, 1, 2), some(SIMPLE, 0, 1))
ABILITIES = st.one_of(
    MODIFIERS,
    st.builds(f.Modifier, st.integers(-9, 9), st.just("saves"), some(TYPES | any_of(SaveName))),
    st.builds(f.Defence, st.just("immune to"), some(TYPES | st.sampled_from(list(CAUSES)))),
    st.builds(f.Defence, st.sampled_from(["half from", "double from"]), some(TYPES)),
    st.builds(f.Needs, st.integers(0, 5)),
    st.builds(f.Resistance, st.integers(1, 100), some(st.sampled_from(list(CAUSES)), 0)),
    st.builds(f.Regenerates, st.integers(1, 99), some(TYPES, 0)),
    st.builds(
        f.Rider, st.sampled_from(["hit", "wound"]), some(STEP, 1, 2), st.sampled_from(["", "rear claw"])
    ),
    st.builds(
        f.Power,
        NAMES,
        some(STEP | st.just(f.Turn()), 1, 2),
        reach=st.sampled_from([None, "area", "self", "everyone"]),
        targets=st.none() | st.just(f.Amount("4")) | by_level(st.sampled_from(["", "2"]), st.just("1")),
        hit_dice=st.just("") | DICE,
        up_to=st.sampled_from(["", "4", "4+2"]),
        aim=st.sampled_from([None, "attack roll", "fighter's attack roll"]),
        spell=st.booleans(),
        mind=st.booleans(),
        touch=st.sampled_from(["", "sustained"]),
        uses=st.none() | st.integers(1, 9),
        once_a_fight=st.booleans(),
    ),
)


@settings(max_examples=300)
@given(ABILITIES.filter(lambda ability: len(write(ability)) <= limits.ABILITY_LENGTH))
def test_whatever_is_printed_reads_back_the_same(ability):
    assert read_line(write(ability)) == ability


@st.composite
def spoiled_forms(draw):
    line = draw(st.sampled_from(FORMS))
    at = draw(st.integers(0, len(line)))
    words = sorted({word for form in FORMS for word in form.split()})
    junk = draw(
        st.text(max_size=3) | st.sampled_from(words).map(" {} ".format) | st.text("0d9+-/(),:", max_size=4)
    )
    return line[:at] + junk + line[at + draw(st.integers(0, 6)) :]


@settings(max_examples=400)
@given(spoiled_forms() | st.text(max_size=30))
def test_any_text_is_read_for_good_or_refused_with_its_place(text):
    try:
        lines = read_abilities(text)
    except Refusal as error:
        place, _, advice = str(error).partition("”: ")
        assert "▸" in place
        assert advice
    else:
        assert read_abilities("; ".join(lines)) == lines


@given(st.sampled_from([line for line in LINES if ":" not in line]), st.data())
def test_a_slip_in_the_first_word_is_offered_a_form_that_begins_with_that_word(line, data):
    word = next(word for word in line.split() if word.isalpha())
    at = line.index(word) + data.draw(st.integers(1, len(word) - 1))
    assert word in refusal(f"{line[:at]}q{line[at:]}").partition("The nearest form is")[2]
