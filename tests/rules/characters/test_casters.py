"""The handbook's names, lists as people type them, and what a list leaves to cast."""

from collections import Counter

import pytest

from hauberk_rules.characters import casters
from hauberk_rules.combat.autoplay import worth_casting
from hauberk_rules.combat.spells import casts_named, cost_obstacle, paid, repertoire
from hauberk_rules.data.spell_names import HANDBOOK, NAMES, spell_key
from hauberk_rules.data.spells import PLAYED, SPELLS, STAPLES
from hauberk_rules.errors import Refusal
from hauberk_rules.language.parse import read_abilities
from hauberk_rules.language.spell_lists import read_spell_count, read_spells, write_spells
from hauberk_rules.model import replace
from tests.rules.arena import adnd

RULES = adnd().rules


def caster(character_class="mage", level=3, spells=None):
    who = adnd().character(character_class=character_class, level=level)
    return casters.memorize(RULES, who, spells) if spells else who


def monster(lines, **fields):
    who = replace(caster(), owner=None, character_class=None, abilities=read_abilities(lines))
    return replace(who, **fields)


def after(who, *names):
    for name in names:
        cast = casts_named(RULES, who, name)[0]
        assert cost_obstacle(RULES, who, cast) is None
        who = paid(who, cast)
    return who


def test_the_handbook_has_as_many_wizards_spells_of_the_first_levels_as_the_book():
    counts = Counter(level for whose, level, _ in HANDBOOK if whose == "wizard")
    assert [counts[level] for level in (1, 2, 3)] == [45, 43, 36]


def test_no_two_of_a_list_share_a_key_and_every_played_or_staple_one_is_in_the_handbook():
    assert len({(one.spell_list, spell_key(one.name)) for one in SPELLS}) == len(SPELLS)
    assert sum(bool(one.does) for one in SPELLS) == len(PLAYED)
    assert set(STAPLES) <= set(NAMES.values())


def test_every_name_reads_back_from_a_list():
    for name in NAMES.values():
        assert write_spells(read_spells(f"{name.title()} (2), web")).startswith(f"{name} x")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Melf’s Acid Arrow", "acid arrow"),
        ("floating disc", "tenser's floating disc"),
        ("Tashas hideous laughter", "tasha's uncontrollable hideous laughter"),
        ("Silence, 15' Radius", "silence"),
        ("Invisibility, 10-ft. radius", "invisibility 10' radius"),
        ("protection from evil (10' r.)", "protection from evil 10' radius"),
        ("Power Word, Stun", "power word stun"),
        ("Purify Food & Drink", "purify food and drink"),
        ("colour spray", "color spray"),
        ("monster summoning 2", "monster summoning ii"),
        ("magic missiles", "magic missile"),
        ("Frost Lance", "frost lance"),
    ],
)
def test_a_spell_is_known_however_it_is_written(typed, name):
    assert [one.name for one in read_spells(f"{typed}, web")] == [name, "web"]


@pytest.mark.parametrize(
    "typed",
    [
        "Sleep, MAGIC MISSILE x2",
        "sleep; magic missile (2);",
        "sleep\n\nmagic missile ×2\n",
        "sleep, magic missile, magic missile.",
        "sleep, 2 magic missiles",
        "sleep and 2x magic missile",
        "1st: sleep, and magic missile (x2)",
        "Level 1\n- sleep\n- magic missile X 2",
    ],
)
def test_a_list_is_read_as_people_type_it(typed):
    assert write_spells(read_spells(typed)) == "sleep, magic missile x2"


def test_one_entry_has_its_usual_name_its_count_and_any_list():
    assert read_spell_count("Hold Person (cleric) [3]") == ("hold person", 3, "priest")
    assert spell_key("Bigby's Mitten") != spell_key("mitten")


@pytest.mark.parametrize(
    ("character_class", "typed", "why"),
    [
        ("mage", "sleep x3", "2 of wizard level 1, and that is 3: sleep x3"),
        ("mage", "fireball", "no wizard slot of level 3"),
        ("mage", "slep, magic misile", "Did you mean sleep.*Did you mean magic missile"),
        ("mage", "detect", "could be"),
        ("mage", "sleep x0", "count"),
        ("mage", " , ", "number of spells"),
        ("mage", "sleep (priest)", "not on the priest's list"),
        ("cleric", "entangle", "a druid's spell"),
        ("druid", "command", "a cleric's spell"),
        ("fighter", "sleep", "no spell slots"),
    ],
)
def test_a_list_that_cannot_be_kept_is_refused_with_the_cause(character_class, typed, why):
    with pytest.raises(Refusal, match=why):
        caster(character_class, spells=typed)


def test_paladins_have_the_clerics_spells_and_rangers_the_druids():
    for character_class, own, other in (
        ("paladin", "command", "entangle"),
        ("ranger", "entangle", "command"),
    ):
        names = {one.name for one in casters.class_spells(RULES, caster(character_class, 9))}
        assert {own, other, "bless"} & names == {own, "bless"}


def test_an_illusionist_has_a_slot_more_of_each_level():
    assert casters.slots_left(RULES, caster("illusionist", 5)) == {"wizard": [5, 3, 2]}


def test_each_spell_is_cast_as_often_as_it_is_listed():
    who = after(caster(level=5, spells="sleep x2, shield"), "sleep", "shield")
    assert casters.spells_left(RULES, who) == {"sleep": 1, "shield": 0}
    assert "no shield left" in cost_obstacle(RULES, who, casts_named(RULES, who, "shield")[0])
    for act in (casts_named(RULES, who, "web")[0], casts_named(RULES, who, "goose", 1)[0]):
        assert "has not memorized" in cost_obstacle(RULES, who, act)


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("sleep, light", {"sleep": 0, "light": 1}),
        ("sleep x2", {"sleep": 1}),
        ("light, jump, web", {"light": 1, "jump": 0, "web": 1}),
    ],
)
def test_a_new_list_gives_back_no_slot(typed, left):
    who = after(caster(spells="sleep, shield"), "sleep")
    assert casters.spells_left(RULES, casters.memorize(RULES, who, typed)) == left


def test_a_lost_level_takes_the_last_spells_of_the_list():
    drained = replace(caster(spells="sleep, shield, web"), level=1)
    assert casters.spells_left(RULES, drained) == {"sleep": 1, "shield": 0}


def test_a_spell_of_both_lists_takes_the_slot_that_lets_the_rest_fit():
    for others, spell_list in (("sleep", "priest"), ("bless", "wizard")):
        who = caster("cleric/mage", "1/1", f"detect magic, {others}")
        assert casters.write_memorized(who) == f"detect magic ({spell_list}), {others}"
        assert casters.slots_left(RULES, after(who, "detect magic"))[spell_list] == [0]


def test_a_casts_line_is_printed_as_it_is_usually_written():
    assert read_abilities("Casts Sleep, magic missile (2), at level 9") == (
        "casts sleep, magic missile x2 at level 9",
    )
    assert read_abilities("casts fire: 1d6 fire") == ("casts fire: 1d6 fire",)  # a power of that name


@pytest.mark.parametrize(
    ("line", "fields", "level"),
    [
        ("casts sleep at level 9", {}, 9),
        ("casts sleep", {"level": 4}, 4),
        ("casts sleep", {"character_class": "fighter/mage", "level": 7, "levels": (7, 5)}, 5),
    ],
)
def test_a_monster_casts_its_list_and_nothing_else(line, fields, level):
    who = monster(line, **fields)
    assert [(it.power.name, it.level) for it in worth_casting(RULES, who, magic=True)] == [("sleep", level)]
    assert casters.spells_left(RULES, after(who, "sleep")) == {"sleep": 0}
    for name, slot in (("magic missile", None), ("goose", 1)):
        with pytest.raises(Refusal):
            casts_named(RULES, who, name, slot)[0]


def test_a_monsters_spell_of_both_lists_goes_with_the_rest_of_its_line():
    for other, level in (("bless", 2), ("sleep", 3)):
        assert repertoire(RULES, monster(f"casts hold person, {other}"))[0].spell.level == level


def test_a_characters_casts_line_takes_nothing_from_their_class():
    who = after(replace(caster(), abilities=("casts bless",)), "bless", "sleep")
    assert casters.slots_left(RULES, who) == {"wizard": [1, 1]}
