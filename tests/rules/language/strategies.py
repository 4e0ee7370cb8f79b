"""Any ability that the language can say, for Hypothesis."""

from typing import get_args

from hypothesis import strategies as st

from hauberk_rules import limits
from hauberk_rules.data.conditions import CAUSES, CONDITIONS, Mark
from hauberk_rules.data.saves import SaveName
from hauberk_rules.data.weapons import DamageType
from hauberk_rules.language.write import write
from hauberk_rules.model import abilities as f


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
OWN_POINTS = st.builds(f.Amount, own=st.sampled_from(["current", "max"]))
MODIFIERS = st.builds(f.Modifier, st.integers(-9, 9), any_of(f.Figure))
SAVINGS = st.builds(f.SavingThrow, any_of(SaveName), some(st.integers(-9, 9), 0), st.integers(0, 9))


def step(form, *parts):
    return st.builds(form, *parts, spares=some(st.sampled_from(["elves", "giant ants", "large"]), 0, 2))


SIMPLE = st.one_of(
    step(f.DealDamage, AMOUNTS | OWN_POINTS, st.none() | TYPES, st.none() | SAVINGS),
    step(f.DealDamage, by_level(st.just("")), st.none() | TYPES, st.none() | SAVINGS, st.just(True)),
    step(f.DamageEachRound, DICE, st.none() | TYPES, st.none() | AMOUNTS),
    step(
        f.ApplyEffect,
        st.sampled_from([*CONDITIONS, "blessed", "saved"]),
        some(MODIFIERS | any_of(Mark), 0, 2),
        st.none() | AMOUNTS,
        st.booleans(),
    ),
    step(f.Heal, AMOUNTS),
    step(f.Drain, st.integers(1, 3)),
    step(f.WearArmor, st.integers(1, 99)),
    step(f.RuinMetal),
    step(f.Slay),
)
STEP = SIMPLE | st.builds(f.SaveOr, SAVINGS, some(SIMPLE, 1, 2), some(SIMPLE, 0, 1))
_LENGTHS = st.builds(
    f.Length,
    st.sampled_from([f.Amount("1"), f.Amount("30")]) | by_level(st.sampled_from(["", "10"]), st.just("5")),
    st.sampled_from(["feet", "yards"]),
)
_ANY = st.one_of(
    MODIFIERS,
    st.builds(f.Modifier, st.integers(-9, 9), st.just("saves"), some(TYPES | any_of(SaveName))),
    st.builds(f.Immune, some(TYPES | st.sampled_from(list(CAUSES)))),
    st.builds(f.HalfFrom, some(TYPES)),
    st.builds(f.DoubleFrom, some(TYPES)),
    st.builds(f.Needs, st.integers(0, 5)),
    st.builds(f.Resistance, st.integers(1, 100), some(st.sampled_from(list(CAUSES)), 0)),
    st.builds(f.Surprises, st.integers(1, 9)),
    st.builds(f.Regenerates, st.integers(1, 99), some(TYPES, 0)),
    st.builds(
        f.Rider, st.sampled_from(["hit", "wound"]), some(STEP, 1, 2), st.sampled_from(["", "rear claw"])
    ),
    st.builds(
        f.Power,
        NAMES,
        some(STEP | st.just(f.TurnUndead()), 1, 2),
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
    st.builds(
        f.Power,
        NAMES,
        some(STEP, 1, 1),
        reach=st.sampled_from(["area", "cone", "line"]),
        size=_LENGTHS,
        range=st.none() | _LENGTHS,
    ),
    st.builds(
        f.Power, NAMES, some(STEP, 1, 1), by_touch=st.just(True), touch=st.sampled_from(["", "sustained"])
    ),
)
ABILITIES = _ANY.filter(lambda ability: len(write(ability)) <= limits.ABILITY_LENGTH)
