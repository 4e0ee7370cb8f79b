"""Fields that come already cut."""

import pytest

from hauberk_rules.statblocks import read, read_fields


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
