"""Phrases that come again are read once."""

from hauberk_rules.statblocks import read_fields
from hauberk_rules.statblocks.text import cache_short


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
