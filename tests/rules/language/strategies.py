"""Any ability that the language can say, for Hypothesis."""

from typing import get_args, get_origin

from hypothesis import strategies as st

from hauberk_rules import limits
from hauberk_rules.data.conditions import CONDITIONS, Mark
from hauberk_rules.data.saves import SaveName
from hauberk_rules.data.weapons import DamageType
from hauberk_rules.language.write import FIELD, fields_of, write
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
    most = st.none() | st.integers(1, 20)
    return st.builds(f.Amount, base, each, st.integers(1, 4), st.booleans(), most, past=st.integers(0, 5))


AMOUNTS = FLAT | by_level(st.just("") | DICE)
OWN_POINTS = st.builds(f.Amount, own=st.sampled_from(["current", "max", "dealt"]))
MODIFIERS = st.builds(f.Modifier, st.integers(-9, 9), any_of(f.Figure))
PER = by_level(st.just(""), st.just("1"))
SAVINGS = st.builds(
    f.SavingThrow, any_of(SaveName), some(st.integers(-9, 9), 0), st.integers(0, 9)
) | st.builds(f.SavingThrow, any_of(SaveName), some(st.integers(-9, 9)), per=PER)
KINDS = st.sampled_from(
    ["elves", "giant ants", "large", "undead", "wolves", "gaze", "plain missiles", "self"]
)
LIMITS = st.builds(f.Limit, st.just("hp"), st.sampled_from(["", "30"]), st.just("60")) | st.builds(
    f.Limit, st.just("hit dice"), st.sampled_from(["4+2", "level"]), st.sampled_from(["", "9", "level+2"])
)


def worded(kind, amounts=AMOUNTS, **more):
    """Any form of it, made from its declaration alone, so that a new line or step is tested unasked."""

    def field(hint, note, default):
        if f.Amount in (hint, *get_args(hint)):
            return amounts
        if hint is int:
            return st.integers(note[0], min(note[1], 99))
        word = st.sampled_from(list(dict.fromkeys(note.values()))) if note else KINDS
        return some(word) if get_origin(hint) is tuple else word

    forms = (
        {name: field(*fields_of(kind)[name]) for name, _ in FIELD.findall(words)} for words in kind.words
    )
    return st.one_of([st.builds(kind, **form, **more) for form in forms])


WHOM = {
    "spares": some(KINDS, 0, 2),
    "only": st.just(()) | some(KINDS, 0, 2),
    "limit": st.none() | st.none() | LIMITS,
}


def one_of(*options):
    """As Hypothesis's own, but with a short repr: nested, theirs runs to hundreds of kilobytes."""
    either = st.one_of(*options)
    return st.composite(lambda draw: draw(either))()


def step(form, *parts):
    return st.builds(form, *parts, **WHOM)


def passives(*, in_effect):
    amounts, per = (AMOUNTS, st.none() | PER) if in_effect else (st.just(f.Amount("2")), st.none())
    size, foes = st.integers(-9, 9), some(KINDS, 0, 2)
    return one_of(
        MODIFIERS,
        st.builds(f.Modifier, size, st.just("saves"), some(TYPES | any_of(SaveName)), per=per),
        st.builds(f.Modifier, size, st.just("defense"), foes, per=per),
        st.builds(f.Modifier, size, st.just("hit"), foes, foes, st.booleans(), per=per),
        st.builds(
            f.Modifier, st.integers(-100, 200), st.just("damage"), foes, percent=st.just(True), per=per
        ),
        *(worded(kind, amounts) for kind in get_args(f.WordedLine) if in_effect or not kind.fleeting),
    )


def effects(terms):
    """Wherever "undead" is typed among the lines, it is printed first."""
    carried = some(terms, 0, 3).map(lambda found: tuple(sorted(found, key=lambda term: term != f.Undead())))
    names = st.sampled_from([*CONDITIONS, "blessed", "saved", "summon", "cure", "grab", "flee", "only"])
    return step(f.ApplyEffect, names, carried, st.none() | AMOUNTS, st.booleans())


def steps(simple):
    plain = simple | st.builds(f.SaveOr, SAVINGS, some(simple, 1, 2), some(simple, 0, 1))
    rows = st.tuples(
        *(st.builds(f.Row, st.just(a), st.just(b), some(plain, 1, 1)) for a, b in ((1, 1), (3, 5)))
    )
    return st.one_of(plain, plain, st.builds(f.Table, st.integers(5, 100), rows))


def riders(step, *, in_effect=False):
    blows, following = st.sampled_from(["", "rear claw"]), some(step, 1, 2)
    timed = [
        st.builds(f.Rider, any_of(f.Timed), following),
        st.builds(f.Rider, st.just("each round"), following, least=st.integers(1, 3), most=st.integers(3, 5)),
    ]
    return st.one_of(
        st.builds(f.Rider, st.sampled_from(["hit", "wound", "both", "charge"]), following, blows),
        st.builds(f.Rider, st.sampled_from(["roll", "margin"]), following, blows, st.integers(1, 20)),
        st.builds(f.Rider, any_of(f.Reaction), following),
        st.builds(f.Rider, st.just("kill"), following),
        st.builds(f.Rider, st.just("when hurt"), following, types=some(TYPES, 0)),
        st.builds(f.Rider, any_of(f.Outward), following, least=st.sampled_from([10, 30])),
        *(timed if in_effect else ()),
    )


PLAIN_TERMS = MODIFIERS | any_of(Mark) | passives(in_effect=True)
_INNER = one_of(
    step(f.DealDamage, AMOUNTS | OWN_POINTS, st.none() | TYPES, st.none() | SAVINGS),
    step(f.DealDamage, by_level(st.just("")), st.none() | TYPES, st.none() | SAVINGS, st.just(True)),
    step(f.DamageEachRound, DICE, st.none() | TYPES, st.none() | AMOUNTS),
    effects(PLAIN_TERMS),
    *(worded(kind, **WHOM) for kind in get_args(f.WordedStep) if not kind.summons),
)
_GRANTED = st.builds(f.Power, NAMES, some(steps(_INNER), 1, 1), uses=st.none() | st.just(2))
ACTIVE_TERMS = riders(steps(_INNER), in_effect=True) | _GRANTED
SIMPLE = st.booleans().flatmap(lambda plain: _INNER if plain else effects(PLAIN_TERMS | ACTIVE_TERMS))
STEP = steps(SIMPLE)
_LENGTHS = st.builds(
    f.Length,
    st.sampled_from([f.Amount("1"), f.Amount("30")]) | by_level(st.sampled_from(["", "10"]), st.just("5")),
    st.sampled_from(["feet", "yards"]),
)
_ANY = one_of(
    passives(in_effect=False),
    riders(STEP),
    st.builds(f.Rider, any_of(f.Inward), st.tuples(worded(f.Summon))),
    st.builds(
        f.While,
        st.sampled_from(["in daylight", "prone", f.BELOW_HALF]),
        passives(in_effect=False)
        | riders(STEP)
        | st.builds(f.Rider, st.just("each round"), some(STEP, 1, 1)),
        st.booleans(),
    ),
    st.builds(f.Power, NAMES, st.tuples(worded(f.Summon)), reach=st.just("self")),
    st.builds(
        f.Power,
        NAMES,
        some(STEP | st.just(f.TurnUndead()), 1, 2),
        reach=st.sampled_from([None, "area", "self", "everyone"]),
        targets=st.none() | FLAT | by_level(st.sampled_from(["", "2"]), st.just("1")),
        hit_dice=st.none() | AMOUNTS,
        hit_points=st.none() | FLAT,
        every=st.none() | st.integers(1, 5),
        often=st.none() | st.integers(1, 99),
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
        lingers=st.none() | AMOUNTS,
        range=st.none() | _LENGTHS,
    ),
    st.builds(
        f.Power, NAMES, some(STEP, 1, 1), by_touch=st.just(True), touch=st.sampled_from(["", "sustained"])
    ),
)


def size(ability):
    """How many steps it has, with those that its effects carry."""
    own = f.simple_steps(getattr(getattr(ability, "line", ability), "steps", ()))
    return len(own) + sum(size(term) for step in own for term in getattr(step, "terms", ()))


def fits(ability):
    return len(write(ability)) <= limits.ABILITY_LENGTH and size(ability) <= limits.STEPS


ABILITIES = _ANY.filter(fits)
