"""The commonest spells, in detail. `test_handbook.py` casts them all."""

import pytest
from msgspec.structs import replace

from hauberk_rules.data.spells import PLAYED
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Attacked, Saved
from hauberk_rules.language.parse import read_spell
from tests.rules.arena import adnd, effect, howley

SLOWED = {"hit": -4, "defense": -4, "marks": ("even rounds only", "no dexterity")}
HELD = {"skip": True, "marks": ("helpless", "no dexterity")}


def laid(effect):
    return (replace(effect, spell=True, by_player=True, level=9),)


class Lesson:
    """A caster before round 1, whose dice show their highest face unless they are scripted."""

    def __init__(self, character_class, level=9, arena=adnd):
        self.fight = arena()
        self.fight.script.fallback = lambda sides: sides
        self.caster = self.fight.hero("Caster", character_class=character_class, level=level)

    def orcs(self, count=1, **printed):
        return [self.fight.foe(f"Orc {len(self.fight.roster)}", hp=200, **printed) for _ in range(count)]

    def cast(self, name, targets, dice=""):
        self.fight.cast(self.caster, name, *targets, dice=dice)
        return targets


def test_each_is_written_as_it_prints_and_has_a_range():
    assert all(read_spell(one.name, one.does) == one.does for one in PLAYED)
    assert all(one.does.startswith(("(range", "(cone", "(self")) for one in PLAYED)


@pytest.mark.parametrize(
    ("character_class", "name", "level", "most", "type_"),
    [
        ("mage", "burning hands", 1, 3 + 2, "fire"), ("mage", "burning hands", 12, 3 + 20, "fire"),
        ("mage", "fireball", 5, 30, "fire"), ("mage", "fireball", 12, 60, "fire"),
        ("mage", "lightning bolt", 6, 36, "lightning"), ("mage", "lightning bolt", 12, 60, "lightning"),
        ("mage", "cone of cold", 12, 60, "cold"), ("cleric", "flame strike", 9, 48, "fire"),
    ],
)  # fmt: skip
def test_blasts_are_halved_by_a_save_against_spell(character_class, name, level, most, type_):
    lesson = Lesson(character_class, level)
    orcs = lesson.cast(name, lesson.orcs(2) + lesson.orcs(abilities=f"immune to {type_}"), "d20=16,17")
    assert [200 - orc.hp for orc in orcs] == [most, most // 2, 0]


def test_ice_storm_allows_no_save_and_meets_armor():
    lesson = Lesson("mage", arena=howley)
    orcs = lesson.cast("ice storm", lesson.orcs() + lesson.orcs(armor="chainmail"))
    assert [200 - orc.hp for orc in orcs] == [30, 26]


@pytest.mark.parametrize(("level", "missiles"), [(1, 1), (2, 1), (3, 2), (5, 3), (7, 4), (9, 5), (14, 5)])
def test_magic_missile_goes_past_armor(level, missiles):
    lesson = Lesson("mage", level, howley)
    (orc,) = lesson.cast("magic missile", lesson.orcs(armor="plate"))
    assert (200 - orc.hp, orc.points("body")) == (5 * missiles, 210)


def test_magic_missiles_are_dealt_out_among_no_more_targets_than_there_are_missiles():
    lesson = Lesson("mage", 5)
    assert [200 - orc.hp for orc in lesson.cast("magic missile", lesson.orcs(2), "d4=1,2,3")] == [5, 4]
    with pytest.raises(Refusal, match="reaches 3 at most"):
        lesson.cast("magic missile", lesson.orcs(4))


def test_shocking_grasp_needs_the_mages_own_hit():
    lesson = Lesson("mage", 4)
    assert [lesson.cast("shocking grasp", lesson.orcs(), f"d20={d20}")[0].hp for d20 in (8, 9)] == [200, 188]


def test_a_grasp_cannot_miss_the_helpless_and_an_arrow_can():
    lesson = Lesson("mage", 4)
    lesson.fight.condition(orc := lesson.orcs()[0], "held")
    for name in ("shocking grasp", "acid arrow"):
        lesson.cast(name, [orc], "d20=2")
    assert (orc.hp, orc.effects) == (188, ["held"])


@pytest.mark.parametrize(("level", "rounds"), [(3, 2), (5, 2), (6, 3), (9, 4)])
def test_acid_arrow_hits_as_a_fighter_would_and_goes_on_burning(level, rounds):
    lesson = Lesson("mage", level)
    (orc,) = lesson.cast("acid arrow", lesson.orcs())
    assert lesson.fight.told(Attacked)[0].roll.needed == 21 - level - 10
    for _ in range(6):
        lesson.fight.next_round("")
    assert 200 - orc.hp == 8 * rounds


def test_sleep_takes_the_weakest_first_and_the_undead_take_up_none_of_it():
    lesson = Lesson("mage", 2)
    orcs = [*lesson.orcs(hd="3"), *lesson.orcs(hd="1", abilities="undead"), *lesson.orcs(2, hd="2")]
    lesson.cast("sleep", orcs, "d4=3,3")
    assert [[effect.until for effect in orc.state.effects] for orc in orcs] == [[], [], [10], [10]]


def test_a_second_sleep_is_not_wasted_on_those_who_sleep():
    lesson = Lesson("mage")
    orcs = lesson.orcs(3, hd="2")
    for asleep in (1, 2):
        assert sum(bool(orc.effects) for orc in lesson.cast("sleep", orcs, "d4=1,1")) == asleep


@pytest.mark.parametrize(("hd", "effects"), [("4+2", ["asleep"]), ("4+3", [])])
def test_sleep_has_no_hold_from_four_plus_three_hit_dice(hd, effects):
    lesson = Lesson("mage")
    assert lesson.cast("sleep", lesson.orcs(hd=hd))[0].effects == effects


@pytest.mark.parametrize(
    ("character_class", "name", "against", "bonus", "effect"),
    [
        ("mage", "charm person", "spell", 0, effect("charmed", spares="party", marks=("spares its source",))),
        ("mage", "ray of enfeeblement", "spell", 0, effect("enfeebled", 9, hit=-2, damage=-1)),
        ("mage", "stinking cloud", "poison", 0, effect("nauseated", 5, marks=("no attacks",))),
        ("mage", "web", "spell", -2, effect("entangled", None, marks=("no attacks", "no moves"))),
        ("mage", "hold person", "spell", -3, effect("held", 18, **HELD)),
        ("mage", "hold monster", "spell", -3, effect("held", 9, **HELD)),
        ("mage", "slow", "spell", -4, effect("slowed", 12, **SLOWED)),
        ("mage", "fear", "spell", 0, effect("afraid", 9, marks=("no attacks",))),
        ("cleric", "command", "spell", 0, effect("commanded", 1, skip=True)),
        ("druid", "entangle", "spell", 0, effect("entangled", 10, marks=("no attacks", "no moves"))),
        ("cleric", "hold person", "spell", -2, effect("held", 18, **HELD)),
        ("cleric", "silence", "spell", 0, effect("silenced", 18, marks=("no spells",))),
    ],
)  # fmt: skip
def test_what_a_save_negates_at_ninth_level(character_class, name, against, bonus, effect):
    lesson = Lesson(character_class)
    (orc,) = lesson.cast(name, lesson.orcs(hd="6"), "d20=20")
    (saved,) = lesson.fight.told(Saved)
    assert (saved.against, saved.roll.total - 20, orc.effects) == (against, bonus, [])
    again = Lesson(character_class)
    assert again.cast(name, again.orcs(hd="6"), "d20=2")[0].state.effects == laid(effect)


@pytest.mark.parametrize(
    ("character_class", "name"),
    [("mage", "hold person"), ("mage", "hold monster"), ("cleric", "hold person")],
)
def test_a_hold_is_easier_to_resist_the_more_it_is_spread(character_class, name):
    for count, bonus in ((2, -1), (3, 0), (4, 0)):
        lesson = Lesson(character_class)
        lesson.cast(name, lesson.orcs(count))
        assert [event.roll.total - 20 for event in lesson.fight.told(Saved)] == [bonus] * count
    with pytest.raises(Refusal, match="reaches 4 at most"):
        (lesson := Lesson(character_class)).cast(name, lesson.orcs(5))


@pytest.mark.parametrize(
    ("character_class", "name", "printed"),
    [
        *(("mage", name, {"abilities": "undead"}) for name in ("charm person", "hold person", "fear")),
        *(("mage", name, {"size": "large"}) for name in ("charm person", "hold person")),
        ("cleric", "command", {"abilities": "undead"}),
    ],
)
def test_who_is_exempt(character_class, name, printed):
    lesson = Lesson(character_class)
    (orc,) = lesson.cast(name, lesson.orcs(**printed))
    assert (orc.effects, lesson.fight.rolled) == ([], [])


def test_under_six_hit_dice_there_is_no_save_against_command():
    lesson = Lesson("cleric")
    assert lesson.cast("command", lesson.orcs(hd="5+3"))[0].effects == ["commanded"]


@pytest.mark.parametrize(
    ("character_class", "name", "effect"),
    [
        ("mage", "protection from evil", effect("protected", 18, defense=2, saves=2)),
        ("cleric", "protection from evil", effect("protected", 27, defense=2, saves=2)),
        ("mage", "blur", effect("blurred", 12, defense=2, saves=1)),
        ("mage", "haste", effect("hasted", 12, marks=("double slots",))),
        ("cleric", "bless", replace(effect("blessed", 6), lines=("+1 hit", "+1 saves against fear"))),
        ("druid", "faerie fire", effect("outlined", 36, defense=-1)),
        ("cleric", "prayer", effect("favored", 9, hit=1, damage=1, saves=1)),
    ],
)
def test_what_allows_no_save_at_ninth_level(character_class, name, effect):
    lesson = Lesson(character_class)
    assert lesson.cast(name, [lesson.caster])[0].state.effects == laid(effect)


def test_prayer_hinders_foes():
    lesson = Lesson("cleric")
    assert lesson.cast("prayer", lesson.orcs())[0].state.effects == laid(
        effect("daunted", 9, hit=-1, damage=-1, saves=-1)
    )


@pytest.mark.parametrize(("name", "most"), [("light", 8), ("serious", 17), ("critical", 27)])
def test_cures(name, most):
    lesson = Lesson("cleric")
    lesson.fight.hurt(bran := lesson.fight.hero(hp=50), 51)
    lesson.cast(f"cure {name} wounds", [bran])
    assert (bran.hp, bran.status) == (most - 1, "up")


@pytest.mark.parametrize(("character_class", "name"), [("mage", "fear"), ("cleric", "command")])
def test_wisdom_counts_against_fear_and_command(character_class, name):
    lesson = Lesson(character_class)
    (orc,) = orcs = lesson.orcs(hd="6")
    orc.set(wisdom=18)
    lesson.cast(name, orcs, "d20=10")
    assert lesson.fight.told(Saved)[0].roll.total == 14
