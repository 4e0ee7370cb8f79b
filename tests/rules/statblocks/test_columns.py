"""Tables with a column for each monster."""

import pytest

from hauberk_rules.errors import Refusal
from hauberk_rules.statblocks import read, write_routine

ROWS = [
    ("", "Reed", "Mire", "Elder"),
    ("FREQUENCY:", "Common", "Very rare", "Rare"),
    ("ARMOR CLASS:", "8", "5 (7)", "-1"),
    ("HIT DICE:", "1-4 hp", "3+1", "9"),
    ("THAC0:", "20", "17", "11"),
    ("NO. OF ATTACKS:", "1", "3", "2"),
    ("DAMAGE/ATTACK:", "1-2 + poison", "1-3/1-3/1-6", "2-12 or by weapon"),
    ("SPECIAL ATTACKS:", "Nil", "Hug", "Howl"),
    ("SIZE:", "T (1' long)", "M", "L (9' tall)"),
    ("XP VALUE:", "7", "175", "2,000"),
]


def table(gap=" ", rows=ROWS):
    return "\n".join(gap.join(row) for row in rows)


@pytest.mark.parametrize("gap", [" ", "\t", " | ", "\n"])
def test_each_column_is_a_monster(gap):
    readings = read(f"Grue\n{table(gap)}\n\nThey live in wells.")
    monsters = [reading.monster for reading in readings]
    assert [(it.name, it.ac, it.hd, it.thac0, write_routine(it.attacks), it.size) for it in monsters] == [
        ("Reed (Grue)", 8, "1/2", 20, "1d2", "tiny"),
        ("Mire (Grue)", 5, "3+1", 17, "1d3/1d3/1d6", "medium"),
        ("Elder (Grue)", -1, "9", 11, "2d6/2d6", "large"),
    ]
    assert (readings[2].monster.xp, "Howl" in readings[2].monster.note) == (2_000, True)
    assert not readings[2].assumed
    assert all("wells" in reading.monster.note for reading in readings)


def test_names_that_run_together_are_lettered_and_flagged():
    readings = read(table(rows=[("Reed Grue Mire Elder",), *ROWS[1:]]))
    assert [reading.monster.name[-1] for reading in readings] == ["A", "B", "C"]
    assert readings[0].assumed[0] == "the name is a guess, picked out of other text"


def test_a_row_that_cannot_be_cut_is_left_out_and_named():
    first, *_ = read(table(rows=[*ROWS[:4], ("THAC0:", "20", "17")]))
    assert first.monster.thac0 is None
    assert "THAC0 “20 17”: its columns run together, so only a note" in first.assumed


def test_cells_that_wrap_are_flagged():
    readings = read(table(rows=[*ROWS[:6], ("DAMAGE:", "1-2/", "1-3/1-3/", "2-12/\n1", "1-6", "2-12")]))
    assert all(any("its cells wrap" in phrase for phrase in reading.assumed) for reading in readings)


def test_without_line_breaks_it_points_to_the_box():
    with pytest.raises(Refusal, match="paste it into the box"):
        read(table().replace("\n", " "))
