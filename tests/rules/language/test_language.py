"""Reading and printing abilities."""

import re
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from hauberk_rules import limits, roll
from hauberk_rules.errors import Refusal
from hauberk_rules.language.parse import LINES, STEPS, TAGS, TERMS, read_abilities, read_line, read_spell
from hauberk_rules.language.write import write
from hauberk_rules.model.abilities import Simple, simple_steps
from tests.rules.language.strategies import ABILITIES


def with_step(step):
    return f"gaze (self): {step}"


FORMS = [
    *LINES,
    *map(with_step, STEPS),
    *(f"gaze ({tag}): 2d6" for tag in TAGS),
    *(with_step(f"warded ({term})") for term in TERMS),
]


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
    assert "at most 12 steps" in refusal("gaze: " + " and ".join(["1d6"] * 13))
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


@settings(max_examples=300)
@given(ABILITIES)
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
@example("gaze: 1d9999")
@example("gaze: 1d6 per level (at most 0)")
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


def test_the_examples_in_the_manual_print_as_they_are_written():
    page = (Path(__file__).parents[3] / "docs/abilities.md").read_text("utf-8")
    lines, steps = (
        [
            example
            for cell in re.findall(r"\| (`[^|]*) \|$", page.split(heading)[1].split("###")[0], re.M)
            for example in re.findall("`(.+?)`", cell)
        ]
        for heading in ("## The language", "### Steps")
    )
    assert len(lines) > 15 < len(steps)
    for line in (*lines, *map(with_step, steps)):
        assert read_abilities(line) == (line,)


def test_every_kind_of_step_has_an_example():
    shown = {type(step) for form in STEPS for step in simple_steps(read_line(f"gaze: {form}").steps)}
    assert shown == set(get_args(Simple))


@pytest.mark.parametrize(
    "name", ["summon", "cure", "grab", "swallow", "dispel", "raise", "feed", "flee", "roll"]
)
@pytest.mark.parametrize("rest", ["3 rounds", "(+1 hit)", "lasting", "until cleared"])
def test_an_effect_keeps_a_name_that_has_become_a_steps(name, rest):
    (step,) = read_line(f"gaze: {name} {rest}").steps
    assert step.name == name


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("absorbs 5", "That is for an effect"),
        ("+1 hit per level", "That is for an effect"),
        ("on hit: summon 1 wolf", "Only a power summons"),
        ("howl (area): summon 1 wolf", "for its user alone"),
        ("gaze: odd (on hit: odder (on hit: 1))", "no steps of its own"),
        ("gaze: roll d6 (1-3: 1, 3: 2)", "share no face"),
        ("gaze: roll d6 (7: 1)", "from 1 to 6"),
        ("gaze: roll d6 (1: roll d6 (1: 1))", "cannot be read"),
    ],
)
def test_what_could_not_be_played_or_bounded_is_refused(typed, advice):
    assert advice in refusal(typed)
