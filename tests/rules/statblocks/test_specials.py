"""What is printed beyond the figures, and fields that come already cut."""

import pytest

from hauberk_rules.statblocks import read, read_fields
from hauberk_rules.statblocks.specials import Rider


def test_special_fields_are_kept_under_their_short_labels():
    (reading,) = read(
        "Grue: AC 5; HD 2; Special Attacks: howl; hug; SD stench; MR 10%; Morale 12; XP 65. Shy."
    )
    assert reading.specials.fields == {"SA": "howl; hug", "SD": "stench", "MR": "10%", "ML": "12", "XP": "65"}


@pytest.mark.parametrize(
    ("text", "riders"),
    [
        ("Dmg 1d3/1d3/1d6 + poison", [Rider("+ poison", (2,))]),
        ("Dmg 1d4 (poison)", [Rider("(poison)", (0,))]),
        ("Att 2 × claw (1d3 + rot), 1 × bite (1d6)", [Rider("+ rot", (0, 1))]),
        ("#AT 1 bite, 1 sting; Dmg 1d8 bite, 1d4 + poison sting", [Rider("+ poison", (1,))]),
        ("#AT 2 claws, 1 bite; Dmg 1d2 claw, 1d6 bite, all plus rot", [Rider("all plus rot", (0, 1, 2))]),
        ("#AT 1 bite + hug; Dmg 1d6 bite, 2d8 hug", [Rider("2d8 hug")]),
        ("#AT 8; Dmg paralysis", [Rider("paralysis")]),
    ],
)
def test_a_rider_knows_its_blows(text, riders):
    (reading,) = read(f"Grue: AC 5; HD 2; {text}")
    assert list(reading.specials.riders) == riders


def test_labelled_lines_are_traits():
    (reading,) = read("Grue\nAC 5\nHD 2\nML 8\n\n- Venom: Kills in\n1 turn.\n- Keen ears: Never surprised.")
    assert reading.specials.traits == (("Venom", "Kills in 1 turn"), ("Keen ears", "Never surprised"))


@pytest.mark.parametrize(
    "fields",
    [
        {"AC": "7 [12]", "HD": "2*", "Attacks": "1 × bite (1d6)", "THAC0": "18 [+1]"},
        {"armor class": "6", "hd": "1/4", "#at": "2 claws", "damage": "1-3 + poison", "size": "S"},
        {"AC": "6", "Hit Dice": "4", "Dmg": "By weapon", "XP": "175", "MV": "9"},
    ],
)
def test_cells_are_read_as_pasted_fields_are(fields):
    pasted = "; ".join(f"{label}: {text}" for label, text in fields.items())
    assert [read_fields("Grue", fields | {"hp": " "})] == read(f"Grue: {pasted}")


def test_a_rows_name_is_no_count_and_an_unknown_field_is_a_note():
    reading = read_fields("3 Eyes", {"AC": "5", "Haunts": "wells"})
    assert (reading.monster.name, reading.count, reading.monster.note) == ("3 Eyes", "1", "Haunts wells")
