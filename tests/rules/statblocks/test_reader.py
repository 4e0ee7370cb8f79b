"""Any text or cells give sound readings or a refusal, and a phrase that comes again is read once."""

import re
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hauberk_rules import limits
from hauberk_rules.data.classes import CLASSES
from hauberk_rules.data.monsters import HitDice
from hauberk_rules.data.weapons import WEAPONS
from hauberk_rules.errors import Refusal
from hauberk_rules.language.parse import read_abilities
from hauberk_rules.names import tidy, valid_name
from hauberk_rules.statblocks import read, read_fields, read_routine, write_routine
from hauberk_rules.statblocks.text import cache_short

PLAIN = r"\d+|[1-9]\d*d[1-9]\d*([+-]\d+(d\d+)?)*"
LABELS = ["AC", "HD", "hp", "THAC0", "#AT", "Att", "D", "Dmg", "SZ", "MV", "SA", "SD", "MR", "ML", "XP"]
FRAGMENTS = [
    *LABELS,
    *"0123 ()[]/+-–×x*½,;:|.\n",
    *["1d6", "2-8", "d4", "999", " or ", " each", "claw ", "spear", "by weapon", "Nil", "Grue", "six ", "+1"],
    *["F4", "level ", "fighter", "3/2", " HD", " to ", "\t", " damage", " 2 claws"],
    *["poison", "paralysis ", " rounds", "immune to ", "fire", "breath ", "regenerates ", "/round", "%"],
]

scraps = st.lists(st.sampled_from(FRAGMENTS), max_size=6).map("".join)
fields = st.dictionaries(st.sampled_from(LABELS), scraps, max_size=3)
blocks = st.builds(
    lambda name, more: f"{name}: " + "; ".join(map(" ".join, ({"AC": "5", "HD": "2"} | more).items())),
    scraps,
    fields,
)
routines = st.lists(st.sampled_from(["1d4", "1d6+1", "2d8", "3"]), min_size=1, max_size=4).map("/".join)
quick = settings(derandomize=True, deadline=None, database=None, max_examples=300)


def sound(readings):
    for reading in readings:
        monster = reading.monster
        assert monster.name == valid_name(monster.name)
        assert read_abilities(";".join(monster.abilities)) == monster.abilities
        assert monster.morale is None or 2 <= monster.morale <= 20
        assert monster.note == tidy(monster.note)
        assert monster.character_class is None or (monster.character_class in CLASSES and monster.level >= 1)
        assert monster.hd is None or HitDice.read(monster.hd)
        assert monster.weapon is None or monster.weapon.partition(" +")[0] in WEAPONS
        assert 1 <= monster.swings <= limits.BLOWS >= len(monster.attacks)
        assert all(
            re.fullmatch(PLAIN, dice) for dice in [reading.count, *(a.damage for a in monster.attacks)]
        )
        assert not reading.hit_points or reading.count == str(len(reading.hit_points))


def share_read(texts, reader, check):
    """Check all that is read. A reader that refused everything would pass any check, so count too."""
    outcomes = []

    @quick
    @given(texts)
    def read_or_refuse(text):
        try:
            result = reader(text)
        except Refusal:
            result = None
        outcomes.append(bool(result))
        if result is not None:
            check(result)

    read_or_refuse()
    return fmean(outcomes)


def test_any_text_is_read_or_refused():
    texts = st.text() | st.lists(blocks | scraps, min_size=1, max_size=3).map(" ".join)
    assert share_read(texts, read, sound) > 0.2


def test_any_routine_that_is_read_is_written_back():
    def written_back(attacks):
        assert read_routine(write_routine(attacks)) == attacks

    assert share_read(st.text() | scraps | routines, read_routine, written_back) > 0.2


@quick
@given(st.integers(-5, 10), st.integers(1, 20), routines)
def test_any_plain_block_is_read_right(ac, hd, routine):
    (reading,) = read(f"Grue: AC {ac}; HD {hd}; #AT {routine.count('/') + 1}; Dmg {routine}")
    monster = reading.monster
    assert (monster.name, monster.ac, monster.hd) == ("Grue", ac, str(hd))
    assert [attack.damage for attack in monster.attacks] == routine.split("/")


@pytest.mark.parametrize(
    "fields",
    [
        {"AC": "7 [12]", "HD": "2*", "Attacks": "1 × bite (1d6)", "THAC0": "18 [+1]"},
        {"armor class": "6", "hd": "1/4", "#at": "2 claws", "damage": "1-3 + poison", "size": "S"},
        {"AC": "6", "Hit Dice": "4", "Dmg": "By weapon", "XP": "175", "MV": "9"},
        {"AC": "4", "HD": "6", "SA": "drains 2 levels", "SD": "immune to cold", "MR": "20%", "ML": "60%"},
    ],
)
def test_cells_are_read_as_pasted_fields_are(fields):
    pasted = "; ".join(f"{label}: {text}" for label, text in fields.items())
    assert [read_fields("Grue", fields | {"hp": " "})] == read(f"Grue: {pasted}")


def test_a_rows_name_is_no_count_and_an_unknown_field_is_a_note():
    reading = read_fields("3 Eyes", {"AC": "5", "Haunts": "wells"})
    assert (reading.monster.name, reading.count, reading.monster.note) == ("3 Eyes", "1", "Haunts wells")


def test_a_short_phrase_is_read_once_and_long_text_is_not_kept():
    asked, long = [], "claw " * 100
    read = cache_short(asked.append)
    for text in ("1d8", long, "1d8", long):
        read(text)
    assert asked == ["1d8", long, long]


def test_a_row_reads_the_same_after_others_that_share_its_cells():
    row = {"AC": "5", "HD": "3", "#AT": "2 claws, 1 bite", "Dmg": "1d5 claw, 1d7 bite, pike", "SA": "poison"}
    first = read_fields("Grue", row)
    for change in ({"#AT": "1"}, {"Dmg": "1d5, poison"}, {"SA": "paralysis"}):
        assert read_fields("Grue", row | change) != first
    assert read_fields("Grue", row) == first


def test_one_campaigns_weapons_are_not_anothers():
    row = {"AC": "5", "HD": "3", "Dmg": "bone flail"}
    wielded = [read_fields("Grue", row, known).monster.weapon for known in (["bone flail"], ["flail"], [])]
    assert wielded == ["bone flail", "flail", None]
